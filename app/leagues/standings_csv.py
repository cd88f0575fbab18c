"""Standings as a file for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

COLUMNS = ("rank", "seat", "player", "points", "played", "won")


def standings_csv(standings: Iterable[Mapping[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({**row, "player": _as_text(row["player"]["name"] or "")} for row in standings)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as another encoding


def _as_text(name: str) -> str:
    """A spreadsheet takes a name that starts with no letter for a formula, a number or a date."""
    return name if not name or name[0].isalpha() else f"'{name}"
