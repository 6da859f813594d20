import numpy as np
import pytest

from tests.analysis import made_up
from tfg_sim.analysis.duels import Duels
from tfg_sim.analysis.values import ValueModel
from tfg_sim.analysis.why import WhyTally
from tfg_sim.game.rules import Rules
from tfg_sim.studies.duel.duel import duel

RULES = Rules()
TWENTY = made_up.figures(20)
DUELS = Duels.of(TWENTY, RULES)


def reasons(games):
    tally = WhyTally(TWENTY, RULES)
    model = ValueModel(TWENTY, RULES, on_settle=tally.pairings.add)
    tally.add(games)
    model.add(games)
    model.regression.settle()
    return list(tally.why(DUELS).values())


def holds(teams, *places):
    return np.all([(teams == place).any(axis=1) for place in places], axis=0)


def test_a_rate_is_over_the_games_that_the_figure_played():
    games = made_up.games(TWENTY, RULES, 300)
    games.dealt[games.figures == 0] = 2
    games.taken[games.figures == 0] = 1
    played = int((games.figures == 0).any(axis=(1, 2)).sum())
    first, second = reasons(games)[:2]
    assert played < len(games) * 0.6
    assert (first.dealt.value, first.taken.value, second.dealt.value) == (2, 1, 0)
    assert first.dealt.games == played


def test_a_guest_changes_nobodys_duel_odds(roster):
    field = list(roster[:5])
    alone, beside = Duels.of(field, RULES), Duels.of([*field, roster["Palkia"]], RULES, foes=5)
    assert beside.margin[:5] == pytest.approx(alone.margin)
    assert beside.worst_foe[:5] == alone.worst_foe


def test_a_goal_counts_for_the_winners_figure_that_took_it():
    games = made_up.games(TWENTY, RULES, 300)
    games.scorer[:] = np.where(np.arange(600) % 3, 2, -1)
    scorers = [games.figures[n, games.winner[n], 2] for n in range(600) if n % 3]
    assert reasons(games)[7].goals.value == scorers.count(7) / (games.figures == 7).sum()


def test_a_planted_partner_and_counter_are_found():
    def edge(a, b):
        together = holds(a, 3, 11).astype(float) - holds(b, 3, 11)
        beaten = (holds(a, 5) & holds(b, 14)).astype(float) - (holds(b, 5) & holds(a, 14))
        return 0.2 * together - 0.2 * beaten

    why = reasons(made_up.games(TWENTY, RULES, 12_000, edge=edge))
    assert [(p.name, p.clear) for p in (why[3].partners[0], why[11].partners[0])] == [
        ("F0011", True),
        ("F0003", True),
    ]
    counter = why[5].counters[0]
    assert (counter.name, counter.clear, counter.effect.value < 0) == ("F0014", True, True)
    assert not any(pairing.clear for pairing in why[14].counters if pairing.name == "F0005")


def test_picking_the_best_of_many_does_not_flatter_partners():
    strength = made_up.additive(np.linspace(-0.04, 0.04, 20))
    runs = [reasons(made_up.games(TWENTY, RULES, 2_000, seed, strength)) for seed in range(8)]
    picked = [pairing for run in runs for why in run for pairing in why.partners]
    assert len(picked) > 400
    assert abs(np.mean([pairing.effect.value for pairing in picked])) < 0.01
    assert np.mean([pairing.effect.covers(0) for pairing in picked]) > 0.92
    assert not any(pairing.clear for pairing in picked)


def test_duel_odds_are_those_of_duel(roster):
    a, b = roster["Charizard"], roster["Caterpie"]
    duels, attack, defence = Duels.of([a, b], RULES), duel(a, b), duel(b, a)
    assert duels.knocks_out[0] == pytest.approx(float(attack.knocked_out.b))
    assert duels.falls[0] == pytest.approx(float(attack.knocked_out.a))
    assert duels.falls_defending[1] == pytest.approx(float(attack.knocked_out.b))
    assert duels.falls_defending[0] == pytest.approx(float(defence.knocked_out.b))
    assert duels.worst_margin[1] < 0 < duels.worst_margin[0]
