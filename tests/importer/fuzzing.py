"""Fuzz `import`: any file must give a roster that saves and loads again, or an InputError."""

import csv
import io
import json
import random
import tempfile
from pathlib import Path

import tfg_sim as tfg
from tests.english.fuzzing import random_text

NAMES = ["Emberling", "Flabébé", "Nidoran♀", "Farfetch'd", "Mime Jr.", "Type: Null", "A/B", "=1+1"]
ATTACKS = ["Ember", "Fire Spin", "Round", "Miss", "then", "Hit, and run", "a;b", "[x]", "ko"]
ODD = [
    None, True, "", " ", "-", -4, 0, 1.5, 1e308, 10**40, "1e99", "4/0", "NaN", "★★", "50x", "x2",
    "40+", "+", "\ud800", "\x00", "\x1b[2J", "٣", "²", "&#0;", "x" * 3000, [], {}, [[]], {"a": {}},
    ["Fire", None], "#REF!", "none", "# note", "'=1", "Total",
]  # fmt: skip
WRAPPERS = ["%s", "%s", "module.exports = %s;", "// list\nexport default %s", "const a = %s;"]
SPLICES = [b'"', b"'", b"\\", b",", b"[", b"}", b"/*", b"//", b"\xff", b"\n", b":", b"[" * 5000]


def text(rng: random.Random) -> str:
    return random_text(rng)[:150] if rng.random() < 0.3 else ""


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
            "desc": text(rng),
        }
        moves.append(spoilt(rng, move))
    own = {"mon": rng.choice(NAMES), "mp": "2", "types": ["Fire"], "rarity": "C", "species": ""}
    return spoilt(rng, own | {"ability": text(rng), "moves": moves})


def community_list(rng: random.Random) -> bytes:
    figures = [figure(rng) for _ in range(rng.randint(1, 3))]
    document = rng.choice([figures, dict(enumerate(figures)), {"figures": figures}])
    return (rng.choice(WRAPPERS) % json.dumps(document)).encode()


def community_sheet(rng: random.Random) -> bytes:
    """A row for each figure, or for each segment."""
    wide, rows = rng.random() < 0.5, []
    for own in (figure(rng) for _ in range(rng.randint(1, 3))):
        moves = own.pop("moves", None)
        moves = moves if isinstance(moves, list) else []
        moves = [move for move in moves if isinstance(move, dict)]
        numbered = {f"{k} {n}": v for n, move in enumerate(moves, 1) for k, v in move.items()}
        rows += [own | numbered] if wide else [own | move for move in moves]
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return sheet.getvalue().encode("utf-8", "replace")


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
    kind = rng.choices([measured_sheet, community_sheet, community_list], [15, 30, 55])[0]
    data, measured = kind(rng), kind is measured_sheet
    name = "figures.csv" if kind is community_sheet else "figures"
    for _ in range(rng.choice([0, 0, 0, 0, 1, 3])):
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.choice([b"", *SPLICES]) + data[at + rng.choice([0, 1, 9]) :]
    with tempfile.TemporaryDirectory() as folder:
        source, saved = Path(folder, name), Path(folder, "imported.csv")
        source.write_bytes(data)
        try:
            result = tfg.import_roster(source, measured=measured)
        except tfg.InputError:
            return False
        json.dumps(result.to_json(), allow_nan=False)
        tfg.save_roster(result.roster, saved)
        assert tfg.load_roster(saved) == result.roster, data
    return True
