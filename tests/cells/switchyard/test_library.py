import shutil

import pytest

from cells.kit.errors import Refusal
from cells.switchyard import library as library_module
from cells.switchyard.library import SHIPPED, SkillLibrary
from tests.support.judging import write_skill


async def test_every_shipped_skill_is_sound():
    catalog = await SkillLibrary(SHIPPED, with_shipped=False).catalog()
    assert catalog.broken == []
    assert len(catalog.skills) >= 6
    assert all(skill.name == skill.path.parent.name for skill in catalog.skills.values())


async def test_changes_are_seen_at_once_and_unchanged_files_are_not_read_again(tmp_path):
    library = SkillLibrary(tmp_path, with_shipped=False)
    for name in ("kept", "edited", "deleted"):
        write_skill(tmp_path, name, "Old.")
    before = await library.catalog()
    write_skill(tmp_path, "edited", "Newer.")
    write_skill(tmp_path, "added", "New.")
    shutil.rmtree(tmp_path / "deleted")
    after = await library.catalog()
    assert after.descriptions == {"added": "New.", "edited": "Newer.", "kept": "Old."}
    assert after.find("kept") is before.find("kept")


async def test_broken_skills_are_named_and_the_rest_work(tmp_path):
    write_skill(tmp_path, "good")
    write_skill(tmp_path, "bad", description="")
    shutil.copytree(tmp_path / "good", tmp_path / "good copy")
    (tmp_path / "empty").mkdir()
    (tmp_path / ".git").mkdir()
    (tmp_path / "README.md").touch()
    catalog = await SkillLibrary(tmp_path, with_shipped=False).catalog()
    assert list(catalog.skills) == ["good"]
    assert {each.folder: each.reason for each in catalog.broken} == {
        "bad": "Its front matter has no description.",
        "empty": "It has no SKILL.md.",
        "good copy": "The name good is taken by the folder good.",
    }


async def test_a_missing_folder_is_named_and_the_shipped_skills_remain(tmp_path):
    catalog = await SkillLibrary(tmp_path / "gone").catalog()
    assert "No such file" in catalog.broken[0].reason
    assert catalog.find("postmortem")


async def test_a_teams_skill_replaces_a_shipped_one(tmp_path):
    write_skill(tmp_path, "postmortem", prose="Our way.")
    assert await SkillLibrary(tmp_path).prose("Postmortem") == "Our way."


@pytest.mark.parametrize(
    ("name", "hint"), [("postmortum", "Did you mean postmortem"), ("../x", "lists them")]
)
async def test_prose_is_found_by_name_alone(name, hint):
    with pytest.raises(Refusal, match=hint):
        await SkillLibrary(None).prose(name)


async def test_a_folder_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(library_module, "MAX_SKILLS", 2)
    for name in "abc":
        write_skill(tmp_path, name)
    with pytest.raises(Refusal, match="holds 3 skills; the limit is 2"):
        await SkillLibrary(tmp_path).catalog()
