"""Fuzz `import`: any file must give a roster that saves and loads again, or an InputError."""

import json
import random
import tempfile
from pathlib import Path

import tfg_sim as tfg
from tfg_sim.english import texts  # noqa: F401  (fills the grammar)
from tfg_sim.english.grammar import GRAMMAR, Choice, Slot

NAMES = ["Emberling", "Flabébé", "Nidoran♀", "Farfetch'd", "Mime Jr.", "Type: Null", "A/B", "=1+1"]
ATTACKS = ["Ember", "Fire Spin", "Round", "Miss", "then", "Hit, and run", "a;b", "[x]", "ko"]
ODD = [
    None, True, "", " ", "-", -4, 0, 1.5, 1e308, 10**40, "1e99", "4/0", "NaN", "★★", "50x", "x2",
    "40+", "+", "\ud800", "\x00", "\x1b[2J", "٣", "²", "&#0;", "x" * 3000, [], {}, [[]], {"a": {}},
    ["Fire", None], "#REF!", "none", "# note", "'=1", "Total",
]  # fmt: skip
LEAVES = {
    "number": ["0", "one", "2", "3", "20", "9999"],
    "signed": ["+20", "-1", "+1", "+0", "-9999"],
    "factor": ["x2", "x0", "x1", "x99"],
    "span": ["1-2", "3-1", "0-9"],
    "type": ["Fire", "Water"],
    "species": [*NAMES, "Stranger"],
    "attack": ATTACKS,
    "this_attack": ["Ember"],
    "idle_attack": ["Lure"],
    "anything": ["it gains wings"],
}
WRAPPERS = ["%s", "%s", "module.exports = %s;", "// list\nexport default %s", "const a = %s;"]
SPLICES = [b'"', b"'", b"\\", b",", b"[", b"}", b"/*", b"//", b"\xff", b"\n", b":", b"[" * 5000]


def spoken(rng: random.Random, part: str | Slot | Choice, depth: int = 0) -> str:
    """Random words that fit the grammar, since random letters would never get past it."""
    if isinstance(part, str):
        return part
    if isinstance(part, Choice):
        option = min(part.options, key=len) if depth > 6 else rng.choice(part.options)
        return " ".join(filter(None, (spoken(rng, item, depth) for item in option)))
    if part.phrase in LEAVES:
        return rng.choice(LEAVES[part.phrase])
    rules = GRAMMAR.rules[part.phrase]
    return spoken(rng, rng.choice(rules).pattern, depth + 1) if depth < 12 else ""


def text(rng: random.Random, phrase: str) -> str:
    words = spoken(rng, Slot(phrase, phrase)).split() if rng.random() < 0.6 else []
    if words and rng.random() < 0.2:
        words[rng.randrange(len(words))] = rng.choice(sorted(GRAMMAR.vocabulary))
    return " ".join(words)


def spoilt(rng: random.Random, fields: dict[str, object]) -> dict[str, object]:
    if rng.random() < 0.06:
        fields[rng.choice(list(fields))] = rng.choice(ODD)
    if rng.random() < 0.02:
        del fields[rng.choice(list(fields))]
    return fields


def arcs(rng: random.Random) -> list[int]:
    cuts = sorted(rng.sample(range(4, 96, 4), rng.randrange(5)))
    return [end - start for start, end in zip([0, *cuts], [*cuts, 96], strict=True)]


def figure(rng: random.Random) -> dict[str, object]:
    moves = []
    for arc in arcs(rng) * rng.choice([1, 1, 1, 2]):
        colour = rng.choice(["White", "White", "Gold", "Purple", "Blue", "Red"])
        powers = {"Purple": ["☆", 2], "Blue": [0], "Red": [0]}.get(colour, [0, 30, "30x", "40+"])
        move = {
            "name": rng.choice(["Ember", rng.choice(ATTACKS)]),
            rng.choice(["size", "wheelsize"]): arc,
            "colour": colour,
            "power": rng.choice(powers),
            "desc": text(rng, "attack_text"),
        }
        moves.append(spoilt(rng, move))
    own = {"mon": rng.choice(NAMES), "mp": "2", "types": ["Fire"], "rarity": "C", "species": ""}
    return spoilt(rng, own | {"ability": text(rng, "power_text"), "moves": moves})


def community_list(rng: random.Random) -> bytes:
    figures = [figure(rng) for _ in range(rng.randint(1, 3))]
    document = rng.choice([figures, dict(enumerate(figures)), {"figures": figures}])
    return (rng.choice(WRAPPERS) % json.dumps(document)).encode()


def measured_sheet(rng: random.Random) -> bytes:
    unit, mark = rng.choice([(360, ""), (360, "°"), (100, "%"), (100, ""), (96, ""), (1, "")])
    rows = ["figure,mp,attack,colour,arc,damage"]
    for name in rng.sample(NAMES, 2):
        for arc in arcs(rng):
            size = f"{(arc + rng.gauss(0, 0.7)) * unit / 96:.3g}{mark}"
            rows.append(f"{name},2,Hit,white,{rng.choice(ODD) if rng.random() < 0.03 else size},10")
    return "\n".join(rows).encode("utf-8", "replace")


def fuzz_import(rng: random.Random) -> bool:
    """Try one random file, and say whether it was accepted. Anything raised is a fault."""
    measured = rng.random() < 0.15
    data = measured_sheet(rng) if measured else community_list(rng)
    for _ in range(rng.choice([0, 0, 0, 0, 1, 3])):
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.choice([b"", *SPLICES]) + data[at + rng.choice([0, 1, 9]) :]
    with tempfile.TemporaryDirectory() as folder:
        source, saved = Path(folder, "figures"), Path(folder, "imported.csv")
        source.write_bytes(data)
        try:
            result = tfg.import_roster(source, measured=measured)
        except tfg.InputError:
            return False
        json.dumps(result.to_json(), allow_nan=False)
        tfg.save_roster(result.roster, saved)
        assert tfg.load_roster(saved) == result.roster, data
    return True
