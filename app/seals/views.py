"""Seals as the API gives them: one as a file, and the chain as a list."""

from dataclasses import dataclass
from typing import Any

from flask import Response

from app.games.embargo import Embargo
from app.infrastructure.http.paging import Page, page
from app.infrastructure.long_work import LongWork
from app.infrastructure.store.database import Database
from app.rounds.round import Round
from app.seals import seals
from app.seals.sealing import Sealer
from replay.proof.rounds import league_and_number
from replay.proof.seal import Head
from replay.proof.seal_file import write_seal


@dataclass(frozen=True)
class SealViews:
    database: Database
    sealer: Sealer
    embargo: Embargo
    long_work: LongWork

    def file(self, round_: Round) -> Response:
        """The round's seal as a download."""
        self.embargo.refuse(round_.terms.closes_at, "The seal")
        self.sealer.require_sealed(round_)
        with self.database.reading() as connection:
            seal = seals.find(connection, round_.id)
            assert seal
            self.long_work.charge(seal.head.places)
            parts = [part.encode() for part in write_seal(seal.head, seal.results(connection))]
        response = Response(parts, mimetype="application/json")
        name = f"canfield-seal-{round_.id.replace(':', '-')}.json"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    def chain_page(self, limit: int, after: int) -> Page:
        self.sealer.seal_small_due_rounds()
        with self.database.reading() as connection:
            heads = seals.heads(connection, after, limit + 1)
        return page([*map(_link, heads)], limit, lambda link: link["number"])


def _link(head: Head) -> dict[str, Any]:
    return {"number": head.number, "hash": head.hash} if league_and_number(head.round) else head._asdict()
