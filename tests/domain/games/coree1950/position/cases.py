"""Two disputes, worked by hand from the rulebook and the bundled data."""

HWACHON = """
turn O1
phase SU combat
air S2
54: NK-27
59: US-2, UN-8/CW
63: US-HQ-IX
"""
"""18 against 6 is column 10. Quality +2, air +1, armour +1, terrain -2 and an isolated defender +1 make it 13."""

TAEGU = """
turn A2
phase NO combat
initiative 4
air S1
op NO 1
Songju: NK-4 14-4, NK-105 10-4, NK-12arm, NK-HQ-I
Taegu: US-1Cav fatigued, US-70/1Cav, SK-1 reduced
Pusan: US-HQ-I, SK-HQ-I
"""
"""26 against 23 is column 4. Initiative +1, OP +2, armour +1 and -1, terrain -1 and the perimeter -1 make it 5."""

ON_HWACHON, ON_TAEGU = "SU attack 59 54\n", "NO attack Songju Taegu op\n"
