"""The cluster of docs/cluster.md loses its primary under load."""

import pytest

from tests.cluster.cluster import HOW_TO_GET, PATIENCE, Cluster, is_installed
from tests.cluster.outages import only_met_an_outage
from tests.server.players import Crowd
from tests.servers import wait_until

pytest.importorskip("psycopg", reason="psycopg is missing: pip install 'canfield[postgres]'")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not is_installed(), reason=HOW_TO_GET)]


def moves_answered(crowd):
    return sum(map(len, crowd.answered))


def test_play_comes_back_with_every_answered_move_when_the_primarys_machine_dies():
    with Cluster() as cluster:
        with Crowd(cluster.nodes[0], size=2) as one, Crowd(cluster.nodes[1], size=2) as other:
            cluster.kill_primary()
            for crowd in (one, other):
                wait_until(lambda crowd=crowd: crowd.failures)
            for crowd in (one, other):
                before = moves_answered(crowd)
                wait_until(lambda crowd=crowd, before=before: moves_answered(crowd) > before + 10, PATIENCE)
                crowd.plays_on()

        cluster.await_roles("leader", "sync_standby")
        for crowd in (one, other):
            assert only_met_an_outage(crowd)
            assert "The database failed" in crowd.server.log
