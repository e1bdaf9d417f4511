"""A certificate for the TLS servers that tests start on loopback."""

import subprocess


def self_signed(folder):
    """The paths of a new certificate for 127.0.0.1 and mail.club.example, and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=club -addext"
    names = "subjectAltName=IP:127.0.0.1,DNS:mail.club.example"
    subprocess.run([*request.split(), names, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key
