"""Turns away writes from other sites' pages. Creating a game needs no token, so any page could fill a server."""

from flask import abort, request

READING = ("GET", "HEAD", "OPTIONS")


def refuse_other_sites() -> None:
    if request.method not in READING and _is_from_another_site():
        abort(403, "A page on another site may not write to this server.")


def _is_from_another_site() -> bool:
    """Whether a browser says that another site's page made the request. Programs send neither header.

    ``Sec-Fetch-Site`` is believed first, since it holds behind a proxy that hides the host's name. Browsers send it
    only to HTTPS and localhost, but ``Origin`` everywhere.
    """
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    return request.origin is not None and request.origin.partition("://")[2].casefold() != request.host.casefold()
