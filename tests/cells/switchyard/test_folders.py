"""Skills as real repositories hold them, and examples as people save them."""

import pytest

from cells.switchyard.examples_file import MAX_EXAMPLES
from cells.switchyard.library import SkillLibrary
from tests.support.judging import write_skill

TASKS = ("cut 1.4", "tag the café app")
CLEAN = "\n".join(TASKS) + "\n"


def catalog_of(folder):
    return SkillLibrary(folder, with_shipped=False).catalog()


async def test_a_clone_gives_its_nested_skills_and_no_complaint_of_its_other_folders(tmp_path):
    write_skill(tmp_path / "skills/engineering", "tdd")
    write_skill(tmp_path / "plugins/sales/skills", "pitch")
    write_skill(tmp_path / ".claude/skills", "triage")
    write_skill(tmp_path, "template")
    for unwanted in ("node_modules/x", ".git", "skills/engineering/tdd/assets"):
        write_skill(tmp_path / unwanted, "unwanted")
    (tmp_path / "docs/images").mkdir(parents=True)
    (tmp_path / "skills/loop").symlink_to(tmp_path)
    (tmp_path / "skills/itself").symlink_to("itself")
    (tmp_path / ".agents").symlink_to(tmp_path / ".claude")
    catalog = await catalog_of(tmp_path)
    assert (set(catalog.skills), catalog.broken) == ({"tdd", "pitch", "triage", "template"}, [])


async def test_a_repository_of_one_skill_gives_it(tmp_path):
    folder = write_skill(tmp_path, "only").parent
    (folder / "scripts").mkdir()
    catalog = await catalog_of(folder)
    assert (list(catalog.skills), catalog.broken) == (["only"], [])


async def test_a_clash_names_both_folders_and_the_less_deep_wins(tmp_path):
    write_skill(tmp_path / "a/old", "review", "Old.")
    write_skill(tmp_path / "b", "review", "New.")
    catalog = await catalog_of(tmp_path)
    assert catalog.descriptions == {"review": "New."}
    (clash,) = catalog.broken
    assert (clash.folder, clash.reason) == (
        "a/old/review",
        "The name review is taken by the folder b/review.",
    )


async def test_a_description_past_the_formats_limit_is_kept_with_a_warning(tmp_path):
    write_skill(tmp_path, "wordy", "d" * 1068)
    catalog = await catalog_of(tmp_path)
    assert catalog.descriptions == {"wordy": "d" * 1068}
    assert catalog.warnings == [
        "Kept wordy: Its description is 1,068 characters long; the format allows 1,024."
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "# Examples\n\n- cut 1.4\n- tag the café app\n---\n",
        "1. cut\xa01.4 \n2) tag the\tcafé app",
        '"cut 1.4"\n“tag the café app”\n""\ncut 1.4\n',
    ],
)
async def test_examples_read_the_same_however_they_were_saved(tmp_path, text):
    (write_skill(tmp_path, "release").parent / "Examples.TXT").write_bytes(text.encode())
    assert (await catalog_of(tmp_path)).examples == {"release": TASKS}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.encode("utf-16"), "Save it as UTF-8"),
        (CLEAN.encode("cp1252"), "Save it as UTF-8"),
        ("".join(f"task {n}\n" for n in range(MAX_EXAMPLES + 1)).encode(), "the limit is 200"),
    ],
    ids=["utf-16", "cp1252", "too many"],
)
async def test_bad_examples_are_named_and_the_skill_stays_until_they_are_mended(tmp_path, content, cause):
    path = write_skill(tmp_path, "release").with_name("examples.txt")
    path.write_bytes(content)
    library = SkillLibrary(tmp_path, with_shipped=False)
    catalog = await library.catalog()
    assert (list(catalog.skills), catalog.examples) == (["release"], {})
    assert cause in catalog.warnings[0]
    path.write_text(CLEAN, encoding="utf-8")
    assert (await library.catalog()).examples == {"release": TASKS}
