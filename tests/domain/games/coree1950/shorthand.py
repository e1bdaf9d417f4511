"""Shorter ways to type the parts of a record."""


def position(turn, phase, *lines):
    return "\n".join([f"turn {turn}", f"phase {phase}", *lines])


def orders(*lines):
    return "\n".join(lines)


def two_dice(total):
    return f"roll {total // 2} {total - total // 2}"
