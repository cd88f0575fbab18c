"""Seals as the API gives them: one as a file, and the chain as a list."""

from typing import Any

from flask import Response

from app.games.embargo import Embargo
from app.infrastructure.costly_work import MANY_EVENTS, CostlyWork
from app.infrastructure.http.paging import Page, page
from app.rounds import seals
from app.rounds.attempts import count_attempts
from app.rounds.round import Round
from app.rounds.sealing import Sealer
from replay.proof.rounds import league_and_number
from replay.proof.seal import Head
from replay.proof.seal_file import write_seal


class SealViews:
    def __init__(self, sealer: Sealer, embargo: Embargo, costly: CostlyWork) -> None:
        self._sealer = sealer
        self._embargo = embargo
        self._database = sealer.store.database
        self._costly = costly

    def file(self, round_: Round) -> Response:
        """The round's seal as a download. If it has none yet, this waits until it is made."""
        self._embargo.refuse(round_.terms.closes_at, "The seal")
        with self._database.reading() as connection:
            is_sealed = seals.is_sealed(connection, round_.id)
            attempts = count_attempts(connection, round_, at_most=MANY_EVENTS + 1)
        with self._costly.turn_for(attempts):
            if not is_sealed:
                self._sealer.seal(round_)
            return self._written(round_)

    def chain_page(self, limit: int, after: int) -> Page:
        with self._database.reading() as connection:
            heads = seals.heads(connection, after, limit + 1)
        return page([*map(_link, heads)], limit, lambda link: link["number"])

    def _written(self, round_: Round) -> Response:
        with self._database.reading() as connection:
            seal = seals.find(connection, round_.id)
            assert seal
            parts = [part.encode() for part in write_seal(seal.head, seal.results(connection))]
        response = Response(parts, mimetype="application/json")
        name = f"canfield-seal-{round_.id.replace(':', '-')}.json"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response


def _link(head: Head) -> dict[str, Any]:
    return {"number": head.number, "hash": head.hash} if league_and_number(head.round) else head._asdict()
