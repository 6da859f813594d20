from dataclasses import replace

import pytest

import tfg_sim as tfg

SIX = '["Pikachu", "Pikachu", "Golem", "Doduo", "Zubat", "Lugia"]'
CLEAN = f'[teams.Mine]\nfigures = {SIX}\ncards = ["X Attack", "Switch"]\n'
NAMES = ["Doduo", "Golem", "Lugia", "Pikachu", "Pikachu", "Zubat"]


def members(team):
    return [figure.name for figure in team.figures], team.cards


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("teams.", ""),
        CLEAN.replace("[teams.Mine]", '[[teams]]\nname = "Mine"'),
        CLEAN.replace("figures", "Figures").replace("Golem", " GOLEM").replace("X A", "x a"),
        CLEAN.replace('["', "[“").replace('", "', "”, “").replace('"]', "”]"),
        CLEAN.replace(SIX, '"2x Pikachu, Golem, Doduo, Zubat, Lugia"'),
        f"```toml\n{CLEAN}```\n",
    ],
)
def test_teams_file_as_people_type_it_reads_like_the_clean_one(text, saved):
    teams = tfg.load_teams(saved(text, "teams.toml"))
    assert members(teams["Mine"]) == (NAMES, ("Switch", "X Attack"))


def test_a_team_name_needs_no_quotes_for_its_accents(saved):
    text = CLEAN.replace("Mine", "Équipe à moi").encode("cp1252")
    assert tfg.find_team("equipe a moi", saved(text, "teams.toml")).name == "Équipe à moi"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace("Golem", "Golum"),
            "team Mine: There is no figure or card 'Golum'. Did you mean Golem?",
        ),
        (CLEAN.replace("Switch", "Swich"), "Did you mean Switch?"),
        (CLEAN.replace("cards", "cardz"), "Did you mean cards?"),
        (CLEAN.replace("Golem", "Pikachu").replace("Doduo", "Pikachu"), "too many Pikachu"),
        (CLEAN.replace('"Golem", ', ""), "has 5 figures"),
        (CLEAN.replace("Switch", "Switch x3"), "has 4 cards"),
        (CLEAN.replace("Mine", "Field"), "taken by the random team"),
        (CLEAN + CLEAN.replace("Mine", "MINE"), "Two teams are named"),
        (CLEAN.replace('"Golem"', "Golem"), "line 2"),
        ("turn_limit = 5", "is in no team"),
        ("", "no teams"),
    ],
)
def test_bad_teams_file_is_refused_with_its_cause(text, message, saved):
    with pytest.raises(tfg.InputError, match=r"teams\.toml") as refused:
        tfg.load_teams(saved(text, "teams.toml"))
    assert message in str(refused.value)


def test_team_is_a_name_a_list_or_the_field(saved, roster, teams):
    path = saved(CLEAN.replace("Mine", "Rush"), "teams.toml")
    assert tfg.find_team("rush") == teams["Rush"]
    assert members(tfg.find_team("Rush", path))[0] == NAMES
    assert tfg.find_team("Wall", path) == teams["Wall"]
    assert tfg.find_team("FIELD") == tfg.Field(roster)
    assert members(tfg.find_team(",".join(NAMES))) == (NAMES, None)
    assert members(tfg.find_team(", ".join(["switch", *NAMES]))) == (NAMES, ("Switch",))
    with pytest.raises(tfg.InputError, match="Did you mean Rush"):
        tfg.find_team("Rusk")


def test_listed_name_may_hold_a_comma_or_look_like_a_count(roster):
    odd = [replace(roster["Golem"], name=name) for name in ("Golem, Alolan", "Golem x2")]
    team = tfg.find_team(
        "Golem, Alolan,Golem x2,Golem",
        roster=roster.with_figures(*odd),
        rules=tfg.Rules(team_size=3),
    )
    assert members(team)[0] == ["Golem", "Golem x2", "Golem, Alolan"]


def test_built_in_teams_take_their_figures_from_any_roster_that_has_them(teams):
    roster = tfg.edit(tfg.Roster(tuple(set(teams["Rush"].figures))), "Doduo.mp=1")
    assert roster["Doduo"] in tfg.find_team("Rush", roster=roster).figures
    with pytest.warns(UserWarning, match="left out: Wall"):
        assert list(tfg.load_teams(roster=roster)) == ["Rush"]
    with pytest.raises(tfg.InputError, match=r"Built-in team Wall.*give your own in a teams file"):
        tfg.find_team("Wall", roster=roster)


def test_saved_teams_load_again_with_no_cards_apart_from_the_default_cards(teams, tmp_path):
    figures = teams["Rush"].figures
    mine = {**teams, 'A "b".é': tfg.Team(figures), "Bare": tfg.Team(figures, ())}
    tfg.save_teams(mine, tmp_path / "teams.toml")
    assert tfg.load_teams(tmp_path / "teams.toml") == mine


def test_teams_files_add_up_and_a_name_in_two_must_mean_one_team(saved):
    mine, same = saved(CLEAN, "mine.toml"), saved(CLEAN, "same.toml")
    yours = saved(CLEAN.replace("Mine", "Yours"), "yours.toml")
    assert list(tfg.load_teams([mine, yours, same])) == ["Mine", "Yours"]
    for name in ("Mine", "Yours", "Rush"):
        assert tfg.find_team(name, [mine, yours]).name == name
    other = saved('[teams.mine]\nfigures = ["3x Golem", "3x Zubat"]', "other.toml")
    with pytest.raises(tfg.InputError, match=r"other.toml: Team mine is also in .*mine.toml"):
        tfg.find_team("Mine", [mine, other])


def test_roster_and_path_mixed_up_get_the_right_call(roster):
    with pytest.raises(tfg.InputError, match="roster=roster"):
        tfg.load_teams(roster)
    with pytest.raises(tfg.InputError, match="load_roster"):
        tfg.load_teams(roster="roster.csv")
