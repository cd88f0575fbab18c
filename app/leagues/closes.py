"""A projection: when each league's rounds close, to find those that are due a seal."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from sqlalchemy import BigInteger, Column, Connection, Integer, Table, Text, select

from app.games.embargo import round_id
from app.infrastructure.problems import Damaged
from app.infrastructure.store.database import metadata
from app.infrastructure.store.projections import Projection, Rows, States
from app.leagues.league import LEAGUE, ROUND_SET
from app.rounds.round import Round
from app.rounds.seals import is_sealed
from replay.proof.rounds import league_round_name

closes = Table(
    "closes",
    metadata,
    Column("league", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("variant", Text, nullable=False),
    Column("closes_at", BigInteger, nullable=False, index=True),
)


def _rows(states: States) -> Rows:
    return [
        {"league": states.id, "number": terms.number, "variant": each.variant, "closes_at": terms.closes_at}
        for each in states[LEAGUE].rounds.values()
        for terms in [each.terms]
    ]


CLOSES = Projection(LEAGUE, closes.c.league, _rows, follows={LEAGUE: [ROUND_SET]})


def unsealed_league_rounds(connection: Connection, since: int, until: int) -> Iterator[Round]:
    league = cache(lambda league_id: LEAGUE.load(connection, league_id).state)
    for row in connection.execute(select(closes).where(closes.c.closes_at.between(since, until))).all():
        with suppress(Damaged):  # it fails alone, when it is asked for
            if not is_sealed(connection, round_id(row.variant, league_round_name(row.league, row.number))):
                round_ = league(row.league).round(row.number)
                if round_ and round_.terms.closes_at <= until:  # a wrong row must not end a round
                    yield round_
