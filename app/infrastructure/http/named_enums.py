"""Gives each titled enum one place in an OpenAPI document, so that a generated client has one type for it."""

from typing import Any

_OF_THE_FIELD = ("description", "default")


def name_enums(document: dict[str, Any]) -> dict[str, Any]:
    enums: dict[str, Any] = {}

    def with_references(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(with_references, value)]
        if not isinstance(value, dict):
            return value
        if "enum" not in value or "title" not in value:
            return {key: with_references(item) for key, item in value.items()}
        enum = {"type": "string", "enum": [word for word in value["enum"] if word is not None]}
        known = enums.setdefault(value["title"], enum)
        assert known == enum, f"Two enums are called {value['title']}."
        reference = {"$ref": f"#/components/schemas/{value['title']}"}
        field = {"anyOf": [reference, {"type": "null"}]} if "null" in value["type"] else reference
        return field | {key: value[key] for key in _OF_THE_FIELD if value.get(key) is not None}

    named: dict[str, Any] = with_references(document)
    named["components"]["schemas"] |= enums
    return named
