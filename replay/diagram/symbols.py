"""What is printed in the middle of a counter 100 units square, as SVG paths."""

_CROSS, _TRACK = "M25 31L75 58M25 58L75 31", "M41 37h18a7.5 7.5 0 0 1 0 15h-18a7.5 7.5 0 0 1 0-15z"

BOXED = {
    "infantry": _CROSS,
    "armour": _TRACK,
    "mechanised": _CROSS + _TRACK,
    "marines": _CROSS + "M39 54q3.7-5 7.3 0t7.3 0t7.3 0",
    "paras": _CROSS + "M40 56q5-8 10 0q5-8 10 0",
    "cavalry": "M25 58L75 31",
    "artillery": "M47 44.5a3 3 0 1 0 6 0a3 3 0 1 0-6 0M49 44.5h2",
    "engineers": "M36 51V39h28v12M50 39v12",
    "hq": "M35 38v13m0-6.5h10m0-6.5v13M58 38a6 6.5 0 1 0 .1 0M60 47l6 6",
    "amphibious": "M29 45q3.5-12 7 0t7 0t7 0t7 0t7 0t7 0",
    "air-defence": "M25 58q25-28 50 0",
    "special-forces": "M46 38q-10-1-10 3t5 3.5t5 3.5t-10 3M54 52V38h11m-11 7h8",
    "supply": "M25 50h50",
}
"""Strokes inside a NATO box, which runs from (25, 31) to (75, 58)."""

SILHOUETTES = {
    "carrier": "M12 44h44v-8h4v-6h3v6h5v8h20l-9 13H20z",
    "ship": "M12 48h16v-4h8v-6h7v-9h3v9h6v3h5v-5h6v8h8v4h17l-7 10H19z",
    "submarine": "M12 43l7 5q8-3 31-3v-9h3v-6h2v6h6v9q27 0 27 6t-27 6H45q-18 0-26-3l-7 4z",
    "transport": "M13 47h5V33h10v14h4v-8h14v8h3v-8h14v8h3v-5h10v5h11l-7 11H18z",
    "landing-craft": "M17 44h4v-8h10v8h39l12-9l3 3l-12 19H20z",
    "aircraft": "M50 28l4 12l20 11v4l-20-3v3l7 4v2H39v-2l7-4v-3l-20 3v-4l20-11z",
    "bomber": "M50 28q3 2 3 9l33 9v4l-33-4v9l9 3v3H38v-3l9-3v-9l-33 4v-4l33-9q0-7 3-9z",
    "helicopter": "M28 31h56v3H58v4q15 1 15 11q0 5-9 5v2h9v3H44v-3h7v-2l-9-7l-25-2l-3-10h4l4 6h22l10-3v-4H28z",
    "drone": "M50 32l34 19l-7 6l-11-7l-8 7l-8-6l-8 6l-8-7l-11 7l-7-6z",
    "missile": "M16 34h7l9 7h38q10 0 16 4q-6 4-16 4H32l-9 7h-7l4-11z",
    "satellite": "M16 37h21v6h5V34h16v9h5v-6h21v16H63v-6h-5v9H42v-9h-5v6H16z",
    "fort": "M26 58V32h10v7h9v-7h10v7h9v-7h10v26H56V48H44v10z",
    "depot": "M28 58V42l22-12l22 12v16H57V46H43v12z",
    "flag": "M36 30h34l-8 9l8 9H40v12h-4z",
    "marker": "M50 30l17 15l-17 15l-17-15z",
}
"""Filled shapes, with no box."""
