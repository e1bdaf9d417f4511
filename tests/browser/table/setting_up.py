"""Setting up a small hex game through the page, from a skewed photograph of a map that is drawn here."""

import math

from PIL import Image, ImageDraw
from playwright.sync_api import expect

PATIENT = {"timeout": 60_000}

COLUMNS, ROWS, RADIUS = 8, 6, 60
RISE = RADIUS * math.sqrt(3)
MAP = (round(RADIUS * (1.5 * COLUMNS + 0.5)), round(RISE * (ROWS + 0.5)))
PHOTOGRAPH = (1100, 950)
SKEW = (1.0, 0.14, -150, -0.05, 1.12, -40, 0.00004, 0.00026)
"""Pillow's coefficients, which take a point of the photograph to the map."""

COUNTERS = "name,side,symbol,front,back,at\n2 Arm,Blue,armour,6-8,3-8,0203\nGuard,Red,infantry,5-3,2-3,0705\n"


def centre(name):
    """Where a hex is on the drawn map. Its tops are flat, and its even columns are the lower."""
    column, row = int(name[:2]) - 1, int(name[2:]) - 1
    return RADIUS * (1 + 1.5 * column), RISE * (row + 0.5 + column % 2 / 2)


def drawn_map():
    picture = Image.new("RGB", MAP, "#dfe3bd")
    pen = ImageDraw.Draw(picture)
    for name in (f"{column + 1:02}{row + 1:02}" for column in range(COLUMNS) for row in range(ROWS)):
        x, y = centre(name)
        pen.regular_polygon((x, y, RADIUS), 6, outline="#555", width=2)
        pen.text((x, y - 36), name, "#333", anchor="mm", font_size=16)
    return picture


def photograph(folder):
    path, perspective = folder / "Valley.jpg", Image.Transform.PERSPECTIVE
    drawn_map().transform(PHOTOGRAPH, perspective, SKEW, Image.Resampling.BICUBIC, fillcolor="#4a3524").save(path)
    return path


def photographed(x, y):
    """Where a point of the map is in the photograph, as shares of its width and height."""
    a, b, c, d, e, f, g, h = SKEW
    a, b, c, d, e, f = a - g * x, b - h * x, x - c, d - g * y, e - h * y, y - f
    return (c * e - b * f) / (a * e - b * d) / PHOTOGRAPH[0], (a * f - c * d) / (a * e - b * d) / PHOTOGRAPH[1]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name, *files):
    with page.expect_file_chooser() as chooser:
        press(page, name)
    chooser.value.set_files(list(files))


def on_stage(page, across, down):
    """The point of the screen that lies at these shares of the picture."""
    page.locator(".stage").scroll_into_view_if_needed()
    box = page.locator(".paper").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def add_straightened_map(page, folder):
    choose(page, "Add a map…", photograph(folder))
    page.get_by_role("button", name="Straighten a photograph").click(**PATIENT)
    width, height = MAP
    corners = {"Top left": (0, 0), "Top right": (width, 0), "Bottom right": MAP, "Bottom left": (0, height)}
    for name, corner in corners.items():
        target = on_stage(page, *photographed(*corner))
        page.get_by_label(f"{name} corner").hover()
        page.mouse.down()
        page.mouse.move(*target)
        page.mouse.up()
    press(page, "Straighten")
    expect(page.get_by_role("button", name="Move the corners")).to_be_visible(**PATIENT)


def pin(page, name):
    x, y = centre(name)
    page.mouse.click(*on_stage(page, x / MAP[0], y / MAP[1]))
    page.keyboard.type(name)


def fill_in_hex_game(page, folder):
    """Go from the home page to a set-up that is ready to start."""
    page.goto("/")
    page.get_by_role("link", name="Set up any game").click()
    page.get_by_label("Name of the game").fill("Valley Crossing")
    page.get_by_role("textbox", name="First side").fill("Blue")
    page.get_by_role("textbox", name="Second side").fill("Red")

    add_straightened_map(page, folder)
    page.get_by_label("Grid or points").select_option("flat")
    for name in ("0101", "0806", "0106"):
        pin(page, name)

    page.get_by_label("Name of the counter").fill("1 Inf")
    page.get_by_label("Symbol").select_option("infantry")
    page.get_by_label("Text on the front").fill("4-4")
    page.get_by_label("Text on the back").fill("2-4")
    page.get_by_label("Starts in").fill("0202")
    press(page, "Add the counter")
    expect(page.locator(".counters li")).to_have_count(1, **PATIENT)
    choose(page, "Add from a CSV file…", {"name": "counters.csv", "mimeType": "text/csv", "buffer": COUNTERS.encode()})
    expect(page.locator(".counters li")).to_have_count(3, **PATIENT)

    typed = {"track": "VP", "box": "Reserve", "cup": "Weather\tRain\nMud", "deck": "Events\tAmbush\nTruce\nStorm"}
    for noun, text in typed.items():
        press(page, f"Add a {noun}")
        name, *items = text.split("\t")
        page.keyboard.type(name)
        for lines in items:
            page.keyboard.press("Tab")
            page.keyboard.type(lines)


def start(page):
    """Start the game, and give the link of each seat and of the spectators."""
    press(page, "Start the game")
    fields = page.locator("#links details[open] .field")
    expect(fields.first).to_be_visible(**PATIENT)
    return {field.inner_text().strip(): field.locator("input").input_value() for field in fields.all()}


def set_up_hex_game(page, folder):
    """Set up Blue against Red on hexes 0101 to 0806, with three counters, a track, a box, a cup and a deck."""
    fill_in_hex_game(page, folder)
    return start(page)
