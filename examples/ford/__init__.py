"""The Ford: a short game at the open table. A model invented it, drew its map and played both sides."""

from importlib.resources import files
from io import BytesIO

from domain.view.places import NamedPoint
from examples.ford.art import centre, draw_map
from replay.log.archive import Archive
from workers.importers.record import transcribe
from workers.kits.building import build_kit
from workers.kits.counter_list import read_counters
from workers.kits.design import Design, GridDesign, MapDesign, PileDesign, TrackDesign

SIDES = ("Red", "Blue")


def example_game() -> Archive:
    """The game, set up as its owner would: from a picture, three of its hexes, and a list of counters."""
    here = files(__name__)
    cells = [NamedPoint(name, *map(round, centre(name))) for name in ("0101", "0201", "1208")]
    design = Design(
        name="The Ford",
        sides=SIDES,
        maps=[MapDesign("map.png", grid=GridDesign("flat", cells))],
        counters=read_counters("counters.csv", here.joinpath("counters.csv").read_bytes(), SIDES),
        tracks=[TrackDesign("Red VP"), TrackDesign("Blue VP")],
        boxes=["Blue reserve"],
        cups=[PileDesign("Weather", ["Fair", "Rain", "Fog"])],
        decks=[PileDesign("Stratagems", ["Forced march", "Ambush", "Rally", "Local guide"])],
    )
    set_up = build_kit(design, {"map.png": BytesIO(draw_map())})
    transcript = transcribe(here.joinpath("game.txt").read_bytes(), set_up=set_up)
    if transcript.error or transcript.archive is None:
        raise RuntimeError("the bundled example The Ford does not play") from transcript.error
    return transcript.archive
