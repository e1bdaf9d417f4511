import re

import pytest
from flask import request
from openapi_spec_validator import validate

from service.api.support import schemas
from service.api.support.openapi import OPERATIONS
from service.api.support.problems import Problem

pytestmark = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


def test_the_description_is_valid_and_carries_the_schemas_limits(client):
    description = client.get("/api/v1/openapi.json").json
    validate(description)
    order = description["components"]["schemas"]["NewOrder"]
    assert (sorted(order["required"]), order["properties"]["order"]["maxLength"]) == (["expected", "order"], 1000)
    parameters = description["paths"]["/games/{game_id}/commands"]["post"]["parameters"]
    assert [(one["in"], one["name"]) for one in parameters] == [("path", "game_id"), ("header", "Idempotency-Key")]
    assert Problem().validate(client.get("/api/v1/games/nothing").json) == {}


def test_each_route_is_described_with_the_schemas_that_it_loads(client, table, monkeypatch):
    loaded, load = {}, schemas._load

    def noting(schema, *values, **options):
        loaded[request.endpoint].add(type(schema))
        return load(schema, *values, **options)

    monkeypatch.setattr(schemas, "_load", noting)
    bodies = {
        "orders.order": {"order": "end", "expected": 0},
        "notes.write": {"kind": "note", "at": 1, "data": {"text": "A note."}},
        "new_games.create": {"game": "coree1950"},
    }
    rules = [rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/api/")]
    for rule in sorted(rules, key=lambda rule: rule.endpoint in ("seats.join", "seats.replace_token")):
        loaded[rule.endpoint] = set()
        [method] = rule.methods - {"HEAD", "OPTIONS"}
        url = re.sub("<.*?>", "1", rule.rule.replace("<game_id>", table.id))
        seat = "SU" if rule.endpoint == "seats.join" else "NO"
        headers = {"Authorization": f"Bearer {table.tokens[seat]}"}
        client.open(url, method=method, json=bodies.get(rule.endpoint, {}), headers=headers).close()
    assert loaded == {
        name: {one.body, one.form, one.query, one.header_schema} - {None} for name, one in OPERATIONS.items()
    }


def test_operation_ids_outlast_the_names_of_the_routes_files(client):
    paths = client.get("/api/v1/openapi.json").json["paths"]
    asked = [("post", "/games"), ("get", "/games"), ("post", "/games/{game_id}/join"), ("get", "/games/{game_id}/seat")]
    ids = [paths[path][method]["operationId"] for method, path in asked]
    assert ids == ["acting_create", "reading_games", "acting_join", "terms_seat"]
