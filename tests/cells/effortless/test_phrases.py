import pytest

from cells.effortless.phrases import is_follow_up, named_level


@pytest.mark.parametrize(
    ("message", "level"),
    [
        ("max effort", "max"),
        ("MAX EFFORT!", "max"),
        ("effort: high", "high"),
        ("What is 2+2? effort=minimal", "minimal"),
        ("*effort:* _xhigh_ why is it slow", "xhigh"),
        ("effort: high what day is it", "high"),
        ("reasoning_effort: low", "low"),
        ("Why is it slow --effort high", "high"),
        ("Low effort: what's the capital of Peru?", "low"),
        ("what's the capital of Peru (low effort)", "low"),
        ("what's the capital of Peru low effort please", "low"),
        ("high effort what is a monad", "high"),
        ("max effort redesign the scheduler", "max"),
        ("what is 2+2 max effort", "max"),
        ("<@U123> high effort, explain monads", "high"),
        ("Use maximum effort on the proof", "max"),
        ("Can you use medium effort when you answer?", "medium"),
        ("Think about this with extra high effort", "xhigh"),
        ("Answer with minimal effort: what is 2+2", "minimal"),
        ("Explain monads with high effort", "high"),
        ("please set the effort to medium", "medium"),
        ("Review the plan.\nHigh effort\nThanks", "high"),
        ("effort: low. No wait, effort: high", "high"),
    ],
)
def test_a_level_that_is_asked_for_is_read(message, level):
    assert named_level(message) == level


@pytest.mark.parametrize(
    "message",
    [
        "a low-effort meme",
        "Make me a low effort meme",
        "Low effort posts are ruining the forum",
        "Low-effort, high-impact ideas for the offsite?",
        "High effort, low reward: is that normal for a first job?",
        "What can I cook with minimal effort?",
        "Find a way to migrate with low effort",
        "That was a high effort project",
        "His essay was pretty low effort.",
        "Is this task high effort?",
        "Plan a max effort deadlift day",
        "Our best-effort: low priority queue is stuck",
        "Effort: high/medium/low is the column's format",
        "Don't use max effort",
        'What does "max effort" mean?',
        "Why does `effort: high` fail in this config?",
        "> effort: high\nWhat does this line of the ticket mean?",
        "It takes effort, high hopes and luck",
    ],
)
def test_talk_about_effort_names_no_level(message):
    assert named_level(message) is None


@pytest.mark.parametrize("message", ["go", "OK!", "ok, go ahead", "Yes please", "let’s do it", ":+1:", "👍"])
def test_a_nudge_to_carry_on_is_a_follow_up(message):
    assert is_follow_up(message)


@pytest.mark.parametrize(
    "message", ["Is P = NP?", "go fix the deadlock", "2+2", "ok so why?", "证明它", "hi"]
)
def test_a_short_task_is_no_follow_up(message):
    assert not is_follow_up(message)
