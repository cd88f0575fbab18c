"""Generated clients name their functions after the operations."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.app.site import ok

RELEASED = Path(__file__).parents[1] / "formats" / "2" / "operations.json"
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


def test_no_operation_is_renamed(operations):
    assert json.loads(RELEASED.read_text()).items() - operations == set()
