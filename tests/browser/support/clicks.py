"""Clicking on the map as a player does, with the mouse."""

# Sweeps the pointer outwards from the target until the map says that it is over what is wanted.
SPOT = """([wanted, isPiece]) => {
    const map = document.getElementById("map");
    const towns = map.data.find(({ name }) => name === "towns");
    const town = towns.ids.indexOf(wanted);
    const target = isPiece
        ? map.layout.images.find(({ name }) => name === wanted)
        : town >= 0 && { x: towns.x[town], y: towns.y[town] };
    if (!target) throw new Error(`${wanted} is not on the map`);
    const box = map.getBoundingClientRect();
    const [[west, east], [, north]] = [map.layout.xaxis.range, map.layout.yaxis.range];
    const scale = box.width / (east - west);
    let covered = null;
    for (let step = 0; step < (isPiece ? 1 : 200); step++) {
        const clientX = Math.round(box.left + (target.x - west) * scale + 4 * Math.sqrt(step) * Math.cos(2.4 * step));
        const clientY = Math.round(box.top + (north - target.y) * scale + 4 * Math.sqrt(step) * Math.sin(2.4 * step));
        if (!map.contains(document.elementFromPoint(clientX, clientY))) continue;
        map.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
        if (isPiece || (map.dataset.area === wanted && !map.dataset.piece)) return [clientX, clientY];
        if (map.dataset.area === wanted) covered ??= [clientX, clientY];
    }
    return covered;
}"""


def click_area(page, area):
    """On bare ground, unless counters cover it all."""
    _click(page, area, is_piece=False)


def click_piece(page, piece):
    """A click on a pile picks its area and opens its card, so a piece there takes a second click."""
    on_card = page.locator(f"#inspector.held button[value='{piece}']")
    if not on_card.is_visible():
        _click(page, piece, is_piece=True)
    if on_card.is_visible():
        on_card.click()


def _click(page, wanted, is_piece):
    page.wait_for_selector("#map .scatterlayer .trace", state="attached")
    if page.locator("#inspector.held").is_visible():
        page.click("#inspector .close")
    page.locator("#map").scroll_into_view_if_needed()
    spot = page.evaluate(SPOT, [wanted, is_piece])
    if not spot:
        page.click("#zoom-all")
        spot = page.evaluate(SPOT, [wanted, is_piece])
    assert spot, f"{wanted} is hidden"
    page.mouse.click(*spot)
