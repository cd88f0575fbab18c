"""Whose turn is next, and who is refused. A visitor is an address's letter and a player's number."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Event, Lock

import pytest
from flask import Flask, request

from app.infrastructure import queues, waiting
from app.infrastructure.http.visitors import install_visitors
from app.infrastructure.server.gate import Gate
from tests.servers import wait_until


def served(arrivals, length):
    """The order of the turns, when all arrive during the first one's. `!` is urgent."""
    app, queue, order, go = Flask(__name__), queues.Queue(length, "Full."), [], Event()
    install_visitors(app, lambda: request.args["player"])

    def take_turn(visitor):
        sender = {"REMOTE_ADDR": f"192.0.2.{ord(visitor[0])}"}
        context = app.test_request_context(query_string={"player": visitor[:2]}, environ_base=sender)
        with context, queue.turn(urgent="!" in visitor), queue.turn():
            order.append(visitor)
            go.wait(60)

    with ThreadPoolExecutor(10) as pool:
        asked = []
        for visitor in arrivals.split():
            asked.append(pool.submit(take_turn, visitor))
            wait_until(lambda: order and len(queue._places()) + sum(a.done() for a in asked) == len(asked))
        go.set()
        wait(asked)
    assert [a.exception().code for a in asked if a.exception()] == ["busy"] * (len(asked) - len(order))
    return " ".join(order)


@pytest.mark.parametrize(
    ("arrivals", "length", "order"),
    [
        pytest.param("a1 a2 a3 b1 b2", 9, "a1 b1 a2 b2 a3", id="addresses take turns"),
        pytest.param("a1 a1 a1 a2 a2", 9, "a1 a2 a1 a2 a1", id="so do an address's players"),
        pytest.param("a1 b1 c1!", 9, "a1 c1! b1", id="urgent work goes first"),
        pytest.param("a1! a2! a3! b1", 9, "a1! b1 a2! a3!", id="but not twice running"),
        pytest.param("a1 a2 a3 b1", 3, "a1 b1 a2", id="the address with most places loses one"),
        pytest.param("a1 a1 a1 a2", 3, "a1 a2 a1", id="and so does the player"),
        pytest.param("a1 b1 c1 d1", 3, "a1 b1 c1", id="of equals the last is refused"),
        pytest.param("a1 b1 c1 d1!", 3, "a1 d1! b1", id="unless it is urgent"),
    ],
)
def test_turns(arrivals, length, order):
    assert served(arrivals, length) == order


@pytest.mark.parametrize("wait_for", [queues.Queue(2, "Full.").turn, partial(waiting.holding, Lock())])
def test_a_waiter_leaves_its_place_in_the_worker_to_another_request(wait_for):
    app, gate, inside = Flask(__name__), Gate(1), Event()
    install_visitors(app, lambda: None)

    def wait_inside():
        with app.test_request_context(environ_base={waiting.OUTSIDE: gate.outside}), gate:
            inside.set()
            with wait_for():
                return gate._free

    with ThreadPoolExecutor(1) as pool, wait_for():
        waiter = pool.submit(wait_inside)
        wait_until(lambda: inside.is_set() and gate._free)
    assert waiter.result() == 0
