"""Holds the API's real answers to its OpenAPI description."""

import gzip
import json
import re
from functools import cache

from flask import request, request_finished
from jsonschema import Draft202012Validator

from service.app import API, create_app

ANY_ROUTES = {"408", "429", "500", "503"}
"""The only statuses that are left to an operation's ``default``."""


@cache
def description():
    return create_app(None, None).test_client().get(f"{API}/openapi.json").json


@cache
def closed_components():
    """A client must allow for new fields. Here one that is not described is a fault."""
    schemas = description()["components"]["schemas"]
    return {"schemas": {name: {"additionalProperties": False} | schema for name, schema in schemas.items()}}


def operations():
    return {
        (method.upper(), path): one for path, item in description()["paths"].items() for method, one in item.items()
    }


def faults_in(response, operation):
    status, responses = str(response.status_code), operation["responses"]
    described = responses.get("default" if status in ANY_ROUTES else status)
    if described is None:
        return ["The status is not described."]
    if "$ref" in described:
        described = description()["components"]["responses"]["Problem"]
    faults = [f"{name} is missing." for name in described.get("headers", ()) if name not in response.headers]
    if "content" not in described:
        return faults + ["It has a body."] * bool(response.data)
    if response.mimetype not in described["content"]:
        return [*faults, f"{response.mimetype} is not described."]
    if schema := described["content"][response.mimetype].get("schema"):
        body = json.loads(gzip.decompress(response.data) if response.content_encoding else response.data)
        errors = Draft202012Validator(schema | {"components": closed_components()}).iter_errors(body)
        faults += [f"{one.json_path}: {one.message[-200:]}" for error in errors for one in error.context or [error]]
    return faults


class Answers:
    """While it is open, checks every answer of every application. On closing, it fails if one was not as described."""

    def __init__(self):
        self.seen, self.faults, self._operations = set(), [], operations()

    def __enter__(self):
        request_finished.connect(self._check)
        return self

    def __exit__(self, *_):
        request_finished.disconnect(self._check)
        assert self.faults == []

    def _check(self, _, response):
        if request.url_rule and request.path.startswith(API) and request.method not in ("HEAD", "OPTIONS"):
            route = request.method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", request.url_rule.rule.removeprefix(API))
            self.seen.add((*route, response.status_code))
            self.faults += [(*route, response.status, one) for one in faults_in(response, self._operations[route])]
