"""Games whose true answers are known, since no engine played them."""

from dataclasses import replace

import numpy as np

from tests.odds.wheels import figure
from tfg_sim.game.power import Trait
from tfg_sim.game.terms import Ending
from tfg_sim.runs.games import Games

PLAIN = figure("Hit white 48 50", "Miss miss 48")


def figures(count, **changes):
    """In order of name."""
    return [replace(PLAIN, **{"name": f"F{n:04}", "species": ""} | changes) for n in range(count)]


def draw_teams(members, rules, count, random):
    names = [n if Trait.NO_LIMIT in f.power.traits else f.species for n, f in enumerate(members)]
    species = np.unique(list(map(str, names)), return_inverse=True)[1]
    free = np.array([Trait.NO_LIMIT in f.power.traits for f in members])
    teams = np.zeros((0, rules.team_size), np.int16)
    while len(teams) < count:
        drawn = random.integers(len(members), size=(count, rules.team_size), dtype=np.int16)
        copies = (species[drawn][:, :, None] == species[drawn][:, None, :]).sum(axis=2)
        teams = np.vstack([teams, drawn[((copies <= rules.copy_limit) | free[drawn]).all(axis=1)]])
    return np.sort(teams[:count])


def games(members, rules, pairs, seed=0, strength=None, edge=None):
    """A wins each game with chance 1/2, plus `strength(figures, cards)` of its own team less that
    of B's, plus `edge(A's figures, B's figures)`."""
    random = np.random.default_rng(seed)
    teams = draw_teams(members, rules, 2 * pairs, random).reshape(pairs, 2, -1)
    cards = random.integers(len(rules.deck), size=(pairs, 2, rules.cards), dtype=np.int8)
    chance = np.full(pairs, 0.5)
    if strength:
        chance += strength(teams[:, 0], cards[:, 0]) - strength(teams[:, 1], cards[:, 1])
    if edge:
        chance += edge(teams[:, 0], teams[:, 1])
    teams, cards, chance = (np.repeat(column, 2, axis=0) for column in (teams, cards, chance))
    count, spots = 2 * pairs, len(rules.board.spots)
    return Games(
        pair=np.arange(count) // 2,
        starter=(np.arange(count) % 2).astype(np.int8),
        winner=(random.random(count) >= chance).astype(np.int8),
        ending=np.full(count, Ending.GOAL, np.int8),
        turns=np.full(count, 30, np.int16),
        figures=teams,
        cards=cards,
        cards_used=np.zeros_like(cards),
        **{name: np.zeros_like(teams) for name in ("battles", "dealt", "taken", "surrounds")},
        scorer=np.zeros(count, np.int8),
        deficit=np.zeros((count, 2), np.int8),
        visits=np.zeros((count, spots), np.int16),
        falls=np.zeros((count, spots), np.int16),
        luck=np.zeros(count),
    )


def additive(figure_worth, card_worth=(0,) * 8):
    figure_worth, card_worth = np.array(figure_worth), np.array(card_worth)
    return lambda teams, cards: figure_worth[teams].sum(axis=1) + card_worth[cards].sum(axis=1)
