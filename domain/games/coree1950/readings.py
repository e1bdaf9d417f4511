"""The register of readings: how each unclear rule is taken, and why."""

from domain.game import Reading

READINGS = [
    Reading(
        "cadres",
        "2.1",
        "Is a cadre still a corps?",
        {"corps": "Yes, for zones of control and stacking."},
        "It stands in for the corps, and no other size is given.",
    ),
    Reading(
        "city-points",
        "3",
        "Do cities score once, or in every turn?",
        {"each-turn": "In every turn that they are held.", "once": "Only the first time."},
        "The rule's example counts them turn by turn.",
    ),
    Reading(
        "occupation",
        "3",
        'Does "occupies" need a unit in the zone? (Also 5.1.1.)',
        {"control": "No: control is enough.", "unit": "Yes: a combat unit must stand there."},
        'The rule\'s example says "controlled" for the same thing.',
    ),
    Reading(
        "loss-points",
        "3",
        "When are the points for losses and failed landings added?",
        {"adjustment": "In that turn's Adjustment Round; T0 has none, so its losses count in J1."},
        "That round is where the rule adds points up, and it keeps 9.5's point from counting twice.",
    ),
    Reading(
        "double-victory",
        "3",
        "Who wins if both sides hold all their objectives?",
        {"no-first": "NO."},
        "The rule gives NO's victory first.",
    ),
    Reading(
        "initiative-timing",
        "5.1.2",
        "When does a change of initiative take effect?",
        {
            "next-turn": "In the next Initiative Phase, where the turn's changes are summed.",
            "at-once": "As soon as its cause occurs.",
        },
        "The value follows the events of the turn before.",
    ),
    Reading(
        "obligatory-attacks",
        "5.1.2",
        "What if fewer attacks are legal than the initiative demands?",
        {
            "as-many-as-legal": "The phase may end once no zone can attack. Additional attacks and landings count, "
            "but are never demanded. The duty holds in T0 too, though T0's OPs are fixed."
        },
        "Otherwise the game could not go on.",
    ),
    Reading(
        "event-key",
        "5.2",
        'The key repeats "(Att)". What do the two figures mean?',
        {
            "attack-defence": "The first shifts attacks in which such a unit is engaged; the second, attacks against"
            " one."
        },
        "The rows themselves say Att and Def.",
    ),
    Reading(
        "winter-scope",
        "5.2.1",
        "Where does winter take a column off?",
        {"everywhere": "In both regions.", "north": "Only in the North Region."},
        "The summary table limits only the armour effect to the North.",
    ),
    Reading(
        "intervention-start",
        "5.3",
        "From when do MiGs fly, and event 2-3 fall on the Chinese?",
        {"entry": "From the turn in which NO brings China in, not from the successful roll."},
        "9.4 ties the variable air superiority to the entry.",
    ),
    Reading(
        "initiative-op",
        "5.4",
        "Does SU get an OP for the initiative at 2?",
        {"as-table": "No."},
        'The table gives none there; 5.4\'s "+1" only sums the table up.',
    ),
    Reading(
        "table-notes",
        "6.1",
        "What do footnotes 3, 4 and 5 of the table refer to?",
        {
            "in-order": 'The third, fourth and fifth notes. "RR" units have two flags. Choosing US-1Mar replaces a '
            'draw, so it waits until the FEC group is empty. July\'s "FEC" limits only what is drawn.'
        },
        "It matches their months, 6.1.1 and 10.1.2.",
    ),
    Reading(
        "first-point",
        "6.1",
        "Which point must go on a draw?",
        {"each-nation": "The first of each nation whose group has units that could arrive."},
        "The example spends NK's first point so.",
    ),
    Reading(
        "refit-range",
        "6.1",
        "How is a reduced unit's distance from a supply source measured?",
        {"as-a-line": "Like a line of communication: to a source that its side controls, and not through the enemy."},
        "A source supplies nobody otherwise (7.2).",
    ),
    Reading(
        "pusan-overstack",
        "6.1.1",
        "How long may Pusan stay overstacked?",
        {
            "until-moved": "The tactical phase cannot end while a surplus unit could leave. Any that remain are "
            "moved after combat, by 7.6."
        },
        "The excess is allowed only in the reinforcement phase.",
    ),
    Reading(
        "nk-105",
        "6.1.2",
        "Does NK-105, which is mechanised, count as armour that never returns?",
        {"never-returns": "Yes."},
        "10.3.2 puts the two types together.",
    ),
    Reading(
        "reorganisation",
        "6.2",
        "Which pairs reorganise, and is the spent unit gone for good?",
        {
            "same-nation": "Two of one nation; for the Chinese, a reduced corps with a cadre. The spent unit is "
            "eliminated like any other. Only the side whose phase is ending reorganises."
        },
        "The note singles cadres out, and 6.1 returns any eliminated unit.",
    ),
    Reading(
        "lone-hq",
        "7",
        "Is a lone HQ an enemy unit that bars a zone or cuts a line?",
        {
            "no": "No. A combat unit may enter, and the HQ is displaced. It bars only an enemy HQ, takes no zone, "
            "and does not set off the Chinese rolls of 5.1.1."
        },
        "Chapter 2 sets HQs apart from units, and an HQ has no strength to be attacked.",
    ),
    Reading(
        "zoc-stop",
        "7.1",
        'The sentence breaks off at "ne". What was the word?',
        {"neutralised": '"Neutralised": any enemy ZoC stops a move.'},
        "It is the only such word in the rule.",
    ),
    Reading(
        "self-cover",
        "7.1",
        "Does a division neutralise a ZoC for itself?",
        {
            "others-only": "No, only for the other units in its zone. After a retreat, 8.5 judges the cover once all"
            " have arrived."
        },
        "In the worked example US-7 tires on entering a zone alone.",
    ),
    Reading(
        "line-cut",
        "7.2",
        "Does an empty zone that the enemy controls cut a line?",
        {"units": "No: only an enemy combat unit does.", "control": "Yes."},
        "The rule speaks of a zone occupied by a unit.",
    ),
    Reading(
        "road-access",
        "7.2",
        "May an HQ whose own road is cut use a road in the next zone?",
        {
            "any-zone": "Yes, as an HQ off the roads may.",
            "roadless-only": "No: only a zone without any road has that right.",
        },
        "A cut road should leave an HQ no worse off than no road.",
    ),
    Reading(
        "borrowed-line",
        "7.2",
        "Which SK unit uses a US HQ, and which two NK units a Chinese one?",
        {"strongest": "The limit is for each HQ, and goes to the strongest units that have no line of their own."},
        "Isolation is judged at any moment, so it cannot wait for a player's choice.",
    ),
    Reading(
        "eighth-army",
        "7.2",
        "When does the 8th Army's fixed HQ go?",
        {"first-hq-ashore": "For good, when the first US HQ reaches the map."},
        "It stands in only until one has entered the game, and HQ X at sea supplies nobody.",
    ),
    Reading(
        "hq-refuge",
        "7.5",
        'How is an HQ\'s "closest zone" measured?',
        {
            "as-the-crow-flies": "In zones, whatever stands between; the owner settles a tie. A unit that only "
            "passes by displaces it once the move is over."
        },
        "Only 8.4.1 eliminates an HQ, so it must always have somewhere to go.",
    ),
    Reading(
        "surplus",
        "7.6",
        'How does a surplus unit withdraw "several times", and how long may a beachhead stay overstacked?',
        {
            "nearest-room": "Through full zones to the nearest with room, by 8.3's priorities. A beachhead is "
            "checked after its operational phase."
        },
        "It ends every chain of withdrawals, and lets landed units use the one-zone move of 9.5.",
    ),
    Reading(
        "one-attack",
        "8",
        "May a unit that advanced attack again from its new zone?",
        {"no": "Only after an overrun."},
        "The overrun's further attack is called exceptional.",
    ),
    Reading(
        "principal-tie",
        "8",
        "Which tied unit leads an attack whose order names none?",
        {"fittest": "The one of best quality, then unfatigued, then in supply, then first by name."},
        "It is what the owner would choose; 'lead' overrides it.",
    ),
    Reading(
        "retreated-defenders",
        "8",
        "What if a zone holds only units that retreated there in this phase?",
        {
            "no-defence": "They add no strength, so they are overrun and retreat again, with no loss or fatigue.",
            "defend-alone": "They defend it as usual.",
        },
        "The note bars them from the combat and leaves them only its retreats.",
    ),
    Reading(
        "lowest-ratio",
        "8.1",
        "The lowest ratio is illegible. What is it?",
        {"one-to-two": "1/2."},
        "It is the table's lowest heading.",
    ),
    Reading(
        "own-zone-support",
        "8.1 C",
        "Does the attacking zone give tactical support?",
        {"no": "No."},
        "The worked example gives none for it.",
    ),
    Reading(
        "reduced-armour",
        "8.1 C",
        "Does a reduced unit keep its armour bonus?",
        {"keeps": "Yes.", "loses": "No."},
        "Only fatigue and winter are said to remove it.",
    ),
    Reading(
        "armour-present",
        "8.1 C",
        "Must armour be engaged to support an attack?",
        {"present": "No: it is enough to be in the attacking zone.", "engaged": "Yes."},
        'The rule says "present", and 8.2 warns that the two words differ.',
    ),
    Reading(
        "armour-cap",
        "8.1 C",
        "Does NO's limit of one armour column hold in defence?",
        {"both-ways": "Yes."},
        "The limit is given for each combat.",
    ),
    Reading(
        "last-step",
        "8.2",
        "May a side hold when the loss would eliminate its principal unit?",
        {
            "retreat": "No, not even in the Pusan perimeter. A reduced Chinese corps may hold, as a cadre.",
            "perimeter-stands": "In the perimeter SU may hold after an RE, and then takes no loss.",
        },
        "8.2 forbids such a loss, and 9.6 lifts only the duty that comes from the initiative.",
    ),
    Reading(
        "second-attack",
        "8.7",
        "What bounds the additional attack?",
        {
            "one-more": "One follows a first attack, paid or free, never both. Any advance bars the paid one, which "
            "needs a principal unit in supply and takes no second OP. Units that sat out may join it."
        },
        "8.7 allows only one, and 8.1 C's terms hold for any OP.",
    ),
    Reading(
        "intrinsic-role",
        "9.1",
        "What do intrinsic units do besides defend?",
        {
            "defend-only": "They never attack and take no room. They bar their zone, cut lines, give tactical "
            "support and can be isolated. They stay behind after a CA. When one is the principal "
            "defender, its elimination is the loss, and the rest retreat."
        },
        "1.2 calls them a defence; the rest holds for any unit.",
    ),
    Reading(
        "airdrop",
        "9.2",
        "Who is a friendly unit, and what binds US-187 when it drops?",
        {
            "combat-units": "Any SU combat unit, with the two zones counted over the enemy. It is not fatigued, and "
            "may advance after combat."
        },
        "It comes by air and not through Pusan, and may fight that turn.",
    ),
    Reading(
        "north-zone",
        "9.3",
        "How far is the North Zone a zone?",
        {
            "sanctuary": "It has no ZoC, combat or stacking limit, and lies in neither region. All in it are in "
            "supply, and a retreat may always choose it. It gives no tactical support, and no road "
            "leaves it."
        },
        "It has no terrain value, and scenario 3 keeps rule 10's two divisions outside it.",
    ),
    Reading(
        "wave-draws",
        "9.4",
        "Does the note on eliminated units also cover the second wave's NK unit?",
        {"yes": "Yes. Such units come back reduced."},
        "The note follows all three waves, and 6.1 returns units reduced.",
    ),
    Reading(
        "entry-limits",
        "9.4",
        "Do the Chinese entry limits bind more than movement?",
        {"any-entry": "They bind retreats and advances too, but not attacks."},
        "The limit is on entering a zone.",
    ),
    Reading(
        "chromite-window",
        "9.5",
        "When may Operation Chromite be chosen?",
        {"from-s1": "In any turn from S1.", "september": "Only in September."},
        "9.5 says from S1; only the table's footnote says September.",
    ),
    Reading(
        "chromite-terms",
        "9.5",
        "What exactly does Chromite cost and give?",
        {
            "once": "Once a game, while an offensive landing is left, for all SK and US points. In that turn HQ X, "
            "US-1Mar and US-7 may embark at full strength."
        },
        "The operation is a landing, and the rule names one force for it.",
    ),
    Reading(
        "landing-combat",
        "9.5",
        "What of an ordinary combat holds for a landing?",
        {
            "as-normal": "All but the listed changes, with 1/2 as the lowest ratio. The armour column replaces the "
            "usual ones. A repulse costs the ships no loss, and each failed zone scores. The Marines' "
            "lighter penalty needs US-1Mar to make the assault, and a failure uses up one of the two "
            "landings."
        },
        "The combat is said to be normal apart from the list.",
    ),
    Reading(
        "landing-ec",
        "9.5",
        "What does EC do to a landing?",
        {"fails": "It fails, like EN and CA.", "no-point": "The ships turn back, but NO scores nothing."},
        "EC is the table's own word for failure.",
    ),
    Reading(
        "hq-x-supply",
        "9.5",
        "Whom does HQ X supply beyond 7.2's nations?",
        {"seaborne": "Any unit in its range that came by sea."},
        "The sentence is about the units that landed.",
    ),
    Reading(
        "chromite-inland",
        "9.5",
        "May Chromite take one of its three pieces from an inland zone?",
        {"any-zone": "Yes.", "coast-only": "No: if it is on the map, it must be on the coast."},
        "The rule adds them to the coastal units without a condition.",
    ),
    Reading(
        "sea-moves",
        "9.5",
        "When does a defensive landing come ashore, and what does embarking cost?",
        {
            "at-once": "At once, so it may attack that turn. Embarking is the unit's tactical move, and is free even"
            " from an enemy ZoC."
        },
        "It cannot fail, and the rule sets no other price.",
    ),
    Reading(
        "perimeter",
        "9.6",
        'Which zones lie inside the perimeter "90-82-85"?',
        {"naktong": "Those in perimeter.csv: 86, 87, 88, 89, 94, 95 and 96 in the bundled data."},
        "Scenario 2 sets NK units up in 85, so the printed line cannot hold on this map.",
    ),
    Reading(
        "garrisons",
        "10",
        "How are the divisions that must stay in a region kept there?",
        {
            "orders-only": "A move, advance, embarkation or reorganisation that lowers the count below the minimum "
            "is illegal. Losses and retreats break no rule."
        },
        "A player can answer only for what he chooses.",
    ),
    Reading(
        "stay-engaged",
        "10.2.3",
        'What is it to "leave enemy ZoC"?',
        {"any-zoc": "A combat unit in one may move or advance only straight into another."},
        "The constraint keeps the army in contact, and does not forbid infiltration.",
    ),
    Reading("turn-03", "10.3", 'Which turn is "03"?', {"october-3": "O3."}, "Turns are a month's letter and a digit."),
    Reading(
        "scenario-3-line",
        "10.3",
        "Which zones lie north of the line 19-23-17-8-11?",
        {"listed": "1 to 7, 9, 10 and 12 to 16."},
        "It fits the set-up on this map.",
    ),
]
