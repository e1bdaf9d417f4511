"""The peak memory of all of a server's processes, while it is sent small files that hold huge pictures. Linux only.

python -m benchmarks.pictures
"""

import json
import os
import time
from base64 import b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.speed.servers import on_redis, on_sqlite
from workers.importers.vassal import writing

LOOK_EVERY = 0.03


class Request(NamedTuple):
    path: str
    body: bytes
    headers: dict[str, str]


def main() -> None:
    photograph = _blank("RGBA", 7_200, "PNG")
    webp = _preview(_blank("RGB", 10_000, "WEBP", lossless=True, method=0, quality=0))
    jpeg, drawing = _preview(_blank("RGB", 15_800, "JPEG", progressive=True)), _module_with_a_long_filter()
    for serving in (on_sqlite, on_redis):
        with TemporaryDirectory() as folder, serving(Path(folder)) as (_, port):
            note = _note(port, photograph)
            for name, requests in {
                "idle": [],
                "4 notes": [note] * 4,
                "10 notes": [note] * 10,
                "4 maps": [webp] * 4,
                "10 of all kinds": [jpeg, webp, drawing] * 2 + [note] * 4,
            }.items():
                print(f"{serving.__name__}, {name}: {_peak(port, requests) // 10**6:,} MB", flush=True)


def _peak(port: int, requests: Sequence[Request]) -> int:
    """Each request comes from an address of its own, so that no limit for one address holds it back."""
    with ThreadPoolExecutor(len(requests) + 1) as threads:
        answers = [threads.submit(_send, port, request, number) for number, request in enumerate(requests, 1)]
        peak = _resident_under(os.getpid())
        while not all(answer.done() for answer in answers):
            peak = max(peak, _resident_under(os.getpid()))
            time.sleep(LOOK_EVERY)
    for answer in answers:
        answer.result()
    return peak


def _resident_under(ancestor: int) -> int:
    statuses = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            statuses[int(file.parent.name)] = int(fields[1]), int(fields[21]) * os.sysconf("SC_PAGE_SIZE")

    def under(process: int) -> int:
        return sum(size + under(child) for child, (parent, size) in statuses.items() if parent == process)

    return under(ancestor)


def _send(port: int, request: Request, address: int = 1) -> Any:
    with closing(HTTPConnection("127.0.0.1", port, source_address=(f"127.0.0.{address}", 0))) as connection:
        connection.request("POST", f"/api/v1{request.path}", request.body, request.headers)
        response = connection.getresponse()
        if response.status >= 400:
            raise RuntimeError(f"{request.path} was refused: {response.read().decode()}")
        return json.load(response)


def _blank(mode: str, side: int, format: str, **options: Any) -> bytes:
    Image.new(mode, (side, side), "red").save(file := BytesIO(), format, **options)
    return file.getvalue()


def _note(port: int, picture: bytes) -> Request:
    headers = {"Content-Type": "application/json"}
    game = _send(port, Request("/games", b'{"game": "korean-war"}', headers))
    note = {"kind": "picture", "at": 1, "data": {"content": b64encode(picture).decode(), "caption": "Red"}}
    headers = headers | {"Authorization": f"Bearer {game['seats']['NK']}"}
    return Request(f"/games/{game['id']}/commentary", json.dumps(note).encode(), headers)


def _preview(picture: bytes) -> Request:
    return _form("/tables/maps", {"map": picture}, choices='{"file": "map"}')


def _module_with_a_long_filter() -> Request:
    steps = "".join(f'<feFlood result="r{number}"/>' for number in range(300))
    shapes = f'<filter id="f">{steps}</filter><rect width="2000" height="2000" filter="url(#f)"/>'
    images = {"a.svg": f'<svg width="2000" height="2000">{shapes}</svg>'.encode()}
    piece = writing.add("1", writing.basic("Unit", "a.svg", ("Map", 9, 9)))
    log = writing.log_file([piece], [[writing.talk("Ann", "Hello")]], "Test", datetime.now())
    return _form("/imports", {"a.vmod": writing.module_file("Test", [writing.map_of("Map")], images), "a.vlog": log})


def _form(path: str, files: dict[str, bytes], **fields: str) -> Request:
    sent = [FileStorage(BytesIO(content), name) for name, content in files.items()]
    boundary, body = encode_multipart({**fields, "files": sent})
    return Request(path, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})


if __name__ == "__main__":
    main()
