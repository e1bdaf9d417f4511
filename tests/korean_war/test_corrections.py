from tests.korean_war.campaign import Campaign

SITTING = "attacks 0 of 12 marched 0"


def test_the_totals_follow_a_correction_and_a_roll_made_with_the_old_one_stands():
    game = Campaign().phase(distant="distant 4 marched 0").play("check 0\nroll 8")
    game.correct("distant 4 marched 0", "distant 4 marched 3")
    assert (game.tally, game.points) == (0, (0, 0))
    assert "a modified roll of 6" in game.waiting.question
    assert game.sheet("Rolls made before a correction") == [
        ["Turn 1, action phase 2", "Chinese intervention", "fact 3"]
    ]
    assert game.play("result none\ncheck 0\nroll 8").sheet("Rolls for intervention")[1][1] == "8 - 1 = 7"


def test_an_invasion_moved_earlier_strikes_out_the_phases_after_it():
    game = Campaign().to_turn(3, attacks=SITTING)
    assert game.play("correct 4 = report invasion").tally == -3


def test_an_invasion_taken_back_has_the_missing_phases_declared_in_order():
    game = Campaign().phase(report="report both").phase().play("check 0\nroll 5\nresult none")
    game.correct("report both", "report neither")
    asked = []
    while game.due != "end":
        asked.append((game.waiting.question[:15], game.due))
        game.play({"report": "report neither", "attacks": SITTING, "distant": "distant 0 marched 0"}[game.due])
    assert asked == [
        *(("Turn 1, phase 1", verb) for verb in ("attacks", "distant")),
        *(("Turn 1, phase 2", verb) for verb in ("report", "attacks", "distant")),
    ]
    assert (game.tally, game.state.turn, len(game.sheet("Rolls made before a correction"))) == (-6, "Turn 2", 1)


def test_a_question_that_is_already_due_is_not_asked_twice():
    game = Campaign().phase().to("cities").play("correct 4 = report invasion\ncorrect 4 = report neither")
    assert len(game.to_turn(2).state.declared("attacks")) == len(game.state.declared("cities")) == 2


def test_a_correction_after_the_end_changes_the_victor():
    game = Campaign(options={"turns": "1"}).finish(NK_cities="cities 1 worth 5", UN_cities="cities 2 worth 4")
    assert game.correct("cities 2 worth 4", "cities 2 worth 5").ending == ("UN", "marginal victory")


def test_a_corrected_intervention_reopens_the_game_or_cuts_it_short():
    game = Campaign(options={"turns": "1"}).play("check 0\nroll 9\nresult none").finish(NK_cities="cities 1 worth 1")
    game.correct("result none", "result limited")
    assert (game.ending, game.state.turn) == (None, "Turn 2")
    game.to_turn(3, UN_cities="cities 4 worth 9").correct("result limited", "result none")
    assert (game.ending, game.points) == (("NK", "substantial victory"), (1, 0))


def test_a_claim_that_is_struck_out_lets_play_go_on():
    game = Campaign().play("claim Pusan has fallen\nconcede\ncorrect 1 = void")
    assert (game.ending, game.due, game.state.action_phase) == (None, "end", 1)


def test_each_line_of_both_ledgers_names_its_phase_and_leads_to_its_fact():
    game = Campaign().phase().phase(attacks=SITTING, NK_cities="cities 2 worth 7")
    game.play("correct 3 = distant 3 marched 0")
    sheets = {sheet.title: sheet.rows for sheet in game.match.scene().sheets}
    assert [(row.cells[0], row.cells[-1], row.anchor) for row in sheets["Intervention tally"]] == [
        ("Turn 1, phase 1", "-1", "fact-3"),
        ("Turn 1, phase 2", "-3", "fact-5"),
        ("Always", "-1", ""),
        ("Total", "-5", ""),
    ]
    assert [(row.cells[0], *row.cells[2:], row.anchor) for row in sheets["Political points"]] == [
        ("Turn 1, phase 1", "", "+2", "fact-3"),
        ("Turn 1, end", "+2", "", "fact-7"),
        ("Total", "2", "2", ""),
    ]
