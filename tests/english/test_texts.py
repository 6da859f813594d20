"""Printed texts, in our own wording, and what they must and must not be read as."""

# ruff: noqa: E501

from fractions import Fraction

import pytest

from tfg_sim.english.grammar import GRAMMAR, Choice, Grammar, Slot
from tfg_sim.english.texts import read_attack, read_power
from tfg_sim.english.words import Lexicon
from tfg_sim.game.figure import Segment
from tfg_sim.game.terms import Colour


def lexicon():
    return Lexicon(["Emberling", "Mr. Mist", "Flabébé"], ["Twin Spin", "Chorus", "Lure"])


def attack(text, mark="", colour=Colour.WHITE):
    segment = Segment("Twin Spin", colour, Fraction(24), 30 if colour == Colour.WHITE else 0)
    effect, change = read_attack(text, segment, mark, lexicon())
    return f"{effect}{change or ''}"


def table(lines):
    return [tuple(part.strip() for part in line.split("=>")) for line in lines.strip().split("\n")]


ATTACKS = table("""
The foe gets burnt! => inflict foe burned
THE OPPOSING POKEMON IS NOW PARALYSED => inflict foe paralyzed
Your opponent is either frozen, burned or put to sleep. => inflict foe frozen/burned/asleep
The target is badly poisoned. It receives Wait 4. => inflict foe noxious then wait foe 4
The foe is pushed back three spaces, then falls asleep => push foe 3 then inflict foe asleep
Every adjacent Pokémon is benched. => bench neighbours
Each opposing Fire-type Pokémon within 3 spaces faints => ko [enemy, type Fire, within 3]
Knock out one sleeping Pokémon next to the foe => ko one [other, asleep, beside foe]
Every other Pokémon on the board gets an MP-1 marker => slow field
All of your Pokémon are cured of any special conditions => cure [own]
Each adjacent Pokémon spins. Any that land on blue are knocked out => ko neighbours on blue
The foe spins, and if it lands on White, it is knocked out => ko foe on white/gold
When this Pokémon faints, the foe is confused and waits => if fallen: inflict foe confused then wait foe
If this Pokémon knocks out the foe, this Pokémon retreats 2 spaces => if won: retreat 2
If the foe faints, so is this Pokémon => if won: ko self
If the spin ends in a draw, the foe is benched => if tied: bench foe
The foe is frozen if it spins a Purple Attack => if foe purple: inflict foe frozen
If the foe is a Water type, it is poisoned => if foe is [type Water]: inflict foe poisoned
If this figure is attacking and you have a Flabebe on the field, the foe waits => if attacking and with [own, species Flabébé]: wait foe
The Pokémon knocked out by this attack is removed from the game => if won: remove foe
This Pokémon leaps over the foe, landing 2 or 3 spaces beyond it => jump 2-3
This Pokémon may move back up to 3 spaces => retreat 0-3
This Pokémon swaps places with one of your Water Pokémon on the bench => swap one [own, type Water, on bench]
The foe is thrown two spaces behind this Pokémon => throw 2
The foe and the Pokémon directly behind it are pushed back a space => push [behind foe] 1 then push foe 1
This Pokémon deals 30 more damage in its next battle => charge self +30
Your opponent takes the next turn => yield
This Pokémon can't faint if the foe's attack deals less than 70 damage => endure 69
This Pokémon can't faint if the foe's attack deals at most 70 damage => endure 70
This Pokémon can't faint if the foe's attack deals over 70 damage => endure 71+
Keep spinning until something else comes up; damage is multiplied by the number of times it lands => repeat
Spin until a different attack lands. That attack deals double damage => boost x2
Spin once more. If Twin Spin comes up again, it does x3 damage => repeat once +60
This attack does 10 more damage per poisoned enemy Pokémon => damage +10 for Twin Spin per [enemy, poisoned]
This attack deals x3 damage if this Pokémon has a status condition => damage +60 for Twin Spin when afflicted
Damage is multiplied by the number of your Pokémon that know Twin Spin => damage +30 for Twin Spin per [own, other, knows Twin Spin]
The oponent becoems poissoned => inflict foe poisoned
The foe is burned. This Pokémon may attack again => inflict foe burned; unmodelled
""")

POWERS = table("""
None =>
Thick Hide - This Pokémon is immune to burns and confusion => immune burned/confused
Alert: This figure can't fall asleep and can't gain Wait => immune asleep/wait
This Pokémon can't be moved by the attacks of other Pokémon, except Lure => immune push
When attacking, this Pokémon does 40 extra damage => damage +40 when attacking
This Pokémon deals +10 damage while next to a Mr. Mist => damage +10 beside Mr. Mist
This Pokémon deals +10 damage for every allied Emberling => damage +10 per Emberling
This Pokémon's Chorus is boosted by 30 per Pokémon on your bench => damage +30 for Chorus per [own, on bench]
While this Pokémon is at an entry point, its White Attacks count as Gold => gold at entry
Adjacent enemy Pokémon do 30 less damage => neighbouring foes -30
Your Grass or Bug-type Pokémon have MP+1. This doesn't stack => [own, type Bug/Grass] mp +1
Fire Pokémon that fight this Pokémon are burned => after battle: if foe is [type Fire]: inflict foe burned
If attacked, this Pokémon may retreat 1 space instead of battling => when attacked: may retreat 1
If the foe spins Blue, you may make it respin once per battle => respin foe on blue
This Pokémon may pass through frozen Pokémon => pass-through [frozen]
Friendly Pokémon may fly over this Pokémon => passable [own]
This Pokémon starts the game with Wait 5. The copy limit doesn't apply to it => start wait 5; no-limit
This Pokémon recovers from paralysis at the beginning of your turn => recovers paralyzed
When this Pokémon faints, it leaves the game => one-life
This Pokémon's spin is shifted 3 segments clockwise => shift 3
If this Pokémon has evolved, it grows wings =>
""")


@pytest.mark.parametrize(("text", "reading"), ATTACKS)
def test_attack_text_is_read_by_its_meaning(text, reading):
    assert attack(text) == reading


@pytest.mark.parametrize(("text", "reading"), POWERS)
def test_power_text_is_read_by_its_meaning(text, reading):
    assert str(read_power(text, lexicon())) == reading


@pytest.mark.parametrize(
    "text",
    [
        "The foe is poisoned on Tuesdays",
        "The foe is poisoned. This works only once a game",
        "The foe is not poisoned",
        "The foe may be poisoned",
        "The foe is poisoned and burned",
        "The foe is poisoned or gains Wait",
        "The foe is buried",
        "The foe is poisoned 毒",
        "The opponent's Pokémon are poisoned",
        "Knock out any Pokémon within 2 spaces",
        "The adjacent Pokémon is burned",
        "A random Pokémon is knocked out",
        "One adjacent Pokémon is poisoned and gains Wait",
        "This Pokémon pushes the foe back 1 space. It receives Wait",
        "If this Pokémon faints, the foe is burned. The foe also gains Wait",
        "If this Pokémon faints, the foe is burned; the foe gains Wait",
        "If this Pokémon knocks out the foe, gains Wait",
        "The foe is burned if at an entry point",
        "The foe jumps over the foe",
        "The foe is pushed back 1-2 spaces",
        "The foe is pushed back 40 spaces",
        "All Pokémon on your bench are poisoned",
        "This Pokémon may move 2 spaces away",
        "Spin until Chorus doesn't land. Damage is multiplied by the number of spins",
        "Damage is multiplied by the number of Fire Pokémon",
        "This attack deals +10 damage for each Plate",
        "The foe is burned. " * 40,
    ],
)
def test_attack_text_that_is_not_wholly_understood_is_unmodelled(text):
    assert attack(text) == "unmodelled"


@pytest.mark.parametrize(
    "text",
    [
        "Levitate",
        "The Pokémon deals +20 damage",
        "This Pokémon can't be frozen. Nor can its friends",
        "This Pokémon can't be frozen while it is at an entry point",
        "When Attacked - This Pokémon deals +20 damage",
        "This Pokémon gets 20 less damage",
        "If the foe is poisoned, its damage is reduced by 20",
        "Your Fire Pokémon deal +20 damage when at an entry point",
        "Adjacent Pokémon deal +20 damage. This doesn't stack",
        "This Pokémon may pass through non-Flying Pokémon",
        "If attacked, this Pokémon may fall asleep",
        "While this Pokémon is on the field, it has MP+1",
    ],
)
def test_power_text_that_is_not_wholly_understood_is_unmodelled(text):
    assert str(read_power(text, lexicon())) == "unmodelled"


def test_immunity_with_an_exception_that_is_played_is_unmodelled():
    words = lexicon()
    words.moving = {"lure"}
    assert read_power("This Pokémon can't be moved by other Pokémon except Lure", words).unmodelled


def test_purple_cannot_depend_on_a_knock_out_by_damage():
    assert attack("If the foe faints, this Pokémon waits", colour=Colour.PURPLE) == "unmodelled"


def test_mark_after_the_damage_is_never_dropped():
    assert attack("", "x") == "repeat"
    assert attack("", "+") == "unmodelled"
    assert attack("The foe is burned", "x") == "unmodelled"


def test_text_with_two_meanings_has_none():
    grammar = Grammar()
    grammar.means("text", "river", "[a] bank")
    grammar.means("text", "money", "a bank")
    assert grammar.meaning("text", ["bank"], {}) == "river"
    assert grammar.meaning("text", ["a", "bank"], {}) is None


def test_every_phrase_that_a_pattern_names_exists():
    def phrases(part):
        if isinstance(part, Choice):
            return {name for option in part.options for item in option for name in phrases(item)}
        return {part.phrase} if isinstance(part, Slot) else set()

    named = {name for rules in GRAMMAR.rules.values() for r in rules for name in phrases(r.pattern)}
    from_words = "number signed factor span type species attack this_attack idle_attack anything"
    assert named - GRAMMAR.rules.keys() == set(from_words.split())
