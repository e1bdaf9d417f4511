"""The API's description of itself, made from what each route declares: see ``operations``."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Blueprint, current_app, request
from marshmallow import Schema
from marshmallow.fields import Field
from werkzeug.http import HTTP_STATUS_CODES
from werkzeug.routing import Rule

from service.api.support.gate import KEY_HEADER
from service.api.support.operations import Answer, Operation, operation, operation_of
from service.api.support.problems import Problem

routes = Blueprint("openapi", __name__)

Json = dict[str, Any]

JSON, FILE, FORM = "application/json", "application/octet-stream", "multipart/form-data"
FILES = {"type": "array", "items": {"type": "string", "contentMediaType": FILE}}
_PLACEHOLDER = re.compile(r"<(?:(\w+):)?(\w+)>")


@routes.get("/openapi.json")
@operation(dict)
def description() -> Json:
    """This description."""
    if __name__ not in current_app.extensions:
        current_app.extensions[__name__] = _description(request.path.removesuffix("/openapi.json"))
    made: Json = current_app.extensions[__name__]
    return made


def _description(root: str) -> Json:
    rules = [rule for rule in current_app.url_map.iter_rules() if rule.rule.startswith(root)]
    contents = (answer.content for rule in rules for answer in operation_of(rule.endpoint).answers)
    types = [Problem, *(content for content in contents if isinstance(content, type))]
    found, components = msgspec.json.schema_components(
        types, schema_hook=lambda _: {"description": "Any value"}, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(types, found, strict=True))

    spec = APISpec(
        "staffride",
        version("staffride"),
        "3.1.0",
        [plugin := MarshmallowPlugin()],
        servers=[{"url": root}],
        security=[{"token": []}, {}],  # A public game is read without a token.
    )
    converter: Any = plugin.converter
    for more in (_key_limits, _tuple_items, _shapes):
        converter.add_attribute_function(more)
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    problem = {"application/problem+json": {"schema": schemas[Problem]}}
    spec.components.response("Problem", {"description": "A refusal or a failure", "content": problem})
    for rule in rules:
        [method] = (rule.methods or set()) - {"HEAD", "OPTIONS"}
        path = _PLACEHOLDER.sub(r"{\2}", rule.rule.removeprefix(root))
        spec.path(path, operations={method.lower(): _described(rule, method, schemas)})
    made = spec.to_dict()
    # Added last, since apispec takes a tuple's "items: false" for a reference. A name that is used twice raises.
    made["components"]["schemas"] = dict(**made["components"]["schemas"], **components)
    return made


def _key_limits(converter: Any, field: "Field[Any]", **_: Any) -> Json:
    """What a mapping's keys may be, which apispec leaves out."""
    keys = getattr(field, "key_field", None)
    return {"propertyNames": converter.field2property(keys)} if keys else {}


def _tuple_items(converter: Any, field: "Field[Any]", **_: Any) -> Json:
    """What a tuple holds, which apispec leaves out."""
    items = [converter.field2property(item) for item in getattr(field, "tuple_fields", ())]
    return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)} if items else {}


def _shapes(converter: Any, field: "Field[Any]", **_: Any) -> Json:
    """The msgspec types, by title, that a field's ``shapes`` says it is checked against later."""
    shapes = [_inlined(msgspec.json.schema(one)) | {"title": name} for name, one in field.metadata.get("shapes", ())]
    return {"anyOf": shapes} if shapes else {}


def _inlined(schema: Any, definitions: Json | None = None) -> Any:
    """A schema of msgspec's with each reference replaced by what it names, and without its classes' names."""
    if isinstance(schema, list):
        return [_inlined(one, definitions) for one in schema]
    if not isinstance(schema, dict):
        return schema
    definitions = definitions or schema["$defs"]
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]].copy()
        del schema["title"]
    return {name: _inlined(part, definitions) for name, part in schema.items()}


def _described(rule: Rule, method: str, schemas: Mapping[type, Json]) -> Json:
    declared = operation_of(rule.endpoint)
    summary, _, more = (inspect.getdoc(current_app.view_functions[rule.endpoint]) or "").partition("\n\n")
    answers = groupby(sorted(declared.answers, key=attrgetter("status")), attrgetter("status"))
    described: Json = {
        "operationId": declared.id or rule.endpoint.replace(".", "_"),
        "summary": summary.removesuffix("."),
        "description": more,
        "security": declared.needs_token and [{"token": []}],
        "parameters": list(_parameters(rule, declared)),
        "requestBody": _request_body(declared),
        "responses": {
            **{str(status): _response(status, list(alike), schemas) for status, alike in answers},
            **{str(status): "Problem" for status in _refusals(rule, method, declared)},
            "default": "Problem",
        },
    }
    return {name: value for name, value in described.items() if value}


def _parameters(rule: Rule, declared: Operation) -> Iterator[Json]:
    for converter, name in _PLACEHOLDER.findall(rule.rule):
        schema = {"type": "integer", "minimum": 0} if converter == "int" else {"type": "string"}
        yield {"in": "path", "name": name, "required": True, "schema": schema}
    for place, fields in (("query", declared.query), ("header", declared.headers)):
        if fields:
            yield {"in": place, "schema": fields}
    if declared.needs_key:
        yield {"in": "header", "name": KEY_HEADER, "schema": {"type": "string"}}


def _request_body(declared: Operation) -> Json | None:
    if declared.body is None:
        if not declared.choices:
            return None
        return {"required": True, "content": {FILE: {}, FORM: _form(declared.choices, ["files"])}}
    required = any(field.required for field in declared.body().fields.values())
    form = {FORM: _form(declared.body, ["choices"] if required else [])} if declared.takes_files else {}
    return {"required": required, "content": {JSON: {"schema": declared.body}, **form}}


def _form(choices: type[Schema], required: list[str]) -> Json:
    """A form of files. Its ``choices`` is the JSON that could otherwise be the whole body, or an upload's choices."""
    fields = {"files": FILES | {"minItems": int("files" in required)}, "choices": choices}
    return {
        "schema": {"type": "object", "properties": fields, "required": required, "additionalProperties": False},
        "encoding": {"choices": {"contentType": JSON}},
    }


def _response(status: int, answers: Sequence[Answer], schemas: Mapping[type, Json]) -> Json:
    content: Json = {one.content: {} for one in answers if isinstance(one.content, str)}
    if shapes := [schemas[one.content] for one in answers if isinstance(one.content, type)]:
        content = {JSON: {"schema": shapes[0] if len(shapes) == 1 else {"anyOf": shapes}}, **content}
    headers = {name: {"required": True, "schema": {"type": "string"}} for one in answers for name in one.headers}
    parts = {"description": HTTP_STATUS_CODES[status], "headers": headers, "content": content}
    return {name: part for name, part in parts.items() if part}


def _refusals(rule: Rule, method: str, declared: Operation) -> list[int]:
    """The statuses with which a route may refuse, going by what it takes. Any route may give a 408, 429, 500 or 503."""
    takes_body, names_something = declared.body or declared.takes_files, rule.arguments or declared.takes_files
    possible = {
        400: declared.body,
        401: names_something,
        403: names_something or method != "GET",
        404: names_something,
        409: declared.conflicts,
        413: takes_body,
        422: names_something or takes_body or declared.query,
    }
    return [status for status, may in possible.items() if may]
