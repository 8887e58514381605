import random
from itertools import count

import pytest

from tests.docs.reference import command_tables
from tests.support.databases import POSTGRES
from tests.walk.walk import start_walk
from tests.walk.words import Writer

STEPS = 130


@pytest.mark.parametrize("seed", [1, 4])
async def test_it_finds_nothing(seed):
    async with start_walk(seed, postgres=POSTGRES) as walk:
        while len(walk.trace) < STEPS and not walk.faults:
            await walk.step()
    again = f"python -m tests.walk --seed {seed} --walks 1 --steps {STEPS} --no-encoder --trace"
    assert not walk.faults, f"{walk.report()}\nTo walk it again: {again}"
    assert len(walk.acts.tapped) > 10


async def test_every_commands_hint_is_filled_in():
    writer = Writer(random.Random(1), count(1), ["ben"], [], "a link")
    for table in (await command_tables()).values():
        for row in table.rows():
            typed = " ".join(writer.arguments(row.arguments) for _ in range(40))
            assert not {*"[]|"} & {*typed}, row.arguments
            assert not [word for word in typed.split() if word.isupper() and word != "R&D"], row.arguments
            for flag in (word for word in row.arguments.replace("[", " ").split() if word.startswith("--")):
                assert flag.rstrip("].") in typed
