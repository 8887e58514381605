import pytest

from cells.effortless.chain import SURE
from cells.kit.effort import Effort
from cells.kit.embedded.effort import level_chances
from tests.support.encoder import loaded_embedded

pytestmark = pytest.mark.encoder

CHAT = "Thanks again, that was lovely, see you all tomorrow. " * 30


@pytest.mark.parametrize(
    "text",
    [
        "证明素数有无穷多个",
        "Чему равен этот предел?",
        "¿Cuántos divisores tiene el factorial de veinte?",
        "Wie viele Nullstellen hat dieses Polynom?",
    ],
    ids=["Chinese", "Russian", "Spanish", "German"],
)
async def test_what_it_cannot_read_it_is_unsure_of(text):
    chances = await loaded_embedded().effort(text)
    assert max(chances.values()) < SURE
    assert min(chances, key=chances.get) == Effort.LOW


@pytest.mark.parametrize(
    "text",
    [
        "Find all n with φ(n) = 12",
        "Compute $\\int_0^1 x^x dx$.",
        "why?\nsegfault at 0 ip 00007f3a in libc.so.6",
    ],
)
async def test_terse_mathematics_and_logs_are_not_low(text):
    assert (await loaded_embedded().effort(text))[Effort.LOW] < SURE


async def test_a_message_whose_middle_was_not_read_is_never_low():
    text = f"{CHAT} Prove that this scheduler is free of deadlock. {CHAT} What is 2 + 2?"
    assert (await loaded_embedded().effort(text))[Effort.LOW] < SURE
    assert level_chances(0.01, 0.5, 0, is_cut=False)[0] > SURE > max(level_chances(0.01, 0.5, 0, is_cut=True))
