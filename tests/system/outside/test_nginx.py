"""The manual's nginx block, run by real nginx in front of a real server."""

import json
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection

import pytest

from service.api.adding.uploads import MOST_SENT_BYTES
from service.api.notes import MOST_BODY_BYTES
from service.api.reports import MOST_DRAFT_BYTES
from service.api.support.schemas import MOST_BYTES
from tests.conftest import serving
from tests.manual.pages import blocks
from tests.support.certificates import self_signed
from tests.support.paths import ROOT
from tests.workers.queue.club import eventually

pytestmark = pytest.mark.slow

AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log info;
events {}
http {
    access_log access.log;
    client_body_temp_path bodies; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    server {
        listen 127.0.0.1:%d ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        %s
    }
}
"""
LIMITS = {
    **dict.fromkeys(["games", "games/g/commands", "uploads/u", "tables/grids"], MOST_BYTES),
    **dict.fromkeys(["games/g/preview", "games/g/reports", "games/g/publication"], MOST_DRAFT_BYTES),
    "games/g/commentary": MOST_BODY_BYTES,
    **dict.fromkeys(["imports", "uploads", "tables", "tables/maps", "tables/counters"], MOST_SENT_BYTES),
    "games/g/logs": MOST_SENT_BYTES,
}


class Nginx:
    def __init__(self, folder):
        self.folder, self.context = folder, ssl.create_default_context(cafile=self_signed(folder)[0])
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def connect(self):
        return closing(HTTPSConnection("127.0.0.1", self.port, context=self.context, timeout=60))

    def ask(self, method, path, body=None, **headers):
        with self.connect() as connection:
            connection.request(method, f"/api/v1/{path}", body, headers)
            answer = connection.getresponse()
            return answer.status, json.loads(answer.read())

    def takes(self, path, size):
        """Whether nginx asks for a body of that size. None is sent."""
        with self.connect() as connection:
            connection.request("POST", f"/api/v1/{path}", headers={"Content-Length": size, "Expect": "100-continue"})
            return {b"HTTP/1.1 100": True, b"HTTP/1.1 413": False}[connection.sock.recv(12)]


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    [block] = blocks(ROOT / "docs/server/club.md", "nginx")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STAFFRIDE_TRUSTED_PROXY", "127.0.0.1")
        with serving(folder) as server:
            nginx = Nginx(folder)
            (folder / "nginx.conf").write_text(
                AROUND % (nginx.port, block.replace("http://127.0.0.1:8000", server.url))
            )
            with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
                try:
                    eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
                    yield nginx
                finally:
                    process.terminate()


@pytest.mark.parametrize(("path", "most"), LIMITS.items())
def test_each_route_takes_what_the_service_does_and_little_more(nginx, path, most):
    assert (nginx.takes(path, most), nginx.takes(path, int(most * 1.1))) == (True, False)


def test_a_body_that_is_too_large_is_refused_as_the_pages_expect(nginx):
    for body in (b" " * (MOST_BYTES + 1), iter([b" " * (MOST_BYTES + 1)])):
        status, problem = nginx.ask("POST", "games", body)
        assert (status, problem["detail"]) == (413, "That is more than this server takes in one request.")


def test_a_game_is_played_with_https_links_and_its_polls_are_not_logged(nginx):
    site = f"https://127.0.0.1:{nginx.port}"
    status, made = nginx.ask("POST", "games", '{"game": "coree1950", "public": true}', Origin=site)
    assert (status, made["links"]["SU"].startswith(f"{site}/games/")) == (201, True)
    assert nginx.ask("GET", f"games/{made['id']}/news")[0] == 200
    nginx.ask("GET", "health")
    eventually(lambda: "/health" in (nginx.folder / "access.log").read_text())
    assert "/news" not in (nginx.folder / "access.log").read_text()


def test_an_upload_arrives_whole_and_never_lies_on_nginxs_disk(nginx):
    record = b"# " + b"x" * 70 + b"\n"
    record = record * 15_000 + (ROOT / "examples/red-beach-one.txt").read_bytes()
    assert len(record) > MOST_BYTES
    assert [nginx.ask("POST", "imports", body)[0] for body in (record, iter([record]))] == [201, 201]
    assert "request body is buffered" not in (nginx.folder / "error.log").read_text()
