from tests.domain.games.korean_war.campaign import Campaign

SITTING = "attacks 0 of 12 marched 0"


def test_the_totals_follow_a_correction_and_a_roll_made_with_the_old_one_stands():
    game = Campaign().phase(distant="distant 4 marched 0").play("check 0\nroll 8")
    game.correct("distant 4 marched 0", "distant 4 marched 3")
    assert (game.tally, game.points) == (0, (0, 0))
    assert "a modified roll of 6" in game.waiting.question
    assert game.sheet("Rolls made before a correction") == [
        ["Turn 1, action phase 2", "Chinese intervention", "'distant 4 marched 0'"]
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


def test_a_roll_that_stands_is_shown_with_what_it_would_now_make():
    game = Campaign().phase(attacks=SITTING).play("check 2\nroll 8\nresult none").phase(attacks=SITTING)
    game.play("correct 7 = attacks 9 of 12 marched 0")  # The phase of the roll, which ended after it.
    assert game.said("check-overtaken") == []
    game.play("correct 2 = attacks 6 of 12 marched 0\ncorrect 4 = check 5")
    assert [(one.values["roll"], one.values["now"]) for one in game.rulings("check-overtaken")] == [(6, 7), (6, 10)]
    assert game.sheet("Rolls for intervention")[0][1] == "8 - 2 = 6 (would now be 10)"


def test_marchers_left_out_of_the_share_are_pointed_out():
    game = Campaign().phase(attacks="attacks 5 of 10 marched 1", distant="distant 3 marched 1")
    assert game.rulings("marchers") == []
    game.play("correct 3 = distant 3 marched 2\ncorrect 2 = attacks 5 of 10 marched 2")
    assert [one.values for one in game.rulings("marchers")] == [{"attacks": 2, "distant": 3}]
    assert len(game.phase(distant="distant 1 marched 1").rulings("marchers")) == 2


def test_nothing_counts_that_came_after_the_corrected_end_of_the_game():
    game = Campaign(options={"turns": "1"}).play("intervene limited").to_turn(2, NK_cities="cities 1 worth 1")
    game.phase(distant="distant 5 marched 0").play("intervene full\nend\nclaim Pyongyang has fallen\nconcede")
    assert (game.ending, game.points) == (("UN", "military victory"), (1, 4))
    game.play("correct 1 = void")
    assert (game.ending, game.points) == (("NK", "substantial victory"), (1, 0))


def test_an_adopted_reading_rewrites_the_tally_at_once_and_lists_the_rolls_made_on_it():
    game = Campaign().play("check 0\nroll 8\nresult none").phase().play("check 0\nroll 8")
    game.play("adopt attack-share=literal")  # Of 12 DE, 3 did not attack.
    assert game.tally == -3
    assert game.sheet("Rolls made before a correction") == [
        ["Turn 1, action phase 2", "Chinese intervention", "a reading"]
    ]
    assert "a modified roll of 7" in game.waiting.question


def test_a_reading_adopted_after_the_end_can_reopen_the_game():
    game = Campaign(options={"phases": "1"}).play("intervene limited").finish()
    assert (game.ending, game.state.turn) == ((None, "draw"), "Turn 8")
    assert (game.play("adopt early-end=extend").ending, game.state.turn) == (None, "Turn 9")


def test_an_adopted_reading_has_the_phase_that_now_counts_declared():
    game = Campaign().phase(report="report invasion").play("adopt invasion-phase=counts")
    assert game.waiting.question.startswith("Turn 1, phase 1: how many")


def test_an_adopted_reading_rules_against_a_depot_that_it_forbids():
    game = Campaign().play("depot Seoul on city by road rail to production\ndepot Suwon on road by road to production")
    assert [one.values["place"] for one in game.play("adopt road-and-rail=single").rulings("depot-forbidden")] == [
        "Seoul"
    ]
