"""A small game in which NK-27 fights out of supply.

Three roads from its HQ are blocked, and US-7 steps on to the last at position 3. The attack (7), the roll (8) and
the combat (9) follow. 17 against 6 starts on column 8; quality +2, air +1, armour +1, terrain -2 and isolation +1 make
it column 11. The table gives RE there on a 2 or a 3, and on column 10 it gives EN on a 2 and RE on a 3.
"""

from workers.importers.detect import read_source

OPENING = """Game: coree1950
Title: <script>alert(1)</script>
Dice: declared

[position]
turn O1
phase SU tactical
initiative 3
air S2
op SU 2
43: NK-HQ-II
54: NK-27
31: US-7
36: US-24
47: US-25
65: SK-2
59: US-2, UN-8/CW reduced
63: US-HQ-IX

[play]
"""
CUT, ATTACK, COMBAT = 3, 7, 9


def record(die=2):
    return f"{OPENING}SU move US-7 32\nSU end\nSU attack 59 54\nroll {die}\n"


def log_of(text):
    return read_source(text.encode()).whole().entries
