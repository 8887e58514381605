import pytest

from cells.kit.errors import Refusal
from cells.switchyard.skill_file import read_skill_file

CLEAN = "---\nname: release\ndescription: Cut a release.\n---\n# Steps\n\n---\nTag it.\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "SKILL.md"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_skill_file(path)

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n\n" + CLEAN.replace("---\nname", "--- \nname"),
        CLEAN.replace("name: release", 'Name: "release"  # public'),
        CLEAN.replace("name: release", "# ours\nname: release # public"),
        CLEAN.replace("Cut a release.", ">-\n  Cut a\n\n  release."),
        CLEAN.replace("Cut a release.", "|\n  Cut a release."),
        CLEAN.replace("Cut a release.", "\n  Cut a\n  release."),
        CLEAN.replace("Cut a release.", "Cut a\nrelease."),
        CLEAN.replace("Cut a release.", '"Cut a\n  release."'),
        CLEAN.replace(
            "release.\n", "release.\n# a comment\nargument-hint: [a] [b]\nmetadata:\n  name: other\n"
        ),
        CLEAN.replace("name:", "allowed-tools:\n- Read\n- Bash\nname:"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    assert read(saved) == ("release", "Cut a release.", "# Steps\n\n---\nTag it.")


@pytest.mark.parametrize(
    "description",
    [
        "Use when: it is red",
        "Post it in #general",
        "[Beta] Cuts it",
        "yes",
        "*Always* use it",
        "`git tag` it",
    ],
)
def test_an_unquoted_description_is_taken_as_written(read, description):
    assert read(CLEAN.replace("Cut a release.", description)).description == description


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("# Just Markdown", "front matter"),
        ("---\nname: a\ndescription: b\n", "front matter"),
        (CLEAN.replace("name: release\n", ""), "no name"),
        (CLEAN.replace(" Cut a release.", ""), "no description"),
        (CLEAN.replace("Cut a release.", "[a, b]"), "must be text"),
        (CLEAN.replace("Cut a release.", '"never closed'), "not valid YAML"),
        (CLEAN.replace("name: release", "name: " + "n" * 65), "limit is 64"),
        (CLEAN.replace("Cut a release.", "d" * 4097), "limit is 4,096"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (CLEAN.encode("utf-16-le"), "UTF-8"),
        pytest.param(CLEAN + "x" * 200_000, "limit is 200,000", id="too-large"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(read, saved, cause):
    with pytest.raises(Refusal, match=cause):
        read(saved)
