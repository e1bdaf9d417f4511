"""Games with options, and the marks by which the coverage test knows what was tried in play."""

from tests.domain.games.pacific_storm.storm import Storm


def setting_up(names, **settings):
    return Storm(options=dict.fromkeys(names.split(), "on"), **settings)


def opening(names, **settings):
    return setting_up(names, **settings).opened()


def shot(table, firer, target, result="miss"):
    """The values of the ruling on one attack, made in the Op under way."""
    return table.play(f"fire {firer} at {target}\nroll 3\nresult {result}").rulings("shot")[-1].values


def question(table):
    return table.waiting.seat, table.waiting.rule
