"""An order that was decided on before the log's last events."""


def late(table, who, order, seen):
    return table.post("/commands", who, json={"order": order, "expected": seen, "lenient": True})


def give(table, who, order):
    answer = table.order(order, who)
    assert answer.status_code == 200, answer.text


def test_joining_and_standing_orders_refuse_only_a_plain_order(table):
    seen = table.position
    table.join("SU")
    give(table, "SU", "standing hold")
    assert table.order(expected=seen).status_code == 409
    assert late(table, "NO", table.opening, seen).status_code == 200


def test_the_seats_own_order_from_another_device_stands_in_the_way(table):
    seen = table.position
    give(table, "NO", "attack 52 58")
    assert late(table, "NO", "end", seen).status_code == 409


def test_an_order_is_not_taken_for_a_question_that_its_seat_has_not_seen(table):
    seen = table.join().position
    while table.get("/orders").json["orders"]:
        table.play(lambda orders: orders[-1])
    assert late(table, "SU", table.get("/orders", "SU").json["orders"][0], seen).status_code == 409
    assert late(table, "SU", "standing hold", seen).status_code == 200


def test_the_other_seats_declarations_and_free_rolls_do_not_stand_in_the_way(new_table):
    table = new_table(game="korean-war", scenario=None)
    asked = table.get(who="spectator").json["waiting"]
    [other] = set(table.made["seats"]) - {asked}
    seen, answer = table.position, table.get("/orders", asked).json["orders"][0]
    give(table, other, "declare it is raining")
    give(table, other, "roll 2d6 for the weather")
    assert late(table, asked, "undo", seen).status_code == 409
    assert late(table, asked, answer, seen).status_code == 200


def test_a_rewind_stands_in_the_way(table):
    start = table.position
    give(table, "NO", "attack 52 58")
    give(table, "NO", f"propose rewind {start} because I slipped")
    seen = table.position
    give(table, "SU", "agree 1")
    assert late(table, "NO", "attack 52 58", seen).status_code == 409
