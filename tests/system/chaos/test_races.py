"""Clients that arrive together, through two web servers and, with Redis, two workers."""

import pytest

from tests.system.chaos.checks import assert_log_is
from tests.system.chaos.client import opening_orders, send_at_once
from tests.system.chaos.cluster import Cluster

pytestmark = pytest.mark.slow

ROUNDS = 3
"""A race that is run once may not be close."""


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def club(request, tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("races")) as cluster:
        yield cluster.start(request.param, webs=2, workers=2)


def test_of_eight_clients_at_one_position_one_wins_and_seven_get_409(club):
    for _ in range(ROUNDS):
        orders = opening_orders(club.ports[0])[:8]
        won, *lost = sorted(send_at_once(orders, club.ports), key=lambda answer: answer.status)
        assert_log_is(club, orders[0].game, [won])
        told = [(answer.status, answer.body.get("position")) for answer in lost]
        assert told == [(409, won.body["position"])] * 7


def test_one_request_sent_eight_times_at_once_takes_effect_once_and_all_get_its_answer(club):
    for _ in range(ROUNDS):
        order = opening_orders(club.ports[0])[0]
        answers = send_at_once([order] * 8, club.ports)
        assert answers == [answers[0]] * 8
        assert_log_is(club, order.game, answers[:1])
