from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from service.app import create_app
from tests.service.conftest import Table
from workers.commands.handler import InlineDispatcher


class Annotated(Table):
    def write(self, kind="note", who="NO", headers=None, **body):
        body = {"kind": kind, "at": 1, "data": {"text": "Bold."}, **body}
        return self.post("/commentary", who, json=body, headers=headers)

    def note(self, text, who="NO", **body):
        response = self.write(who=who, data={"text": text}, **body)
        assert response.status_code in (200, 201), response.text
        return response.json

    def texts(self, who="NO"):
        return [(one["number"], one["data"]["text"]) for one in self.get("/commentary", who).json["remarks"]]

    def become(self, game_id, **tokens):
        self.id, self.tokens = game_id, tokens


def image(format="PNG", size=(40, 20), **options):
    file = BytesIO()
    Image.new("RGB", size, "red").save(file, format, **options)
    return file.getvalue()


def picture(content, **more):
    return {"content": b64encode(content).decode(), **more}


@pytest.fixture
def client(store):
    return create_app(store, InlineDispatcher(store)).test_client()


@pytest.fixture
def table(client):
    table = Annotated(client, public=True, umpire=True).join()
    table.tokens["umpire"] = table.made["umpire"]
    return table


one_store = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)
