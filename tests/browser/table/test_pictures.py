"""``core/pictures.js``, on a canvas of the test's own, from the server and from the one-file replay."""

from contextlib import closing

import pytest

from replay.export.formats import export
from replay.log.sqlite.store import SqliteStore
from tests.support.pictures import BLACK, BLUE, GREEN, RED, YELLOW, board, counter, near, pictured_game
from workers.commands.importing import import_archive

DRAW = """async ([module, board, counter, transform, points]) => {
    const { drawPicture, picturesSettled } = await import(module);
    const pen = new OffscreenCanvas(300, 300).getContext("2d");
    pen.setTransform(...transform);
    for (let pass = 0; pass < 3; pass++) {
        await picturesSettled();
        drawPicture(pen, board, 0, 0, 1300, 1100);
        drawPicture(pen, counter, 0, 0, 200, 200);
    }
    const pixels = pen.getImageData(0, 0, 300, 300).data;
    return points.map(([x, y]) => [...pixels.slice(4 * (300 * y + x), 4 * (300 * y + x + 1))]);
}"""


@pytest.mark.parametrize("offline", [False, True], ids=["served", "one file"])
def test_a_board_is_drawn_whole_and_zooms_to_its_own_pixels(page, live_server, tmp_path, offline):
    def shows(transform, expected):
        module = "viewer/core/pictures.js" if offline else "/static/core/pictures.js"
        pixels = page.evaluate(DRAW, [module, board().name, counter().name, transform, list(expected)])
        assert all(map(near, pixels, expected.values())), pixels

    game = pictured_game()
    if offline:
        (tmp_path / "game.html").write_bytes(export(game, "replay").content)
        page.goto((tmp_path / "game.html").as_uri())
    else:
        with closing(SqliteStore(live_server.database)) as store:
            import_archive(store, game)
        page.goto(f"/games/{game.id}")
    shows([0.2, 0, 0, 0.2, 0, 0], {(9, 9): BLACK, (99, 99): RED, (200, 99): GREEN, (99, 200): BLUE, (200, 200): YELLOW})
    shows([1, 0, 0, 1, -1000, 0], {(120, 120): BLACK, (122, 120): (255, 255, 255), (24, 200): GREEN})
    shows([0.9, 0, 0, 0.9, -360.3, -300], {(x, 50): (*RED, 255) for x in range(98, 104)})  # Where two tiles meet.
    shows([-1, 0, 0, -1, 850, 750], {(50, 50): YELLOW, (250, 250): RED})
