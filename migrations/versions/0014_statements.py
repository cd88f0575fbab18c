"""Who has made a statement in which contest, so that they can be told of its ruling."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

STATED = sa.text("SELECT data FROM events WHERE stream = 'contest:' || :game AND type = 'stated'")
DAMAGE = (LookupError, TypeError, ValueError, sa.exc.OperationalError)


def upgrade() -> None:
    statements = op.create_table(
        "statements",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True, index=True),
    )
    connection = op.get_bind()
    for game in connection.scalars(sa.text("SELECT DISTINCT game FROM contests")).all():
        with suppress(*DAMAGE):  # a damaged contest must not stop the upgrade, and `canfield check` names it
            players = {str(json.loads(data)["player"]) for data in connection.scalars(STATED, {"game": game})}
            op.bulk_insert(statements, [{"player": player, "game": game} for player in players])
