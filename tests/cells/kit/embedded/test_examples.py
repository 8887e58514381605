import pytest

from tests.cells.kit.embedded.test_judging import TEAM, adopted
from tests.support.encoder import loaded_embedded

pytestmark = pytest.mark.encoder

SKILLS = TEAM | {"falcon": "Our internal tool."}
FALCON = {"falcon": ["book a desk for Tuesday", "reserve a parking space", "get me a meeting room at noon"]}


async def test_examples_find_a_skill_that_its_description_does_not():
    task = "reserve a desk on Friday"
    assert adopted(await loaded_embedded().route(task, SKILLS)) is None
    assert adopted(await loaded_embedded().route(task, SKILLS, FALCON)) == "falcon"


@pytest.mark.parametrize(
    ("task", "skill"),
    [("write the release notes for 1.4", "release"), ("what's the capital of France", None)],
)
async def test_many_examples_take_no_task_that_is_not_theirs(task, skill):
    many = {"falcon": [f"{each} on floor {n}" for each in FALCON["falcon"] for n in range(10)]}
    assert adopted(await loaded_embedded().route(task, SKILLS, many)) == skill


async def test_a_corrected_task_goes_to_its_new_skill_against_a_fitting_description():
    task = "write the release notes for 1.4"
    assert adopted(await loaded_embedded().route(task, SKILLS, {"falcon": [task]})) == "falcon"


async def test_empty_examples_and_those_of_other_skills_change_nothing():
    route = loaded_embedded().route
    assert await route("cut 1.4", TEAM, FALCON | {"release": []}) == await route("cut 1.4", TEAM)
