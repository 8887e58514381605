from cells.kit.embedded.effort import LEVELS
from training.corpus import messages, skills_with_tasks


def test_no_effort_example_is_blank_or_repeated():
    texts = [text.strip().lower() for level in LEVELS for text in messages(f"effort-{level}")]
    assert all(texts)
    assert len(set(texts)) == len(texts)


def test_every_framing_has_one_place_for_the_message():
    assert {framing.count("{}") for framing in messages("framings")} == {1}


def test_every_skill_has_a_description_and_tasks():
    skills = skills_with_tasks("skills-services") | skills_with_tasks("skills-work")
    assert skills
    assert all(skill.description and tasks and all(tasks) for skill, tasks in skills.items())
