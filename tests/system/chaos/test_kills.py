"""``kill -9`` in the middle of every kind of write. ``STAFFRIDE_CHAOS=long`` runs the long form, and prints its counts.

The dice and the scheduler differ in every run, whatever the seed.
"""

import os
import signal
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from random import Random
from threading import BrokenBarrierError

import pytest

from tests.system.chaos.checks import assert_sound, unsealed
from tests.system.chaos.client import call
from tests.system.chaos.cluster import Cluster, eventually
from tests.system.chaos.ledger import IMPORT, NOTE, ORDER, every_game, lost_and_doubled
from tests.system.chaos.users import BotsOpponent, Player, Uploader
from tests.system.chaos.volleys import Volleys

pytestmark = pytest.mark.slow

LONG = os.environ.get("STAFFRIDE_CHAOS") == "long"
ROUNDS, KILLS = (5, 100) if LONG else (1, 6)
"""For each store. A round has a new store, since Redis takes longer to start the more it holds."""
CALM_VOLLEYS = 3
SEED = 1950


def test_no_kill_loses_a_write_doubles_one_or_gives_a_second_roll(kind, tmp_path_factory, capsys):
    counts = defaultdict(Counter)
    try:
        for number in range(ROUNDS):
            with Cluster(tmp_path_factory.mktemp("kills")) as cluster:
                cluster.start(kind, webs=3, workers=2, answer_wait=0.5, rescue_after=0.4)
                played = Round(cluster, SEED + number)
                played.play_under_fire()
                played.check(counts)
                played.assert_that_the_count_can_fail()
    finally:
        if LONG:
            with capsys.disabled():
                print(f"\n{kind}")
                for name, count in counts.items():
                    print(f"  {count.total():>6} {name}: {', '.join(f'{n} {what}' for what, n in count.items())}")


class Round:
    def __init__(self, cluster, seed):
        self.cluster, self.random, self.kills, self.aimed_at = cluster, Random(seed), Counter(), Counter()
        players = (Player, Player, Player, BotsOpponent)
        self.volleys = Volleys(len(players) + 1)
        # Uploads have a web server of their own, or nearly every kill would cost the start of a job process.
        for_uploads, *ports = cluster.ports
        self.players = [make(ports, self.volleys, self.random.random()) for make in players]
        self.users = [*self.players, Uploader([for_uploads], self.volleys, seed)]
        self.command_victims = cycle(["web", "worker", "redis"] if cluster.redis else ["web"])
        self.import_victims = cycle(["job", "web", "redis"] if cluster.redis else ["job", "web"])

    @property
    def told(self):
        return [write for user in self.users for write in user.told]

    def play_under_fire(self):
        with ThreadPoolExecutor(len(self.users)) as pool:
            acting = [pool.submit(self._act, user) for user in self.users]
            try:
                with suppress(BrokenBarrierError):
                    for _ in range(CALM_VOLLEYS):
                        self.volleys.fire()
                    for _ in range(KILLS):
                        self._kill_during(self.volleys.fire())
            finally:
                self.volleys.end()
        self.cluster.assert_running()
        for user in acting:
            user.result()
        assert self.kills.total() == KILLS

    def check(self, counts):
        answers = {order: answer for player in self.players for order, answer in player.answers.items()}
        glimpsed = [glimpse for player in self.players for glimpse in player.glimpsed]
        thrown = [order for order, answer in answers.items() if throws_dice(answer)]
        assert thrown, "No die was thrown, so this run shows nothing about second rolls."
        for order in thrown:
            again = eventually(lambda order=order: answered(order.send(self.cluster.ports[1])), "a late retry's answer")
            assert unsealed(again.body["events"]) == unsealed(answers[order].body["events"])
        for order, seen in glimpsed:
            assert unsealed(seen) == unsealed(answers[order].body["events"])

        with self.cluster.store() as store:
            lost, doubled = lost_and_doubled(store, self.told)
            counts["kills"].update(self.kills)
            counts["aimed at"].update(self.aimed_at)
            counts["writes"].update(write.kind for write in self.told)
            counts["cut off, and sent again"].update(sum((user.resent for user in self.users), Counter()))
            counts["stored before their answer came"][ORDER] += len(glimpsed)
            counts["lost"].update(write.kind for write in lost)
            counts["doubled"].update(trace[0] for trace in doubled)
            assert (lost, doubled) == ([], [])
            for listing in every_game(store):
                if not listing.read_only:
                    assert_sound(store, listing.id)

    def assert_that_the_count_can_fail(self):
        """Write a note a second time, under another key, and delete a game."""
        [(_, game_id, seat, at, text)] = next(write.traces for write in self.told if write.kind == NOTE)
        game = next(order.game for player in self.players for order in player.answers if order.game.id == game_id)
        note = {"kind": "note", "at": at, "data": {"text": text}}
        path, token = f"/games/{game_id}/commentary", game.seats[seat]
        eventually(lambda: call(self.cluster.ports[1], path, note, token, "again").status == 201, "the second note")
        of_that_game = [write for write in self.told if write.traces[0][1] == game_id]
        with self.cluster.store() as store:
            assert lost_and_doubled(store, self.told) == ([], [(NOTE, game_id, seat, at, text)])
            store.delete(game_id)
            assert lost_and_doubled(store, self.told) == (of_that_game, [])

    def _act(self, user):
        try:
            with suppress(BrokenBarrierError):
                user.act()
        finally:
            self.volleys.end()

    def _kill_during(self, ports):
        """Aim at an import if there is one, or else at the kind of write that has been aimed at least."""
        cluster, random = self.cluster, self.random
        write = IMPORT if IMPORT in ports else min(ports, key=self.aimed_at.__getitem__)
        victim = next(self.import_victims if write == IMPORT else self.command_victims)
        web, worker = cluster.webs[cluster.ports.index(ports[write])], None
        if write == IMPORT or random.random() < 0.5:
            time.sleep(random.uniform(0, self.volleys.usual_duration(write)))
        else:
            # A command is logged once it is stored and before it is answered. Chance seldom hits so short a moment.
            worker = next_to_log(cluster.workers or [web])
        if victim == "job":
            eventually(web.kill_jobs, "a job process")
        else:
            child = {"web": web, "redis": cluster.redis}.get(victim) or worker or random.choice(cluster.workers)
            child.kill()
            assert child.process.poll() == -signal.SIGKILL, f"{child.log.stem} stopped by itself."
            child.start()
        self.kills[victim] += 1
        self.aimed_at[write] += 1


def next_to_log(children):
    """The first of them to write to its log, or ``None`` if none does within a second."""
    sizes, deadline = {child: child.log.stat().st_size for child in children}, time.monotonic() + 1
    while time.monotonic() < deadline:
        for child, size in sizes.items():
            if child.log.stat().st_size > size:
                return child
        time.sleep(0.0001)
    return None


def throws_dice(answer):
    return any(event["type"] == "rolled" for event in answer.body["events"])


def answered(answer):
    assert answer.status in (200, 202), answer
    return answer if answer.status == 200 else None
