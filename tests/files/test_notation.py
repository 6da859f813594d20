import random
import re
import shlex
import subprocess
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tfg_sim as tfg
from tests.generators import random_figures, random_position, random_rules, random_team
from tests.scenario import figure
from tfg_sim.game.markers import MARKERS
from tfg_sim.game.names import name_key

SMALL = tfg.Rules(team_size=3)
LINE = (
    "Eevee@12[poisoned, wait], Golem@3[defend 100, moved from 2], Zubat; Full Heal, X Attack / "
    "Doduo@center2, Lugia@13[wait, charge -20], Pikachu@center1; Switch[used] / top 21"
)


def read(line, roster=None, rules=SMALL):
    return tfg.Position.from_notation(line, roster, rules)


def test_a_line_gives_every_part_of_a_position():
    position = read(LINE)
    eevee, golem, zubat, doduo, lugia, _ = position.pieces
    assert (eevee.spot, eevee.condition, eevee.waits_now) == (12, tfg.Condition.POISONED, True)
    assert (golem.defend, zubat.zone, doduo.zone) == (100, tfg.Zone.BENCH, tfg.Zone.CENTER)
    assert (lugia.seat, lugia.waits_next, lugia.charge) == (1, True, -20)
    assert [card.name for card in position.cards[0]] == ["Full Heal", "X Attack"]
    assert (position.centers, position.turn, position.seat) == (((), (5, 3)), 21, 0)
    assert (position.moved, position.left) == ((1, None), (2, None))
    assert [card.name for card in position.used_cards[1]] == ["Switch"]
    assert position.notation == LINE


def test_a_marker_is_typed_by_its_name_and_must_come_from_the_game():
    hexer = figure("purple: mark foe Hex (mp -1, damage -20) for 2 turns", name="Hexer")
    roster, rules = [hexer, figure(name="Plain")], tfg.Rules(team_size=1)
    position = read("Hexer@8 / Plain@9[mark hex until 12] / top 11", roster, rules)
    ((mark,),) = [piece.marks for piece in position.pieces[1:]]
    assert (mark.step.name, mark.until) == ("Hex", 12)
    assert read(position.notation, roster, rules) == position
    for line, said in [
        ("Hexer@8 / Plain@9[mark Hex] / top 11", "Add its turn"),
        ("Hexer@8 / Plain@9[mark Hex until 9] / top 11", "must end within"),
        ("Plain@8 / Plain@9[mark Hex until 12] / top 11", "No figure in this game"),
    ]:
        with pytest.raises(tfg.InputError, match=said):
            read(line, roster, rules)


def test_a_line_may_be_typed_loosely():
    typed = """'zubat @ bench,GOLEM@3 [Defend 100,moved 2], eevee@12[waiting,Poisoned];
        x attack,full heal/pikachu@centre, doduo@center, lugia@13[charge -20, wait];
        switch [Used]/Top, turn 21'"""
    assert read(typed) == read(LINE)


def test_copies_may_be_counted_and_the_turn_left_out(teams):
    opening = read("3x Zubat; 2 X Attack / 2 Golem, Eevee / top")
    assert (opening.turn, len(opening.pieces), len(opening.cards[0])) == (1, 6, 2)
    assert read("3x Zubat / 2 Golem, Eevee@13 / bottom").turn == 11


def positions_of_random_games():
    drawn = random_figures(random.Random(0), 140)  # which takes longer than the games
    for seed in range(60):
        rng = random.Random(seed)
        figures, rules = rng.sample(drawn, 14), random_rules(rng)
        first, second = (random_team(rng, figures, rules) for _ in range(2))
        start = random_position(rng, first, second, rules)
        yield figures, rules, start
        match = (
            tfg.Match.from_position(start, rules) if seed % 2 else tfg.Match(first, second, rules)
        )
        for _ in range(150):
            if match.outcome:
                break
            match.apply(rng.choice(match.legal_actions() or [a for a, _ in match.chances()]))
            if match.at_turn_start or match.outcome:
                yield figures, rules, match.position


def test_every_position_of_random_games_reads_back_whole():
    seen = set()
    for figures, rules, position in positions_of_random_games():
        assert read(position.notation, figures, rules) == position
        seen |= {m for m in MARKERS for p in position.pieces if m.on(p)}
    assert seen == set(MARKERS)


def alone(name):
    """A position whose figures and card all have this name."""
    named, card = figure(name=name), replace(tfg.Rules().deck[0], name=name)
    rules = tfg.Rules(team_size=1, deck=(card,))
    pieces = tfg.Piece(named, 0), tfg.Piece(named, 1, tfg.Zone.FIELD, 8)
    return tfg.Position(rules.board, pieces, ((card,), ())), [named], rules


AWKWARD = [
    "Farfetch'd",
    "-Mr. Mime",
    '"$(x)" `y` \\ !!',
    "a/b;c,d@1[e]",
    "2x Mew",
    "100%41",
    "皮卡丘",
]


@given(st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=20).filter(name_key))
def test_any_name_survives(name):
    position, roster, rules = alone(name)
    assert read(position.notation, roster, rules) == position


@pytest.mark.parametrize("quote", "'\"")
def test_a_line_pastes_into_a_shell_within_quotes(quote):
    lines = [alone(name)[0].notation for name in AWKWARD] + [LINE]
    command = "printf '%s\\n' " + " ".join(quote + line + quote for line in lines)
    ran = subprocess.run(["sh", "-c", command], capture_output=True, encoding="utf-8", check=True)
    assert ran.stdout.splitlines() == lines == shlex.split(command)[2:]
    assert not any(line.startswith("-") or "!" in line for line in lines)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Golem@3", "Golem@12", "Top: Golem: It shares spot 12 with Eevee"),
        ("Golem@3", "Golem@28", "no spot 28: they run from 0 to 27"),
        ("Golem@3", "Golem@goal", "'goal' is no place"),
        ("Golem@3", "Golum@3", "Did you mean Golem?"),
        ("Golem@3", "Golem 3", "Write Golem@3."),
        (", Zubat", "", "Top: It has 2 figures; a team has 3"),
        ("Zubat;", "Zubat,", "Full Heal is a card. Put a semicolon"),
        ("Zubat", "Zubat[poisoned]", "on the bench cannot be marked poisoned"),
        ("Zubat", "Zubat[slow]", "on the bench cannot be marked slow"),
        ("poisoned", "poisoned, asleep", "a condition twice"),
        ("poisoned", "poisond", "Did you mean poisoned?"),
        ("from 2", "from 28", "no spot 28"),
        ("Zubat", "Zubat[moved]", "Only one figure can have moved"),
        ("poisoned", "disabled Surf", "It has no attack 'Surf'"),
        ("poisoned", "mark Curse", "not one marker that the roster's figures give"),
        ("defend 100", "defend", "defend needs a whole number"),
        ("defend 100", "defend -1", "defend is 0 to 9,999"),
        ("defend 100", "waits-until 500", "Wait must end within 99 turns"),
        ("from 2]", "from 2", "brackets do not pair up"),
        ("X Attack", "3x X Attack", "It has 4 cards; the rules allow 3"),
        ("X Attack", "X Atack", "Did you mean X Attack?"),
        ("Lugia@13[wait, charge -20]", "Lugia@center", "3 figures in the Pokémon Center"),
        ("top 21", "top 301", "no turn 301"),
        ("top 21", "21", "does not say whose turn it is"),
        (" / top 21", "", "three parts"),
        ("Zubat", "Zubat" * 30_000, "at most 100,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_an_impossible_position_is_refused_with_its_cause(old, new, said):
    with pytest.raises(tfg.InputError, match=re.escape(said)):
        read(LINE.replace(old, new))


def test_too_many_copies_are_refused():
    with pytest.raises(tfg.InputError, match="Bottom: It has too many Golem"):
        read("Zubat, Eevee, Lugia / 3 Golem / top", rules=replace(SMALL, copy_limit=2))


def test_a_mangled_line_is_refused_or_can_be_played():
    rng, tokens, played = random.Random(0), re.findall(r"\w+|.", LINE), 0
    strays = [*tokens, "%", "%ff", "%ed%a0%80", "\0", "\ud800", "٣", "²", "9" * 5000, "out", "0x"]
    strays += [", mark ", ", disabled ", ", spent", " until 3"]
    for _ in range(2500):
        mangled = tokens.copy()
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(mangled))
            mangled[place : place + rng.randrange(3)] = rng.sample(strays, rng.randrange(2))
        with suppress(tfg.InputError):
            position = read("".join(mangled))
            assert read(position.notation) == position
            match = tfg.Match.from_position(position, SMALL)
            assert match.outcome or match.legal_actions()
            played += 1
    assert played > 100
