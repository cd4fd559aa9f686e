"""Files of one's own games, as people save them."""

import re
from pathlib import Path

import pytest

from pocket52.host_sim.device import Device
from pocket52.host_sim.on_micropython import run_on_micropython
from pocket52.solitaire import catalog
from pocket52.tools import names
from pocket52.tools.common.errors import UserError
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.language import reading
from pocket52.tools.players import solving

MANUAL = (Path(__file__).parents[2] / "docs/using/adding-a-variant.md").read_text()
GOLF = re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def install(tmp_path):
    def install(data):
        (tmp_path / "mine.txt").write_bytes(data if isinstance(data, bytes) else data.encode())
        return solitaires.load_own(tmp_path / "mine.txt")

    yield install
    solitaires.load_own(None)


def test_the_manuals_example_is_played_everywhere(install):
    assert "golf" not in catalog.slugs()
    assert install(GOLF) == ["golf", "golf-relaxed"] == catalog.slugs()[-2:]
    assert catalog.page(catalog.number("golf"))[0].startswith(b"Win by clearing the columns")
    answers = solving.solve_all("golf-relaxed", range(1, 9), 10_000)
    assert "won" in [answer["result"] for answer in answers]
    real = run_on_micropython("pygamer", "golf", 7, "b a a b")
    with Device(game="golf", deal=7) as device:
        device.press("b a a b")
        assert device.state()["piles"] == real.state["piles"]
    solitaires.load_own(None)
    with pytest.raises(KeyError):
        catalog.variant("golf")


@pytest.mark.parametrize(
    "saved",
    [
        GOLF.encode("utf-8-sig"),
        GOLF.encode("utf-16"),
        GOLF.replace("\n", "\r\n"),
        GOLF.replace("\n", "\r"),
        GOLF.replace("\n", " \t\n  ").replace("=", " = ").replace(": ", ":"),
        GOLF.replace("\n\n", "\n").replace("+ ", "+").strip(),
        "\n\n" + GOLF.replace("\n", "\n\n# Bj\xf6rn's\n"),
        GOLF.replace(" ", "\xa0"),
        ("# Bj\xf6rn's\n" + GOLF).encode("cp1252"),
        re.sub(r"(?m)^\w+=", lambda key: key[0].upper(), GOLF),
        re.sub(r"(?m)^(stock|foundations|win|empty)=.*", lambda line: line[0].title(), GOLF),
    ],
)
def test_however_it_was_saved(install, saved):
    expected = [catalog.variant(slug).parts for slug in install(GOLF)]
    assert [catalog.variant(slug).parts for slug in install(saved)] == expected


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (GOLF.split("\n", 1)[1], "expected the family's name"),
        (GOLF.replace("\nGolf\n", "\nFree-cell\n"), "Free-cell: name: Freecell is built in"),
        (GOLF.replace("\nGolf\n", "\nCassino\n"), "Cassino: name: that is built in"),
        (GOLF.replace("Golf Relaxed", "GOLF"), "GOLF: name: Golf is on line 3"),
        (GOLF.replace("\nGolf\n", "\n+ Golf\n"), "a sibling needs a game before it"),
        (GOLF.replace("win=", "win "), "Golf: win layout: expected key=value"),
        (GOLF.replace("win=", "win=home\nwin="), "Golf: win: it is given twice"),
        (GOLF + "statistics=poker", "statistics: there is no game poker"),
        (GOLF + "".join(f"+ Golf {n}\n" for n in range(40)), "at most 40 games"),
        (GOLF + " " * solitaires.MOST_BYTES, "at most 32,768 bytes"),
        ((GOLF + "about=M\xe9m\xe9").encode("cp1252"), r"line \d+: this is not UTF-8"),
        (b"PK\3\4\0\0", "not plain text"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_bad_file_is_refused_and_changes_nothing(install, saved, message):
    before = catalog.slugs()
    with pytest.raises(UserError, match=message):
        install(saved)
    assert catalog.slugs() == before


@pytest.mark.parametrize("saved", ["", "\r\n", "\ufeff", " \n\n"])
def test_an_empty_file_has_no_games(install, saved):
    install(GOLF)
    assert install(saved) == []
    assert "golf-relaxed" not in catalog.slugs()


@pytest.mark.parametrize(
    ("about", "shown"),
    [
        ("Mémé’s “best” – 7♠", 'Meme\'s "best" - 7♠'),
        ("Straße, Øl, Œuf… Łódź", "Strasse, Ol, Oeuf... Lodz"),
        ("Cafe\u0301 ♥\ufe0f ♢ ½\a", "Cafe ♥ ♦ 1/2"),
        ("~50% {x} #1 a=b \\n", "~50% {x} #1 a=b \\n"),
    ],
)
def test_own_words_get_the_nearest_letters(install, command, tmp_path, about, shown):
    install(f"{GOLF}about={about}\nwikipedia={about}")
    in_font = shown.translate(str.maketrans("♣♦♥♠", "\1\2\3\4"))
    assert catalog.preview(catalog.number("golf-relaxed"))[0].decode().split() == in_font.split()
    assert catalog.page(catalog.number("golf-relaxed"))[-1].decode().endswith(in_font)
    assert command("games", "--long", "--games", tmp_path / "mine.txt").endswith(f"  {about}\n")


def test_a_name_may_have_accents(install):
    text = GOLF.replace("\nGolf\n", "\nBjørn’s Égalité\n")
    assert install(text)[0] == names.resolve("bjørn's égalité") == "bjorns-egalite"
    assert catalog.variant("bjorns-egalite").name == "Bjorn's Egalite"


def test_the_manual_explains_every_key():
    assert [key for key in reading.KEYS if f"| `{key}` |" not in MANUAL] == []


def test_a_control_character_is_shown_in_the_complaint(command, tmp_path):
    (tmp_path / "mine.txt").write_text(GOLF.replace("win=", "\x1b[32mwin="))
    said = command("games", "--games", tmp_path / "mine.txt", fails=True)
    assert r"\x1b[32mwin: no such key" in said


def test_two_names_that_the_saves_could_not_tell_apart_are_refused(install):
    first, second = "Rnrsgud", "Aspjwwk"
    assert catalog.key(first.lower().encode()) == catalog.key(second.lower().encode())
    text = GOLF.split("\n+ ")[0].replace("\nGolf\n", f"\n{first}\n")
    with pytest.raises(UserError, match=f"could not tell it from {first}"):
        install(f"{text}\n+ {second}\n")


def test_a_key_is_not_found_astride_two_others():
    key = catalog.key(b"golf")
    astride = b"ab" + key + b"cd"
    assert catalog.place(astride, "golf") == -1
    assert catalog.place(astride + key, "golf") == 2
