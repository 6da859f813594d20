"""A made-up game with so few teams that all can be listed, and its metagame solved exactly."""

from itertools import combinations, combinations_with_replacement

import numpy as np

import tfg_sim as tfg
from tests.known_teams import chance, play_known_teams, renamed
from tfg_sim.analysis.metagame import nash_mixture


class KnownMetagame:
    """Each figure has a strength and an edge over each other one, drawn at random.

    A team holds at most two copies. The sizes are about those of the starter roster's best figures.
    """

    def __init__(self, figures, team_size, seed, edge=0.02):
        rng, plain = np.random.default_rng(seed), tfg.load_roster()["Eevee"]
        self.roster = tfg.Roster([renamed(plain, f"F{n}") for n in range(figures)])
        self.rules = tfg.Rules(team_size=team_size, copy_limit=2, cards=0)
        strengths = rng.normal(0, 0.03, figures) / team_size
        self.counters = {
            (f"F{a}", f"F{b}"): strengths[a] - strengths[b] + rng.normal(0, edge)
            for a, b in combinations(range(figures), 2)
        }
        edges = np.zeros((figures, figures))
        edges[np.triu_indices(figures, 1)] = list(self.counters.values())
        picks = combinations_with_replacement(range(figures), team_size)
        held = np.array([np.bincount(pick, minlength=figures) for pick in picks])
        self.held = held[held.max(axis=1) <= 2]
        self.teams = [
            tfg.Team([self.roster[f"F{n}"] for n in np.repeat(range(figures), row)], ())
            for row in self.held
        ]
        self.scores = chance(self.held @ (edges - edges.T) @ self.held.T)

    def play(self, monkeypatch):
        return play_known_teams(monkeypatch, self.counters)

    def usage(self, most=1):
        """How often each figure is brought; or, with `most=2`, its mean copies in a team."""
        shares = nash_mixture(self.scores) @ np.minimum(self.held, most)
        return {f"F{n}": round(float(share), 9) for n, share in enumerate(shares)}

    def against(self, found):
        """Every team's true score against a result's mixture."""
        weights = {team: team.weight for team in found.teams.values()}
        scores = self.scores @ [weights.get(team, 0) for team in self.teams]
        return dict(zip(self.teams, scores.tolist(), strict=True))
