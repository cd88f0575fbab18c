"""Generated clients name their functions after the operations."""

import re
from collections import Counter

import pytest

from tests.app.site import ok

READING_VERBS = ("get_", "list_", "download_", "export_", "audit_")


@pytest.fixture
def database_url():
    return ""


def test_every_operation_has_a_name_of_its_own_that_is_a_verb_and_its_object(site):
    paths = ok(site.visitor().get("/openapi.json"))["paths"]
    operations = [
        (operation["operationId"], method)
        for item in paths.values()
        for method, operation in item.items()
        if method != "parameters"
    ]
    names = Counter(name for name, _ in operations)

    assert paths["/api/v1/games/{game_id}/moves"]["post"]["operationId"] == "make_moves"
    assert [name for name, uses in names.items() if uses > 1] == []
    assert [name for name in names if not re.fullmatch("[a-z]+(_[a-z]+){1,3}", name)] == []
    assert [
        name for name, method in operations if method == "get" and not name.startswith(READING_VERBS)
    ] == []
