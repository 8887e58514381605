import pytest

from cells.hyperactive.language.names import Member, Roster

ROSTER = Roster(
    [
        Member("U1", "Ben Okafor", display_name="ben", handle="ben"),
        Member("U2", "Ben Lee", handle="blee"),
        Member("U3", "Zoë O'Neil (she/her)", handle="zoe.oneil"),
        Member("U4", "Lee Chan", display_name="Chitra", handle="lchan"),
    ]
)


@pytest.mark.parametrize(
    ("said", "ids"),
    [
        ("ben", "U1 U2"),
        ("Ben's", "U1 U2"),
        ("@ben", "U1"),
        ("ben l", "U2"),
        ("BEN OKAFOR", "U1"),
        ("okafor", "U1"),
        ("lee", "U4"),
        ("@chitra", "U4"),
        ("zoe", "U3"),
        ("Zoe O’Neil", "U3"),
        ("<@U9|sam>", "U9"),
        ("legal", ""),
        ("@", ""),
    ],
)
def test_a_name_gives_all_who_could_be_meant(said, ids):
    assert sorted(member.id for member in ROSTER.named(said)) == ids.split()
