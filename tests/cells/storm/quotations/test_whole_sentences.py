import pytest

from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import split_passages
from cells.storm.sources.given import Source

WORDS = "the vendor can deliver on time"


async def cited(source, quote=WORDS, report='It says "{}" [1].'):
    library = PassageIndex(await split_passages([Source("Memo", "memo.md", source)]))
    [citation] = (await library.check(report.format(quote))).citations
    return citation


@pytest.mark.parametrize(
    "sentence",
    [
        "We do not believe that {}.",
        "We don't think {}.",
        "Nobody in the team believes {}.",
        "We do not, after the audit, expect that {}.",
        "There is no evidence that {}.",
        "It is not true that {}.",
        "It is unlikely that {}.",
        "Dr. Lee doubts that {}.",
        "The audit failed to show that {}.",
        "The claim that {} is false.",
    ],
)
async def test_a_dropped_denial_is_marked_and_the_whole_sentence_kept(sentence):
    citation = await cited(f"Costs rose. {sentence.format(WORDS)} We met in May.")
    assert (citation.reason, citation.sentence) == ("cuts off a negation", sentence.format(WORDS))


@pytest.mark.parametrize(
    "sentence",
    [
        "If the parts arrive, {}.",
        "If the parts arrive then {}.",
        "However, unless prices rise, {} and on budget.",
        "If {}, we sign.",
        "If any part arrives, {}.",
        "We asked whether {}.",
        "{} only if we pay early.",
        "{}, but only if we pay early.",
        "We think {}, provided that we pay early.",
        "{} this year as long as we pay.",
    ],
)
async def test_a_dropped_condition_is_marked(sentence):
    assert (await cited(sentence.format(WORDS))).reason == "drops a condition"


@pytest.mark.parametrize(
    "source",
    [
        "The price is not final, but {}.",
        "We do not like it. Still, {}. If not, we leave.",
        "There is no doubt that {}.",
        "Nobody denies that {}.",
        "Even if it snows, {}.",
        "{}; call us if it doesn't.",
        "## Not settled\n\n{}",
        "We doubt that {0}. The audit now shows that {0}.",
    ],
)
async def test_a_denial_or_condition_of_something_else_does_no_harm(source):
    assert (await cited(source.format(WORDS))).supported


async def test_the_report_may_state_the_denial_or_condition_in_its_own_words():
    assert (await cited(f"We do not believe that {WORDS}.", report='They doubt "{}" [1].')).supported
    assert (await cited(f"If we pay, {WORDS}.", report='It says "{}" [1], if we pay.')).supported


async def test_an_item_of_a_list_is_read_with_the_words_that_lead_into_it():
    source = "Read this. You must not:\n\n- sell the data\n- copy the software abroad"
    citation = await cited(source, "copy the software abroad")
    assert (citation.supported, citation.sentence) == (False, "You must not: copy the software abroad")


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("So [the vendor](https://example.com/a_(b)) can deliver on time.", WORDS),
        ('So the [vendor can](/v "Acme") deliver [on time][terms].', WORDS),
        (
            "So [the vendor](https://example.com) can deliver.",
            "[the vendor](https://example.com) can deliver",
        ),
        ("THE VENDOR CAN DELIVER ON TIME.", WORDS),
        ("the vendor can deliver on time", WORDS.title()),
    ],
)
async def test_links_and_letter_case_may_differ(source, quote):
    assert (await cited(source, quote)).supported
