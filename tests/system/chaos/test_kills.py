"""``kill -9`` in the middle of play. ``STAFFRIDE_CHAOS=long`` runs the long form.

The seed fixes the victims and the pauses. The dice and the scheduler differ in every run.
"""

import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest

from tests.system.chaos.checks import assert_log_is, assert_sound, unsealed
from tests.system.chaos.cluster import eventually
from tests.system.chaos.player import Player

pytestmark = pytest.mark.slow

LONG = os.environ.get("STAFFRIDE_CHAOS") == "long"
KILLS = 51 if LONG else 3
"""Shared evenly between the kinds of process."""
ORDERS_BETWEEN_KILLS = 20
PLAYERS = 4
SEED = 1950


def test_no_kill_loses_an_order_repeats_one_or_gives_a_second_roll(cluster, kind, capsys):
    cluster.start(kind, webs=2, workers=2, answer_wait=1, rescue_after=2)
    players = [Player(cluster.ports, SEED + number) for number in range(PLAYERS)]
    kills = play_under_fire(cluster, players)

    games = [given for player in players for given in player.acknowledged.values()]
    answers = {order.key: answer for given in games for order, answer in given}
    glimpsed = [glimpse for player in players for glimpse in player.glimpsed]
    for given in games:
        assert_log_is(cluster, given[0][0].game, [answer for _, answer in given])
    for order, seen in glimpsed:
        assert unsealed(seen) == unsealed(answers[order.key].body["events"])
    thrown = [order for given in games for order, answer in given if throws_dice(answer)]
    assert thrown, "No die was thrown, so this run shows nothing about second rolls."
    for order in thrown:
        again = eventually(lambda order=order: answered(order.send(cluster.ports[0])), "a late retry's answer")
        assert unsealed(again.body["events"]) == unsealed(answers[order.key].body["events"])
    assert_every_game_is_sound(cluster)

    if LONG:
        setbacks = sum((player.setbacks for player in players), Counter())
        with capsys.disabled():
            print(f"\n{kind}: {len(answers)} orders in {len(games)} games; {len(thrown)} threw dice")
            print(f"  {kills.total()} kills: {dict(kills)}")
            print(f"  {setbacks.total()} requests sent again: {dict(setbacks)}")
            print(f"  {len({order.key for order, _ in glimpsed})} orders were in the log before their answer came")
            print(f"  {sum(worker.log.read_text().count('queued again') for worker in cluster.workers)} jobs rescued")


def play_under_fire(cluster, players):
    """Returns how many of each kind of process were killed."""
    random, kills, stop = Random(SEED), Counter(), Event()
    targets = {"web": cluster.webs} | ({"worker": cluster.workers, "redis": [cluster.redis]} if cluster.redis else {})
    victims = list(targets) * (KILLS // len(targets))
    random.shuffle(victims)
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(player.play, stop) for player in players]
        try:
            for victim in victims:
                await_play(cluster, players, playing)
                time.sleep(random.uniform(0, 0.2))
                child = random.choice(targets[victim])
                child.kill()
                kills[victim] += 1
                time.sleep(random.uniform(0, 0.3))
                child.start()
            await_play(cluster, players, playing)
        finally:
            stop.set()
    for play in playing:
        play.result()
    return kills


def await_play(cluster, players, playing):
    """Every player must get on, with no repair but the restart of what was killed."""
    before = [player.orders for player in players]

    def play_has_gone_on():
        cluster.assert_running()
        for play in playing:
            if play.done():
                play.result()
        gains = [player.orders - orders for player, orders in zip(players, before, strict=True)]
        return all(gains) and sum(gains) >= ORDERS_BETWEEN_KILLS

    eventually(play_has_gone_on, "play to go on")


def throws_dice(answer):
    return any(event["type"] == "rolled" for event in answer.body["events"])


def answered(answer):
    assert answer.status in (200, 202), answer
    return answer if answer.status == 200 else None


def assert_every_game_is_sound(cluster):
    """This takes in the games that nobody played, because the answer to their creation was lost."""
    with cluster.store() as store:
        page = store.games(1000, unlisted=True)
        assert page.next is None
        for listing in page.listings:
            assert_sound(store, listing.id)
