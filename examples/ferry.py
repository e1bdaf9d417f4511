"""The Ferry: a made-up game, just big enough to show each part of a table-side referee."""

from collections.abc import Iterator
from dataclasses import replace

from domain.game import About, RuleEntry
from domain.rulings import Modifier, total
from domain.tableside import (
    Form,
    Play,
    Posting,
    Procedures,
    Referee,
    TablePresenter,
    TableSideGame,
    TableState,
    Wording,
    number,
)
from domain.tableside.facts import TurnBegan
from domain.tableside.view.sheets import ledger_sheet
from domain.view.board import Area, Board, Side
from domain.view.scene import Scene

BLUE, RED, TURNS, BOATS = "BLUE", "RED", 3, "Boats"

GATHER = Form("gather {boats}", "Gather boats", [number("boats", "Boats found", 0, 3)], declares="boats")
CROSS, WAIT = Form("cross", "Try to cross"), Form("wait", "Wait")

FerryPlay = Play[TableState, None]
procedure = Procedures()


@procedure
def begin_turn(play: FerryPlay, turn: int) -> None:
    if turn > TURNS:
        play.end(RED, "the river held", play.ruling("3", "victory"))
        return
    play.emit(TurnBegan(f"Turn {turn}"))
    play.then(crossing)
    play.then(begin_turn, turn + 1)


@procedure
def crossing(play: FerryPlay) -> None:
    play.ask(BLUE, "1", "How many boats did you find?", GATHER)
    if play.ask(BLUE, "2", "Will you cross?", CROSS, WAIT).verb == "wait":
        return
    boats = [Modifier("2", "boats gathered", play.total(BOATS))]
    if not total(boats):
        play.refuse("2", "Nobody crosses without a boat.", "Write 'wait'.")
    score = sum(play.roll(BLUE, "2", "the crossing")) + total(boats)
    play.rule("2", "crossing", modifiers=boats, score=score)
    if score >= 7:
        play.end(BLUE, "across the river", play.ruling("3", "victory"))


class FerryReferee(Referee[TableState, None]):
    procedures = procedure

    def prepare(self) -> None:
        """This game has no data files."""

    def set_up(self, play: FerryPlay) -> None:
        play.then(begin_turn, 1)

    def reckon(self, play: FerryPlay) -> Iterator[Posting]:
        for one in play.state.declared("boats"):
            if boats := one.answer.number("boats"):
                yield Posting(f"boats-{one.number}", BOATS, BLUE, boats, "boats found", "1", one.turn, [one.number])

    def draw_board(self) -> Board:
        def bank(name: str, x: int) -> Area:
            outline = [(x, 0), (x + 4, 0), (x + 4, 4), (x, 4), (x, 0)]
            return Area(name, f"{name.title()} bank", [outline], (x + 2, 2), "clear", "#d9e4c5")

        sides = [Side(BLUE, "Blue", "#2b5fa8"), Side(RED, "Red", "#b3372c")]
        return Board(sides, [bank("west", 0), bank("east", 5)], lines=[], borders=[], counters={})


class FerryPresenter(TablePresenter[TableState, None]):
    wordings = {"crossing": Wording("The crossing scores {score}, and needs 7.", "combat")}

    def decorate(self, state: TableState, scene: Scene) -> Scene:
        return replace(scene, sheets=[ledger_sheet(state, BOATS, (BLUE,))])


FERRY = TableSideGame(
    About(
        id="ferry",
        title="The Ferry",
        credit="A made-up game, written for the manual.",
        seats=(BLUE, RED),
        scenarios={"1": "Three turns"},
        rules_version=1,
        rules=[
            RuleEntry("1", "Each turn Blue finds up to three boats.", "declared"),
            RuleEntry("2", "With a boat, Blue may roll one die and add the boats. A 7 crosses."),
            RuleEntry("3", "Blue wins by crossing within three turns."),
        ],
        readings=[],
        verbs={form.verb: form.usage for form in (GATHER, CROSS, WAIT)},
    ),
    TableState,
    FerryReferee,
    FerryPresenter,
)
