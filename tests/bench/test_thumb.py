from types import SimpleNamespace

import pytest
import viper_samples as samples

from pocket52.native import shuffle
from pocket52.tools.bench import shuffle as importer
from pocket52.tools.thumb import Thumb


@pytest.fixture
def thumb():
    return Thumb()


def cost(thumb, function, *arguments):
    before = thumb.instructions
    thumb.call(function, *arguments)
    return thumb.instructions - before


def test_division_rounds_down_as_in_python(thumb):
    for a in (-7, -6, 0, 6, 7, 2**31 - 1):
        for b in (-3, -1, 1, 3):
            assert thumb.call(samples.divide, a, b) == a // b
            assert thumb.call(samples.modulo, a, b) == a % b
    with pytest.raises(ZeroDivisionError):
        thumb.call(samples.modulo, 1, 0)


def test_calls_within_and_across_modules(thumb):
    assert thumb.call(samples.fibonacci, 15) == 610
    pack, expected = bytearray(range(52)), bytearray(range(52))
    assert thumb.call(samples.shuffle_twice, pack, bytearray(52)) is True
    samples.shuffle_twice(expected, bytearray(52))
    assert pack == expected


def test_globals_constants_attributes_items_and_len(thumb, monkeypatch):
    monkeypatch.setattr(samples, "TABLE", bytearray([5]))
    holder = SimpleNamespace(count=[1, 2, 3])
    assert thumb.call(samples.objects, holder, None) == 6 + ord("c") + 2 + 3
    assert thumb.call(samples.objects, holder, holder) == 7 + ord("c") + 2 + 3 + 1000
    assert samples.TABLE[0] == 7


def test_views_of_one_buffer_overlap(thumb):
    data = bytearray(8)
    assert thumb.call(samples.poke, data, memoryview(data)[3:], 3) == 9
    data.append(0)  # no view of it is left behind


def test_words_wrap_and_big_ints_are_counted(thumb):
    assert (thumb.call(samples.double, 2**29 - 1), thumb.big_ints) == (2**30 - 2, 0)
    assert (thumb.call(samples.double, 2**29), thumb.big_ints) == (2**30, 1)
    assert thumb.call(samples.double, 2**30) == -(2**31)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (IndexError, (samples.poke, bytearray(4), b"x", 4)),
        (IndexError, (samples.poke, bytearray(4), b"x", -1)),
        (TypeError, (samples.poke, b"abcd", b"x", 0)),
        (TypeError, (samples.double, [])),
        (TypeError, (samples.double, 1, 2)),
        (TypeError, (cost,)),
        (NotImplementedError, (samples.make_list,)),
    ],
)
def test_mistakes_raise_and_the_processor_carries_on(thumb, error, call):
    with pytest.raises(error):
        thumb.call(*call)
    assert thumb.call(samples.double, 4) == 8


def test_a_loop_is_counted_exactly(thumb):
    # movs, mov, subs, mov to take one off; mov, cmp, bne to test.
    assert cost(thumb, samples.spin, 1_000_000) - cost(thumb, samples.spin, 0) == 7_000_000


def test_self_counting_code_agrees_with_watching_the_untouched_code(thumb):
    verbatim = Thumb(verbatim=True)
    for call in (
        (samples.fibonacci, 9),
        (samples.shuffle_twice, bytearray(52), bytearray(52)),
        (shuffle.fisher_yates, bytearray(156), 156, bytearray([1, 2, 3, 4])),
    ):
        assert cost(thumb, *call) == cost(verbatim, *call) > 0


def test_swapping_reaches_importers_and_is_undone(thumb):
    original = shuffle.fisher_yates
    with thumb.swapped(shuffle):
        on_thumb = importer.deals([7])
    assert list(thumb.by_function) == ["fisher_yates"]
    assert shuffle.fisher_yates is original
    assert on_thumb == importer.deals([7])
