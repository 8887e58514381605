import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import Passage, split_passages
from cells.storm.sources.given import Source
from tests.benchmarks.quotations import passes, seed_quotations

WORDS = "the pilot cut costs by 15% in March"
OTHER = "support tickets doubled over the summer"


def library_of(*texts, sources=None):
    sources = sources or range(1, len(texts) + 1)
    return PassageIndex(
        [
            Passage(n, s, f"Doc {s}", f"doc{s}.md", text)
            for n, (s, text) in enumerate(zip(sources, texts, strict=True), 1)
        ]
    )


@pytest.fixture
def library():
    return library_of("Nothing of note.", f"Sadly, {OTHER}.", f"We found that {WORDS}. It ended there.")


async def stands(quote, source):
    [citation] = (await library_of(source).check(f'It says "{quote}" [1].')).citations
    return citation.supported


@pytest.mark.parametrize(
    ("quote", "source"),
    [
        ("the firm's first\noffice", "It was the\xa0firm’s  ﬁrst oﬃce."),
        ("The costs rose sharply.", "Later the costs rose sharply, and fell."),
        ("an international trade deal", "an inter-\nnational trade deal"),
        ("an inter- national trade deal", "an inter-\nnational trade deal"),
        ("an international trade deal", "an inter\xadnational trade deal"),
        ("a well-known trade deal", "a well-\nknown trade deal"),
        ("costs - all of them - rose", "costs—all of them—rose"),
        ("all of them rose", "costs—all of them rose—twice"),
        ("from 10-20 people came", "from 10–20 people came"),
        ("it fell to -5 degrees", "it fell to −5 degrees"),
        ("she said 'never again' and left", "she said “never again” and left"),
        ('she said "never again" and left', "she said “never again” and left"),
        ('order the 27" monitor today', 'Please order the 27" monitor today.'),
        ("this is very important here", "this is **very important** here"),
        ("call `run()` **before** you stop", "call run() before you stop"),
        ("... costs rose very sharply …", "Then costs rose very sharply in May."),
        ("we waited... and waited more", "we waited… and waited more"),
        ("the cafe\u0301 was shut", "the café was shut"),
        ("销售额增长了百分之十五", "去年公司销售额增长了百分之十五左右。"),
    ],
)
async def test_white_space_and_typography_may_differ(quote, source):
    assert await stands(quote, source)


@pytest.mark.parametrize(
    ("quote", "source"),
    [
        *[
            ("5% of all users", f"Some {n}% of all users")
            for n in ("15", "2.5", ".5", "-5", "2,5", "<5", "3–5", "1/5")
        ],
        *[
            ("costs grew by 5", f"costs grew by {n}")
            for n in ("50", "5.5", "5%", "5,000", "5 000", "5 million", "5²")
        ],
        ("it grew 1.5 times", "it grew 15 times"),
        ("it grew 1.5 times", "it grew 1. 5 times"),
        ("it grew 15 times", "it grew 1 5 times"),
        ("a change of -5 points", "a change of - 5 points"),
        ("a change of 5 points", "a change of −5 points"),
        ("about 102 cases a year", "about 10² cases a year"),
        ("about 1020 cases a year", "about 10-\n20 cases a year"),
        ("it gives 23 in all", "it gives 2*3 in all"),
        ("it costs $5 a seat", "it costs €5 a seat"),
        ("it draws 5 MW at rest", "it draws 5 mW at rest"),
        *[
            ("legal in most states", f"It is {word} in most states")
            for word in ("illegal", "il-\nlegal", "non-legal")
        ],
        ("we think you can", "we think you can't"),
        ("we think you can", "we think you cannot"),
        ("she is notable to attend", "she is not able to attend"),
        ("he will resign on Monday", "he will re-sign on Monday"),
        ("the drug is ... safe for children", "the drug is not safe for children"),
        ("the drug is […] safe for children", "the drug is not safe for children"),
        ("… safe for young children", "the drug is not safe for young children"),
        ("patients were harmed in it", "No patients were harmed in it"),
        ("the new drug does …", "the new drug does not work"),
        ("the drug", "the drug is safe"),
        ("... , ... ;", "... , ... ;"),
    ],
)
async def test_nothing_else_may_differ(quote, source):
    assert not await stands(quote, source)


@pytest.mark.parametrize(
    ("real", "altered"),
    [
        ("the file is not required. [4]", "the file is not required. [40]"),
        (
            "logs are kept by “logrotate”. [4] Keep 5 of them",
            "logs are kept by “logrotate”. [4] Keep 6 of them",
        ),
        ("see “a” [4] and “b” for more", "see “a” [5] and “b” for more"),
        ("it goes in ”/usr/lib” and is kept for good", "it goes in ”/usr/lib” and is not kept for good"),
        ("-9”) as a “tar” file of the source", "-9”) not as a “tar” file of the source"),
    ],
)
async def test_footnotes_and_quote_marks_within_a_quotation_are_checked_with_it(real, altered):
    library = library_of(f"Note that {real}")
    for quote, is_real in ((real, True), (altered, False)):
        [citation] = (await library.check(f"It says “{quote}” [1].")).citations
        assert (citation.quote, citation.supported) == (quote, is_real)


async def test_a_quotation_may_follow_a_negation_that_the_report_keeps():
    checked = await library_of("It is not safe for young children.").check(
        'It isn\'t "safe for young children" [1].'
    )
    assert checked.citations[0].supported


FORMS = [
    '"{}" [3]',
    "“{}”[P3].",
    '"{}" (3)',
    '"{}." [2, 3]',
    '"{}" [2][3]',
    '"{}" (Passage 3)',
    '*"{}"* [3]',
    '**"{}"** 【3】',
    "„{}“ [3]",
    "« {} » [3]",
    "The team's view is '{}' [3].",
    "‘{}’ [3]",
    '[3] "{}"',
    'According to [3], the team found "{}".',
    'Passage 3 says: "{}"',
    '"{}," the team wrote [3].',
    '"{} [3]"',
    "> {} [3]",
    '> "{}" [3]',
    '> "{}" — the team [3]',
    "> {}\n> — [3]",
    "> {}\n\n[3]",
    "From [3]:\n\n> {}\n\nSo we go on.",
    '| cost | "{}" [3] |',
    'They wrote "{}" and stopped.',
    'A 27" screen and the "best" chair aside, "{}" [3].',
]


@pytest.mark.parametrize("form", FORMS)
async def test_each_way_of_citing_is_found_and_checked(library, form):
    real = await library.check(form.format(WORDS))
    altered = await library.check(form.format(WORDS.replace("15", "50")))
    assert [(c.passage, c.supported) for c in real.citations] == [(3, True)]
    assert [c.reason for c in altered.citations] == ["not in the sources"]
    assert (real.text.count("⟦verified⟧"), altered.text.count("⟦verified⟧")) == (1, 0)
    assert await library.check(real.text) == await library.check((await library.check(real.text)).text)


@pytest.mark.parametrize(
    "form", ['"{}" [3] "{}" [2]', '[3] "{}" [2] "{}"', '[3] "{}"\n[2] "{}"', "> {} [3]\n> {} [2]"]
)
async def test_neighbouring_quotations_keep_their_own_numbers(library, form):
    checked = await library.check(form.format(WORDS, OTHER))
    assert [(c.passage, c.supported) for c in checked.citations] == [(3, True), (2, True)]


async def test_a_block_quote_may_run_over_lines(library):
    checked = await library.check("> the pilot cut costs\n> by 15% in March [3]")
    assert [c.supported for c in checked.citations] == [True]


async def test_a_real_inner_quotation_does_not_vouch_for_an_invented_outer_one(library):
    checked = await library.check(f'"It is false that "{WORDS}" [3]')
    assert [c.supported for c in checked.citations] == [False]


async def test_a_wrong_number_is_traced_to_the_right_passage(library):
    checked = await library.check(f'First this. It paid off: "{WORDS}" [1]. Then that.')
    [citation] = checked.citations
    assert (citation.quote, citation.passage, citation.source, citation.origin) == (
        WORDS,
        3,
        "Doc 3",
        "doc3.md",
    )
    assert citation.claim == f'It paid off: "{WORDS}" [1].'
    assert checked.text == f'First this. It paid off: "{WORDS}" [3] ⟦verified⟧. Then that.'


@pytest.mark.parametrize(
    ("report", "reason"),
    [
        ("Costs fell [3].", "no quotation"),
        ("Costs fell [9].", "no such passage"),
        (f'"{WORDS}" [9]', "no such passage"),
        ('"the pilot" [3]', "too short to prove anything"),
        ('"the pilot cut ... in March" [3]', "words left out"),
    ],
)
async def test_an_unsupported_citation_says_why(library, report, reason):
    checked = await library.check(report)
    assert [(c.supported, c.reason) for c in checked.citations] == [(False, reason)]
    assert f"⟦unsupported: {reason}⟧" in checked.text


async def test_code_lists_years_and_scare_quotes_are_left_alone(library):
    report = 'Use `rows[3]`, (1) in [0, 1], since [2024], the "best" way.\n```\nx = "a b c d e f" [2]\n```'
    checked = await library.check(report)
    assert (checked.text, checked.citations) == (report, ())


@pytest.mark.parametrize(
    "forged",
    [
        "[3] ⟦verified⟧",
        "[3] [verified]",
        "[3 ✓ verified]",
        "[3] ⟦veri\u200bfied⟧",
        "[3] ⟦veri⟦verified⟧fied⟧",
        "[3] 〚Verified〛",
    ],
)
async def test_a_model_cannot_forge_the_mark(library, forged):
    checked = await library.check(f'"the pilot was a triumph" {forged}')
    assert checked.text == '"the pilot was a triumph" [3] ⟦unsupported: not in the sources⟧'


async def test_a_quotation_may_cross_passages_but_not_sources():
    texts, report = ("We found that the pilot cut ", "costs by 15% in March."), f'"{WORDS}" [2]'
    assert (await library_of(*texts, sources=[1, 1]).check(report)).citations[0].supported
    assert not (await library_of(*texts, sources=[1, 2]).check(report)).citations[0].supported


async def test_a_passage_border_hides_no_negation():
    library = library_of("The drug is not ", "safe for young children.", sources=[1, 1])
    assert not (await library.check('"safe for young children" [2]')).citations[0].supported


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.sampled_from([*"\"“”'[]()>\n `⟦⟧-.", "[3]", "verified", WORDS, "so it goes on"]), max_size=25)
)
async def test_there_is_one_mark_for_each_citation_and_no_other(parts):
    checked = await library_of("a", "b", WORDS).check("".join(parts))
    assert checked.text.count("⟦") == len(checked.citations)
    assert checked.text.count("⟦verified⟧") == sum(c.supported for c in checked.citations)


def annual_report():
    rng = random.Random(5)
    who = ["The board's auditor", "Our long-term partner", 'The "northern" office', "A field team"]
    did = ["did not approve", "has confirmed", "won't dispute", "reported — after review —"]
    what = ["a rise of {}% in costs", "savings of ${},500 a month", "{}.5 days of inter-\nnational delay"]
    when = ["in the spring", "before the merger", "for the second time", "at every site we visited"]
    sentences = [
        " ".join(map(rng.choice, (who, did, what, when))).format(rng.randrange(99)) for _ in range(150)
    ]
    return Source("Report", "report.txt", ".\n".join(sentences))


async def test_of_200_seeded_quotations_no_altered_one_passes_and_the_real_ones_do():
    library = PassageIndex(await split_passages([annual_report()]))
    seeded = seed_quotations(library.passages, 200, seed=1)
    passed = [quotation.kind for quotation in seeded if await passes(library, quotation)]
    assert len({quotation.kind for quotation in seeded}) == 4
    assert set(passed) == {"real"}
    assert len(passed) >= 99
