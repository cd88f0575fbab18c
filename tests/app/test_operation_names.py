"""Generated clients name their functions after the operations."""

import re
from collections import Counter

import pytest

from tests.app.site import ok

READING_VERBS = ("get_", "list_", "download_", "export_", "audit_")


@pytest.fixture
def database_url():
    return ""


@pytest.fixture
def operations(site):
    """Each one's name, and its route."""
    return [
        (operation["operationId"], f"{method.upper()} {path}")
        for path, item in ok(site.visitor().get("/openapi.json"))["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    ]


def test_every_operation_has_a_name_of_its_own_that_is_a_verb_and_its_object(operations):
    names = Counter(name for name, _ in operations)
    reads = [name for name, route in operations if route.startswith("GET")]

    assert [name for name, uses in names.items() if uses > 1] == []
    assert [name for name in names if not re.fullmatch("[a-z]+(_[a-z]+){1,3}", name)] == []
    assert [name for name in reads if not name.startswith(READING_VERBS)] == []
