"""What it does to a random legal team's members when one of them is a given figure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import factorial

import numpy as np

from tfg_sim.analysis.regression import Floats
from tfg_sim.game.figure import Figure
from tfg_sim.game.rules import Rules
from tfg_sim.game.team import limited_species

_Kind = tuple[int, int]  # of a species: its figures in the roster, and the most in a team


def replacement_matrix(figures: Sequence[Figure], rules: Rules) -> Floats:
    """`[f, g]`: how many more of `g` a field team holds, on average, when `f` takes one place.

    Without a copy limit, that is one more `f` and an equal share less of everything. With one, `f`
    also crowds out its own species: under a limit of 1, a tenth of its worth in a roster of 55.
    """
    species = list(map(limited_species, figures))
    sizes = Counter(species)
    kind_of = {
        name: (size, rules.team_size if name is None else rules.copy_limit)
        for name, size in sizes.items()
    }
    census = Counter(kind_of.values())
    kinds = list(census)
    plain = _mean_copies(census, rules.team_size, len(figures))
    own, others = np.zeros(len(kinds)), np.zeros((len(kinds), len(kinds)))
    for place, (size, most) in enumerate(kinds):
        rest = census - Counter([(size, most)]) + Counter([(size, most - 1)])
        beside = _mean_copies(rest, rules.team_size - 1, len(figures))
        own[place] = beside[size, most - 1] - plain[size, most]
        others[place] = [beside.get(kind, 0.0) - plain[kind] for kind in kinds]
    number = {name: place for place, name in enumerate(sizes)}
    family = np.array([number[name] for name in species])
    kind = np.array([kinds.index(kind_of[name]) for name in species])
    matrix: Floats = np.where(family[:, None] == family, own[kind], others[np.ix_(kind, kind)])
    matrix[np.diag_indices_from(matrix)] += 1
    return matrix


def mean_copies(figures: Sequence[Figure], rules: Rules, guests: Sequence[Figure] = ()) -> Floats:
    """How many of each figure a field team holds, on average, beside these guests."""
    species, seated = list(map(limited_species, figures)), Counter(map(limited_species, guests))
    kind_of = {
        name: (size, rules.team_size if name is None else rules.copy_limit - seated[name])
        for name, size in Counter(species).items()
    }
    places = max(rules.team_size - len(guests), 0)
    copies = _mean_copies(Counter(kind_of.values()), places, len(figures))
    return np.array([copies[kind_of[name]] for name in species])


def _mean_copies(census: Counter[_Kind], places: int, figures: int) -> dict[_Kind, float]:
    """The mean copies of one figure of each kind in a legal draw, by generating functions."""

    def terms(kind: _Kind) -> Floats:
        size, most = kind
        return np.array(
            [(size / figures) ** n / factorial(n) * (n <= most) for n in range(places + 1)]
        )

    def product(species: Counter[_Kind], start: Floats) -> float:
        for kind, count in species.items():
            factor = terms(kind)
            while count:  # by squaring, since a kind may have thousands of species
                if count % 2:
                    start = np.convolve(start, factor)[: places + 1]
                factor, count = np.convolve(factor, factor)[: places + 1], count // 2
        return float(start[places])

    copies = np.arange(places + 1)
    legal = product(census, (copies == 0).astype(float))
    return {
        kind: product(census - Counter([kind]), copies * terms(kind)) / legal / kind[0]
        if legal
        else 0.0
        for kind in census
    }
