"""A schematic of northern Korea and its borders, in degrees east and north. No rule depends on it."""

from domain.view.board import Point

# Stretches of river and coast, each from west to east or from north to south.
LOWER_YALU = [(124.3, 39.85), (124.4, 40.1), (124.7, 40.3), (124.95, 40.47), (125.4, 40.65), (125.75, 40.87)]
MIDDLE_YALU = [(125.75, 40.87), (126.0, 40.9), (126.28, 41.15), (126.55, 41.4), (126.6, 41.65), (126.92, 41.8)]
MIDDLE_YALU += [(127.15, 41.55), (127.4, 41.47)]
UPPER_YALU = [(127.4, 41.47), (127.85, 41.42), (128.17, 41.38), (128.3, 41.58), (128.06, 42.0), (128.9, 42.03)]
TUMEN = [(128.9, 42.03), (129.2, 42.22), (129.35, 42.43), (129.72, 42.45), (129.78, 42.78), (129.95, 43.0)]
TUMEN += [(130.25, 42.88), (130.27, 42.7), (130.55, 42.48), (130.68, 42.3)]
NORTH_EAST_COAST = [(130.68, 42.3), (130.3, 42.2), (129.82, 41.77), (129.67, 41.55), (129.8, 41.38), (129.72, 40.85)]
NORTH_EAST_COAST += [(129.2, 40.68)]
EAST_COAST = [(129.2, 40.68), (128.9, 40.4), (128.63, 40.18), (128.2, 40.02), (127.95, 39.98), (127.55, 39.77)]
EAST_COAST += [(127.52, 39.55)]
WONSAN_COAST = [(127.52, 39.55), (127.4, 39.2), (127.75, 39.1), (128.3, 38.68), (128.73, 38.0)]
SOUTH_EAST_COAST = [(128.73, 38.0), (129.05, 37.65), (129.25, 37.3), (129.4, 37.05)]
SINUIJU_COAST = [(124.3, 39.85), (124.6, 39.62), (124.75, 39.75), (125.1, 39.58), (125.35, 39.6)]
CHONGCHON_COAST = [(125.35, 39.6), (125.42, 39.5), (125.35, 39.3)]
PYONGYANG_COAST = [(125.35, 39.3), (125.15, 38.85), (125.25, 38.68)]
HAEJU_COAST = [(125.25, 38.68), (124.98, 38.55), (124.7, 38.12), (125.15, 38.0)]
SOUTH_WEST_COAST = [
    (125.15, 38.0),
    (125.35, 37.7),
    (125.7, 37.95),
    (126.1, 37.75),
    (126.55, 37.75),
    (126.65, 37.3),
    (126.8, 37.05),
]
LIAONING_COAST = [(123.3, 39.72), (123.7, 39.82), (124.1, 39.82), (124.3, 39.85)]
SOVIET_COAST = [(130.68, 42.3), (130.85, 42.6), (131.2, 42.6)]
YALU = [*LOWER_YALU, *MIDDLE_YALU[1:], *UPPER_YALU[1:-1]]
PARALLEL = [(125.15, 38.0), (126.9, 38.0), (128.73, 38.0)]

# Where three regions meet inland.
_UNSAN, _HUICHON, _RANGNIM, _PUJON = (125.6, 40.25), (126.6, 40.35), (127.4, 40.95), (128.05, 40.6)
_YANGDOK, _SUDONG, _KOKSAN, _KILCHU = (126.7, 39.4), (126.8, 40.0), (126.75, 38.7), (128.8, 41.1)

LOWLAND, HILLS, MOUNTAINS, ABROAD = "lowland", "hills", "mountains", "China and the USSR"

REGIONS: dict[str, tuple[str, Point, list[Point]]] = {
    "Manchuria": (
        ABROAD,
        (124.6, 41.9),
        [*LIAONING_COAST, *YALU[1:], *TUMEN, *SOVIET_COAST[1:], (131.2, 44.8), (123.3, 44.8)],
    ),
    "Chongju": (HILLS, (125.1, 39.98), [*LOWER_YALU, _UNSAN, *SINUIJU_COAST[:0:-1]]),
    "Kanggye": (MOUNTAINS, (126.62, 40.8), [*MIDDLE_YALU, _RANGNIM, _HUICHON, _UNSAN]),
    "Hyesan": (MOUNTAINS, (128.35, 41.15), [*UPPER_YALU, _KILCHU, (129.2, 40.68), _PUJON, _RANGNIM]),
    "Chongjin": (MOUNTAINS, (129.3, 41.6), [*TUMEN, *NORTH_EAST_COAST[1:], _KILCHU]),
    "Chongchon": (HILLS, (126.08, 39.82), [_UNSAN, _HUICHON, _SUDONG, _YANGDOK, *CHONGCHON_COAST[::-1]]),
    "Chosin": (MOUNTAINS, (127.3, 40.5), [_HUICHON, _RANGNIM, _PUJON, _SUDONG]),
    "Hamhung": (HILLS, (127.3, 39.85), [_SUDONG, _PUJON, *EAST_COAST, _YANGDOK]),
    "Pyongyang": (LOWLAND, (125.9, 39.12), [*PYONGYANG_COAST, _KOKSAN, _YANGDOK]),
    "Wonsan": (HILLS, (127.5, 38.6), [_YANGDOK, *WONSAN_COAST, PARALLEL[1], _KOKSAN]),
    "Haeju": (LOWLAND, (125.9, 38.45), [*HAEJU_COAST, PARALLEL[1], _KOKSAN]),
    "Seoul": (LOWLAND, (127.6, 37.72), [*SOUTH_WEST_COAST, *SOUTH_EAST_COAST[::-1], PARALLEL[1]]),
}
"""By name: the lie of the land, where its pieces stand, and its corners."""
