"""All wiring: what follows an append, what erases a player, and which routes get which use cases."""

from functools import partial
from typing import NamedTuple

from flask import Flask

from app.audits.coach import Coach
from app.audits.commands import Audits
from app.audits.fingerprints import FINGERPRINTS
from app.audits.looks import LOOKS
from app.audits.routes import audit_routes
from app.client import assets, refusals
from app.client.pages import page_routes
from app.contests.commands import Contests
from app.contests.contest import CONTEST, RULED
from app.contests.contest_index import CONTEST_INDEX, mark_of
from app.contests.routes import contest_routes, moderation_routes
from app.contests.views import ContestViews
from app.daily.commands import Dailies
from app.daily.deals import unsealed_days
from app.daily.routes import daily_routes
from app.daily.views import DailyViews
from app.games import variants
from app.games.commands import Games
from app.games.embargo import Embargo
from app.games.game_cache import GAME, GameCache
from app.games.in_play import GamesInPlay
from app.games.receipts import sign_ending
from app.games.routes import game_routes
from app.games.summaries import SUMMARIES
from app.games.views import GameViews
from app.hints.commands import Hints
from app.hints.reviews import Reviews, is_reviewed
from app.hints.routes import hint_routes, review_routes
from app.hints.winnable import winnable_seed
from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.http.compression import install_compression
from app.infrastructure.http.cors import install_cors
from app.infrastructure.http.errors import install_error_handlers
from app.infrastructure.http.headers import install_date, install_headers
from app.infrastructure.http.idempotency import Intents
from app.infrastructure.http.limits import install_rate_limits
from app.infrastructure.http.openapi import install_api
from app.infrastructure.http.proxies import behind_proxies
from app.infrastructure.http.synchronous import SynchronousFlask
from app.infrastructure.http.visitors import install_visitors
from app.infrastructure.keys.public_keys import installation_name, register_key
from app.infrastructure.keys.routes import key_routes
from app.infrastructure.keys.signing import signing_key
from app.infrastructure.monitoring.request_log import install_request_log
from app.infrastructure.monitoring.routes import monitoring_routes
from app.infrastructure.settings import Settings, read_settings
from app.infrastructure.solver.searches import Searches
from app.infrastructure.store.clock import shared_clock
from app.infrastructure.store.database import Database
from app.infrastructure.store.event_store import EventStore
from app.infrastructure.store.schema import migrate
from app.infrastructure.store.scrubbing import Scrubber
from app.infrastructure.times import Clock
from app.leagues.closes import CLOSES, unsealed_league_rounds
from app.leagues.commands import Leagues
from app.leagues.league_rounds import LeagueRounds
from app.leagues.members import MEMBERS, erase_names_of_empty_leagues
from app.leagues.round_routes import league_round_routes
from app.leagues.routes import league_routes
from app.leagues.views import LeagueViews
from app.players import accounts, refused_names, texts, tokens
from app.players.commands import Players
from app.players.cookies import COOKIE
from app.players.identity import Identity, refuse_if_cookies_are_lost
from app.players.routes import player_routes
from app.profile.commands import Profiles
from app.profile.routes import add_profile_routes
from app.replays.commands import Replays
from app.replays.links import LINKS, is_shared
from app.replays.routes import replay_routes
from app.rounds.commands import Rounds
from app.rounds.due_seals import DueSeals
from app.rounds.leaderboard import leaderboard_projection, publish_place
from app.rounds.routes import seal_routes
from app.rounds.seal_views import SealViews
from app.rounds.sealing import Sealer
from replay.proof.receipt import public_hex

LEADERBOARD = leaderboard_projection(CONTEST, RULED, is_void=lambda contest: contest.status == "void")
PROJECTIONS = (SUMMARIES, LINKS, LEADERBOARD, FINGERPRINTS, LOOKS, CONTEST_INDEX, MEMBERS, CLOSES)
ERASERS = (
    accounts.erase,
    tokens.erase,
    refused_names.erase,
    texts.erase_statements,
    erase_names_of_empty_leagues,
)


class Parts(NamedTuple):
    """What keeps connections, processes or a cache. An app has it as `extensions["canfield"]`."""

    store: EventStore
    searches: Searches
    games: Games
    dailies: Dailies


def create_app(settings: Settings | None = None, clock: Clock | None = None) -> Flask:
    """Makes the application, and migrates its database. Without `settings`, the environment has them.

    Without `clock`, the time is PostgreSQL's, or with SQLite this machine's.
    """
    settings = settings or read_settings()
    app = SynchronousFlask(__name__, static_folder=None)
    app.config.update(PUBLIC_URL=settings.public_url, ALLOWED_ORIGINS=settings.allowed_origins)
    app.wsgi_app = behind_proxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[assignment]
    app.url_map.strict_slashes = False
    for install in (install_request_log, install_compression, install_headers, install_error_handlers):
        install(app)
    install_cors(app)
    app.before_request(refuse_if_cookies_are_lost)

    database = Database(settings.database_url)
    migrate(database)
    key, clock = signing_key(settings), clock or shared_clock(database)
    install_date(app, clock)
    store = EventStore(database, clock, PROJECTIONS, {GAME: (partial(sign_ending, key), publish_place)})
    register_key(store, public_hex(key))
    identity = Identity(database, installation_name(store))
    database.close()  # the caller may fork

    intents = Intents(database, clock, key.private_bytes_raw())
    costly = CostlyWork(every_route=settings.rate_limits)
    app.extensions["canfield"] = _add_routes(app, store, identity, intents, Sealer(store, key), costly)
    costly.install(app)
    install_visitors(app, identity.player_if_any)
    if settings.rate_limits:
        install_rate_limits(app, settings.rate_limit_storage)
    return app


def _add_routes(
    app: Flask, store: EventStore, identity: Identity, intents: Intents, sealer: Sealer, costly: CostlyWork
) -> Parts:
    database, embargo, searches = store.database, Embargo(store.clock), Searches()
    cache, scrub = GameCache(database, costly), Scrubber(database).scrub
    games = Games(store, cache, GamesInPlay(database), embargo, costly)
    views = GameViews(database, cache, embargo, is_reviewed, mark_of, is_shared)
    rounds, leagues = Rounds(store, games, embargo), Leagues(store, scrub)
    replays, dailies = Replays(store, games, embargo, leagues.is_member), Dailies(store, searches, rounds)
    seals = SealViews(sealer, embargo, costly)
    league_views = LeagueViews(database, leagues, store.clock)
    league_rounds = LeagueRounds(leagues, rounds, games, searches, store.clock)
    audits = Audits(
        database,
        cache,
        embargo,
        LEADERBOARD,
        Coach(store, searches),
        asker_is_member=lambda league: leagues.is_member(identity.player_if_any(), league),
    )
    contests = Contests(store, replays, leagues, audits, embargo, scrub)
    contest_views = ContestViews(database, leagues)
    players = player_routes(identity, intents, Players(database))
    add_profile_routes(players, identity, Profiles(database, contest_views, league_views, scrub, ERASERS))

    def shared_game(slug: str) -> tuple[str, int | None]:
        link = replays.follow(slug, identity.player_if_any)
        return link.game, link.close

    api = (
        players,
        variants.api,
        game_routes(identity, intents, games, views, partial(winnable_seed, searches)),
        hint_routes(identity, Hints(store, games, embargo, searches), views),
        replay_routes(identity, intents, replays, games, views),
        review_routes(identity, Reviews(store, embargo, searches), games, shared_game),
        audit_routes(
            identity, audits, replays, costly, partial(contests.mark, viewer=identity.player_if_any)
        ),
        key_routes(store),
        daily_routes(identity, intents, dailies, rounds, DailyViews(database, rounds, views), seals),
        seal_routes(seals, DueSeals(sealer, (unsealed_days, unsealed_league_rounds))),
        league_routes(identity, intents, leagues, league_views),
        league_round_routes(identity, intents, league_rounds, league_views, views, seals),
        contest_routes(identity, intents, contests, contest_views),
        moderation_routes(identity, contests),
    )
    install_api(app, api, COOKIE)
    pages = page_routes(identity, database, games, replays, dailies, contests)
    for part in (assets.blueprint, pages, refusals.blueprint, monitoring_routes(database)):
        app.register_blueprint(part)
    return Parts(store, searches, games, dailies)
