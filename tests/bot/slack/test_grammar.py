import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.slack.grammar import Takes, as_id, comma_list, parse_arguments
from cells.kit.errors import Refusal

FLAGS = {
    "parent": Takes.WORD,
    "why": Takes.TEXT,
    "follow-up": Takes.TEXT,
    "seat": Takes.TEXT,
    "deep": Takes.NOTHING,
}


@pytest.mark.parametrize(
    ("typed", "text", "flags"),
    [
        ("Finish Kim's brief --why it's overdue", "Finish Kim's brief", {"why": ["it's overdue"]}),
        ('“Ship the beta” —why “launch is close"', "Ship the beta", {"why": ["launch is close"]}),
        ('order the 27" monitor tomorrow', 'order the 27" monitor tomorrow', {}),
        ("Ship –PARENT 3 it", "Ship it", {"parent": ["3"]}),
        ("--parent=#3 Ship", "Ship", {"parent": ["#3"]}),
        ("Ship --followup next friday --deep", "Ship", {"follow-up": ["next friday"], "deep": [""]}),
        ("remove the --force flag", "remove the --force flag", {}),
        (
            'Ship --why we use "rsync --delete" and `git --force`',
            "Ship",
            {"why": ['we use "rsync --delete" and `git --force`']},
        ),
        ('"try rsync --delete"', "try rsync --delete", {}),
        ("Ship --why cheap —and fast", "Ship", {"why": ["cheap —and fast"]}),
        ('"Atlas", not "Borealis"', '"Atlas", not "Borealis"', {}),
        ("Ship it — why not", "Ship it — why not", {}),
        ('"explain the --why flag" --parent 2', "explain the --why flag", {"parent": ["2"]}),
        (
            '--seat "ops: on --deep" --seat ‘law: it’s risky’ Ship?',
            "Ship?",
            {"seat": ["ops: on --deep", "law: it’s risky"]},
        ),
        ('Ship --why "Atlas" is late', "Ship", {"why": ['"Atlas" is late']}),
        ('Ship --why "Project Atlas" is late', "Ship", {"why": ['"Project Atlas" is late']}),
        ('"A" or "B"', '"A" or "B"', {}),
        ("'tis the season --why the kids' play", "'tis the season", {"why": ["the kids' play"]}),
        ("line one\nline two\u00a0--why\u00a0because", "line one\nline two", {"why": ["because"]}),
    ],
)
def test_flags_are_read_as_people_type_them(typed, text, flags):
    arguments = parse_arguments(typed, FLAGS)
    assert (arguments.text, arguments.flags) == (text, flags)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ship --parnet 3", "Did you mean --parent"),
        ("Ship --why it is late --owner Ben", "no flag --owner"),
        ("Ship —why it is late —owner Ben", "no flag --owner"),
        ("Ship --deep --quietly now", "no flag --quietly"),
        ("Lunch? --anonymous yes --why hungry", "no flag --anonymous"),
        ("--urgent send the deck", "no flag --urgent"),
        ("send the deck --urgent", "no flag --urgent"),
        ("Ship --why", "needs a value"),
        ("--why --deep", "needs a value"),
        ("Ship? --deep=yes", "takes no value"),
    ],
)
def test_a_slip_in_a_flag_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_arguments(typed, FLAGS)


def test_a_flag_for_one_value_refuses_two():
    with pytest.raises(Refusal, match="2 times"):
        parse_arguments("x --parent 1 --parent 2", FLAGS).one("parent")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(["alpha", "it's", '27"', "“open", 'shut"', "'", "--why", "--deep", "—", "--x"]))
)
def test_no_word_is_lost(words):
    try:
        arguments = parse_arguments(" ".join(words), FLAGS)
    except Refusal:
        return
    kept = " ".join([arguments.text, *arguments.all("why")])
    assert [kept.count(word) for word in ("alpha", "27", "open")] == [
        words.count(w) for w in ("alpha", '27"', "“open")
    ]


def test_ids_are_read_with_or_without_the_hash():
    assert [as_id(word) for word in ("12", "#12", "twelve", "²", "-1")] == [12, 12, None, None, None]
    with pytest.raises(Refusal, match="too large"):
        as_id("9" * 5000)


def test_lists_take_spaces_and_quotes():
    assert comma_list("“Plan A”, b ,,c") == ["Plan A", "b", "c"]


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("Tacos, “Fish, chips”, Sushi", ["Tacos", "Fish, chips", "Sushi"]),
        ("1,000 units,2,000 units", ["1,000 units", "2,000 units"]),
        ("$1,500,$2,500", ["$1,500", "$2,500"]),
        ("1,500, 2,500", ["1,500", "2,500"]),
        ("10,50,100", ["10", "50", "100"]),
        ('24",27"', ['24"', '27"']),
    ],
)
def test_a_comma_in_quotes_or_in_a_number_parts_nothing(typed, entries):
    assert comma_list(typed) == entries


@pytest.mark.parametrize(
    "typed",
    [
        '"Yes, with family", "No, I can\'t"',
        "“Yes, with family”,“No, I can't”",
        "'Yes, with family', 'No, I can't'",
        '"Yes, with family" "No, I can\'t"',
    ],
)
def test_quoted_options_stay_whole(typed):
    arguments = parse_arguments(f"Coming? --options {typed} --deep", FLAGS | {"options": Takes.TEXT})
    assert comma_list(arguments.one("options")) == ["Yes, with family", "No, I can't"]


def test_one_pair_of_quotes_may_hold_the_whole_list():
    arguments = parse_arguments('Lunch? --options "pizza, tacos"', {"options": Takes.TEXT})
    assert comma_list(arguments.one("options")) == ["pizza", "tacos"]


@pytest.mark.parametrize(
    ("typed", "text", "goal"),
    [
        ("call Sam --goal Ship the beta", "call Sam", "Ship the beta"),
        ("call --goal #3 Sam", "call Sam", "#3"),
        ("call --goal “Ship it” Sam", "call Sam", "Ship it"),
        ("--goal beta call Sam", "call Sam", "beta"),
        ("call Sam -goal 3", "call Sam", "3"),
        ("grep -gol", "grep -gol", None),
    ],
)
def test_an_item_is_named_by_an_id_or_by_words(typed, text, goal):
    arguments = parse_arguments(typed, {"goal": Takes.ITEM})
    assert (arguments.text, arguments.one("goal")) == (text, goal)
