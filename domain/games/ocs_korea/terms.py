"""The seats, and the pieces of the Intervention Force. We lack the counters, so its armies are only numbered."""

COM, UN = "COM", "UN"
SEATS = (COM, UN)
IN_BOX, HOERYONG_TOWN = "Intervention-Box", "Hoeryong"
PINNED_MARK = "pinned"

ARMIES = {f"HQ-{army}": tuple(f"Inf-{army}{letter}" for letter in "abc") for army in range(1, 6)}
"""The HQs that Limited can bring out, each with its three divisions."""
MAIN_BODY = "Main-Body"
"""Whatever else the players' own copy puts in the box."""
FORCE = (*(piece for hq, divisions in ARMIES.items() for piece in (hq, *divisions)), MAIN_BODY)
