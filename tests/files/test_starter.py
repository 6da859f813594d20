import tfg_sim as tfg
from tfg_sim.files.text import builtin_file
from tfg_sim.game.terms import Colour


def test_starter_roster_is_fully_modelled_and_covers_every_mp_rarity_and_colour(roster):
    assert len(roster) == 48
    assert not [figure.name for figure in roster if figure.unmodelled]
    assert {figure.mp for figure in roster} == {1, 2, 3}
    assert {figure.rarity for figure in roster} == {"C", "UC", "R", "EX"}
    assert {s.colour for figure in roster for s in figure.wheel.segments} == set(Colour)


def test_every_starter_attack_does_something(roster):
    for figure in roster:
        for segment in figure.wheel.segments:
            assert (segment.attack == "Miss") == (segment.colour == Colour.MISS)
            if segment.colour not in (Colour.MISS, Colour.BLUE):
                assert segment.damage or segment.effect, figure.name


def test_eight_built_in_teams_are_legal_and_none_is_all_slow(teams):
    assert len(teams) == 8
    for team in teams.values():
        team.check(tfg.Rules())
        assert sum(figure.mp > 1 for figure in team.figures) >= 3


def test_three_on_three_has_three_figures_and_no_cards():
    assert tfg.load_rules(builtin_file("three-on-three.toml")) == tfg.Rules(team_size=3, cards=0)
