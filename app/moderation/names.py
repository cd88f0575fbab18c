from app.moderation.moderators import require_moderator
from app.players import accounts
from app.players.names import friendly_name
from app.problems import Problem
from app.service import Service
from app.store import events
from replay.history.events import Fact

PREFIX = "name:"


@events.retried
def reset_name(service: Service, moderator: str, player: str) -> None:
    """The old name is gone. That it was reset, and by whom, stays on record."""
    with service.database.writing() as connection:
        require_moderator(connection, moderator)
        if not accounts.exists(connection, player):
            raise Problem("not_found", "There is no such player.")
        accounts.set_name(connection, player, friendly_name())
        fact = Fact("name_reset", {"moderator": moderator})
        events.extend(
            connection, PREFIX + player, events.latest(connection, PREFIX + player), fact, service.clock()
        )
