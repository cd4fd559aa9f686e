"""Finding a game, and reading its rules, by buttons."""

import pytest
from support.playing import choose, menu, pick, piles, text

from pocket52.host_sim.device import Device
from pocket52.host_sim.state import items
from pocket52.solitaire import catalog
from pocket52.solitaire.screens import preview
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import previews
from pocket52.tools.declarations.tuned import results
from pocket52.tools.players.fingers import point_at

PANELS = ["pygamer", "wio-terminal", "feather-oled"]
DIRECTIONS = {"up": 1, "down": 2, "left": 4, "right": 8}


def names(device):
    return [row[0].split("\t")[0].strip() for row in device.app.screen.rows]


def chosen(device):
    return names(device)[device.app.screen.chosen]


def test_a_blank_picker_opens_on_the_familiar_games():
    with Device() as device:
        device.press("a")
        known = names(device)[2:14]
        assert "All games" in text(device)
        assert known[0] == "Klondike Classic" and {"Freecell", "Tri Peaks", "Yukon"} <= set(known)
        assert "Not played yet" in text(device) and "% are won" in text(device)
        device.press("a")
        assert device.app.screen.game.variant.slug == "klondike-classic"


def test_recent_games_and_favourites_come_first_and_are_kept(tmp_path):
    with Device(data=tmp_path, game="usk") as device:
        menu(device, "Games")
        pick(device, "Yukon", "Russian")
        menu(device, "Games")
        choose(device, "All games")
        device.press("select:hold b wait:3000")
    with Device(data=tmp_path) as device:
        menu(device, "Games")
        first = min((n for _, family in solitaires.families() for n in family), key=str.lower)
        assert names(device)[2:5] == ["Russian", "Usk", first]
        device.press("down down select:hold")
        assert first not in names(device)[:6]


def test_siblings_are_folded_until_the_cursor_reaches_them():
    with Device() as device:
        choose(device, "Solitaire")
        point_at(device, "Removal")
        assert "Good Thirteen, Tri Peaks" in text(device)
        pick(device, "Fans")
        assert "Trefoil" not in names(device) and "Perseverance" in names(device)
        while chosen(device) != "La Belle Lucie":
            device.press("down")
        assert "Trefoil" in names(device) and "Perseverance" not in names(device)


def test_a_to_z_has_every_game_and_goes_by_letter():
    with Device() as device:
        device.press("a")
        choose(device, "All games")
        every = names(device)
        assert every == sorted(
            (n for _, each in solitaires.families() for n in each), key=str.lower
        )
        assert "Accordion" in every
        device.press("right down right")
        assert chosen(device) == next(name for name in every if name[0] == "C")
        device.press("left left left")
        assert chosen(device)[0] == every[-1][0]


def distances(screen):
    """How many presses each row of a picker's list is from where its cursor starts."""
    screen._update_preview = int
    label = lambda: screen.rows[screen.chosen][0]  # noqa: E731
    found = {label(): (0, screen._items, screen.chosen)}
    waiting = list(found.values())
    for far, rows, row in waiting:
        for key in DIRECTIONS.values():
            screen._items, screen.chosen = rows, row
            screen.press(key)
            if label() not in found:
                found[label()] = far + 1, screen._items, screen.chosen
                waiting.append(found[label()])
    return found


def test_any_game_is_about_a_dozen_presses_from_the_table():
    with Device(game="usk") as device:
        device.press("start right a")
        assert device.state()["text"][0] == "Solitaire"
        picker, costs = device.app.screen, {}
        for label, (far, _, row) in distances(picker).items():
            inside = {label: (-1,)}
            if label == "Choose for me":
                continue
            if "\x08" in label:
                picker.chosen = row
                picker.press(16)
                inside = distances(device.app.screen)
            for name, (further, *_) in inside.items():
                slug = catalog.slug(name.split("\t")[0].strip())
                costs[slug] = min(costs.get(slug, 99), 3 + far + 1 + further + 1)
        assert sorted(costs) == sorted(catalog.slugs())
        assert max(costs.values()) <= 13


@pytest.mark.parametrize("labels", [["Solitaire"], ["Settings"], ["Solitaire", "Klondike\t"]])
@pytest.mark.parametrize(("key", "way"), [("right", 1), ("left", -1)])
def test_paging_stops_at_the_end_of_a_list_before_it_goes_round(labels, key, way):
    with Device() as device:
        choose(device, *labels)
        screen = device.app.screen
        device.press("down")
        for _ in range(12):
            before, last = screen.chosen, len(screen.rows) - 1
            device.press(key)
            if before == (last if way > 0 else 0):
                assert screen.chosen == (0 if way > 0 else len(screen.rows) - 1)
                return
        pytest.fail("it never stopped at the end")


def test_the_picker_chooses_a_game_that_is_new_and_deals_it():
    with Device(game="klondike", deal=1) as device:
        device.press("b")
        menu(device, "Games")
        draws = iter(map(catalog.number, ["klondike", "spider", "gaps", "cruel"]))
        device.module("pocket52.solitaire.screens.picker").new_seed = lambda: next(draws)
        choose(device, "Choose for me")
        assert chosen(device) == "Gaps"  # Klondike is under way, and Spider is very hard.
        choose(device, "Something else", "Cruel")
        assert device.app.screen.game.variant.slug == "cruel"


@pytest.mark.parametrize(
    ("slug", "levels"),
    [("cruel", "Hard"), ("gaps", "Medium Hard"), ("black-hole", "Medium"), ("freecell", "Easy")],
)
def test_difficulty_is_what_a_player_meets(slug, levels):
    assert preview.difficulty(previews.rating(slug)).decode().split(":")[0] in levels.split()


def test_a_games_rules_are_read_without_giving_up_the_one_in_progress():
    with Device(game="klondike", deal=1) as device:
        device.press("b")
        played = piles(device)
        menu(device, "Games")
        while chosen(device) != "Freecell":
            device.press("down")
        device.press("select")
        assert device.state()["text"][0] == "Freecell" and "Win by" in text(device)
        device.press("b b")
        assert device.app.screen.rows[device.app.screen.chosen][0] == "Games"
        device.press("b")
        assert piles(device) == played and device.app.screen.game.depth == 1


def test_the_preview_has_the_players_results():
    with Device(game="klondike", deal=1) as device:
        device.press("b")
        menu(device, "New deal", "Yes")
        menu(device, "Games")
        assert "You won 0 of 1" in text(device)


@pytest.mark.parametrize("board", PANELS)
def test_every_preview_stays_on_the_screen(board):
    with Device(board) as device:
        device.press("a")
        choose(device, "All games")
        canvas = device.app.canvas
        for _ in catalog.slugs():
            for _, x, y, w, _, _ in items(canvas.scene):
                assert x >= 0 and x + w <= canvas.width + 1 and y < canvas.height, text(device)
            device.app.screen.press(DIRECTIONS["down"])
            device.app.draw()


def test_every_built_in_game_is_rated_and_described_in_full():
    games = solitaires.games()
    assert set(games) <= set(results.read(results.AMATEUR_WINS)), "run `make variant`"
    for number, slug in enumerate(games):
        about = catalog.preview(number)[0]
        assert games[slug].about and not about.endswith(b"..."), slug


def test_a_game_of_ones_own_has_a_description_and_no_rating(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("Mine\n\nAardvark\npiles=C2 F4 T8\ndeal=T: round\nbuild=down suit\n")
    solitaires.load_own(path)
    try:
        with Device() as device:
            device.press("a")
            choose(device, "All games")
            assert "Build in suit" in text(device) and "Not rated" in text(device)
    finally:
        solitaires.load_own(None)
