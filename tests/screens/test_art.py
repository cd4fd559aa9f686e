"""The generated art, and the constants that viper modules have to repeat."""

import pytest

from pocket52 import cards
from pocket52.gfx import faces, palette
from pocket52.gfx.layout import Layout
from pocket52.native import fans, paint, scene
from pocket52.tools import art


def test_the_glyph_tables_are_up_to_date():
    for path, text in art.generated().items():
        assert path.read_text() == text, "run `make art`"


@pytest.mark.parametrize("kernel", [paint, fans])
def test_repeated_constants_agree(kernel):
    compared = 0
    for name, value in vars(kernel).items():
        for owner in (scene, faces, cards, paint):
            for original in (name, name[1:]):
                if name[0] == "_" and name[1:].isupper() and owner is not kernel:
                    if hasattr(owner, original):
                        assert getattr(owner, original) == value, name
                        compared += 1
    assert compared > 5


def test_the_palette_fills_its_place_in_the_scene():
    assert (fans._PLAIN, fans._BACK, fans._EMPTY) == (palette.PLAIN, palette.BACK, palette.SLOT)
    for mono in (False, True):
        count = len(list(palette.entries(mono, True, 2)))
        assert count == palette.SLOT + 7 <= scene.ITEMS - scene.PALETTE


@pytest.mark.parametrize(
    "plan, problem", [("F4 / T8", "too many T"), ("F4 / T6", "leaves out a T"), ("F4 / Tx", "Tx")]
)
def test_a_wrong_layout_says_what_is_wrong(plan, problem):
    with pytest.raises(ValueError, match=problem):
        Layout(plan, b"SFFFFTTTTTTT", (160, 119), False)
