"""Builds valid requests for every route of an application, from its OpenAPI document and its URL map."""

import re
from itertools import product
from typing import NamedTuple
from urllib.parse import urlencode

from tests.formats import interfaces

JSON = "application/json"
ARGUMENT = re.compile(r"{(\w+)}")
PAGE_QUERY = {"properties": {"query at": {"type": "integer"}}, "required": []}


class Route(NamedTuple):
    method: str
    path: str
    takes: dict

    def __str__(self):
        return f"{self.method} {self.path}"

    def requests(self, values):
        """Each address and body: with only what is required, and then with each value of each field.

        `values` has lists by name, for the arguments and fields whose schema can't say what would do.
        """
        names = ARGUMENT.findall(self.path)
        texts = [value for each in values.values() for value in each if isinstance(value, str)]
        fields = self.takes["properties"]
        query = {
            "properties": {name[6:]: schema for name, schema in fields.items() if name.startswith("query ")},
            "required": [name[6:] for name in self.takes["required"] if name.startswith("query ")],
        }
        bodies = _objects(fields[JSON].get("anyOf", [fields[JSON]])[0], values) if JSON in fields else [None]
        for chosen in product(*(values.get(name, texts) for name in names)):
            path = self.path.format_map(dict(zip(names, chosen, strict=True)))
            for parameters, body in product(_objects(query, values), bodies):
                yield f"{path}?{urlencode(parameters)}".rstrip("?"), body


def every_route(app):
    """An undocumented route is taken for a page. Deletions come last, and last of all the player's."""
    documented = interfaces.routes(app.test_client().get("/api/v1/openapi.json").json)
    routes = []
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:[^:>]+:)?(\w+)>", r"{\1}", rule.rule)
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            takes = documented.get(f"{method} {path}", {"takes": PAGE_QUERY})["takes"]
            routes.append(Route(method, path, takes))
    return sorted(routes, key=lambda route: (route.method == "DELETE", route.path.endswith("/players/me")))


def _objects(schema, values):
    choices = {
        name: values.get(name) or _examples(each, values) for name, each in schema["properties"].items()
    }
    least = {name: choices[name][0] for name in schema.get("required", [])}
    others = [least | {name: value} for name, each in choices.items() for value in each]
    return [least, *(other for other in others if other != least)]


def _examples(schema, values):
    schema = schema.get("anyOf", [schema])[0]
    kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    if "enum" in schema:
        return schema["enum"]
    if schema.get("format") in values:
        return values[schema["format"]]
    if kind == "array":
        return [[item] for item in _examples(schema["items"], values)]
    if kind == "object":
        return _objects({"properties": {}} | schema, values)
    if kind in ("integer", "number"):
        return [max(2, schema.get("minimum", 2))]
    return {"boolean": [False, True], "string": ["why"]}[kind]
