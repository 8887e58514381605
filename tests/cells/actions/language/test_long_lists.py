"""Words find the same items among many as among few."""

from datetime import timedelta

import pytest

from cells.actions.decisions.logs import DecisionQuery, Share, find_decisions, share_decision
from cells.actions.lists.finding import Filter, Search, list_some, search
from cells.hyperactive.items import filing, progress
from cells.hyperactive.shared import requests, several
from tests.support.encoder import loaded_embedded
from tests.support.reader import GENERAL

NAMES = ("Dana", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")


def file(ada, titles, due=None):
    ada.do(lambda ctx: [filing.file_promise(ctx, title, due=due and ctx.read_when(due)) for title in titles])


def reviews(count):
    return [f"Review pull request {number}" for number in range(count)]


def finish(ada, numbers):
    ada.do(lambda ctx: [progress.done(ctx, number) for number in numbers])


async def found(ada, words):
    return [entry.item.text for entry in (await search(ada.core, ada.actor, Search(words=words))).entries]


@pytest.mark.parametrize(
    ("said", "budgets", "others"),
    [
        ("drop everything except the budget ones", "open", "dropped"),
        ("done with all the budget items", "done", "open"),
        ("drop all the budget ones", "dropped", "open"),
        ("drop all the budget items and #8", "dropped", "dropped"),
    ],
)
async def test_words_for_several_items_reach_each_of_them(ada, said, budgets, others):
    file(ada, [*(f"Send the budget to {name}" for name in NAMES), "Call mum"])
    await ada.say(said)
    await ada.tap()
    assert [ada.item(number).status for number in range(1, 9)] == [*[budgets] * 7, others]


@pytest.mark.parametrize("is_there_twice", [False, True])
async def test_the_exact_title_is_found_behind_many_that_hold_its_words(ada, is_there_twice):
    file(ada, ["Send the weekly report" if is_there_twice else "Call mum"], "today 5pm")
    file(ada, [f"Send the weekly report to client{number}" for number in range(45)], "tomorrow")
    file(ada, ["Send the weekly report", "Call dad"])
    shown = await ada.say("sent the weekly report")
    assert ("Which one" in shown, "#47*" in shown) == (is_there_twice, True)
    assert (ada.item(1).status, ada.item(47).status) == ("open", "open" if is_there_twice else "done")


@pytest.mark.encoder
async def test_meaning_reaches_the_end_of_a_long_list(ada):
    ada.core.embedded.embed_titles = loaded_embedded().embed_titles
    file(ada, reviews(110), "tomorrow")
    file(ada, ["Buy plane tickets to Lisbon", "Call mum"])
    assert await found(ada, "flight") == ["Buy plane tickets to Lisbon"]
    assert "Lisbon" in await ada.say("done with the flights")
    assert ada.item(111).status == "open"


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Prepare the meeting agenda", "meetings"),
        ("Cut the meetings", "meeting"),
        ("Book the café", "cafe"),
        ("Email Jose", "JOSÉ"),
        ("Позвонить Андрею", "позвонить"),
    ],
)
async def test_a_word_is_found_whatever_its_accents_or_number(ada, title, words):
    file(ada, [*reviews(2), title])
    assert await found(ada, words) == [title]


@pytest.mark.parametrize("said", ["reopen renew the lease", "reopen #1"])
async def test_an_item_that_was_finished_long_ago_can_be_reopened(ada, said):
    file(ada, ["Renew the lease", *reviews(100), "Sign the garage lease"])
    finish(ada, range(1, 103))
    await ada.say(said)
    await ada.tap()
    assert (ada.item(1).status, ada.item(102).status) == ("open", "done")


async def test_a_search_counts_all_that_have_some_of_its_words(ada):
    file(ada, [f"Pay invoice {number}" for number in range(120)])
    assert (await search(ada.core, ada.actor, Search(words="invoice zebra"))).total == 120


async def test_a_repeat_that_was_done_thousands_of_times_hides_no_finished_item(ada):
    file(ada, ["Renew the lease", "Stretch"])
    finish(ada, [1, 2])
    ada.do(lambda ctx: [ctx.log(ctx.numbered(2).id, "done") for _ in range(2000)])
    assert await found(ada, "lease") == ["Renew the lease"]
    assert (await list_some(ada.core, ada.actor, Filter(only="done"))).total == 2


async def test_what_one_teammate_owes_leaves_out_another_of_that_name(ada):
    ada.do(requests.file_request, "USAM1", "Send the deck")
    ada.do(requests.file_request, "USAM2", "Send the contract")
    ada.promise("Thank Sam")
    shown = await ada.say("what does Sam Lee owe me")
    assert ("deck" in shown, "Thank Sam" in shown, "contract" in shown) == (True, True, False)


@pytest.mark.parametrize("said", ["I accept", "accept Ben's request", "drop the deck", "snooze it"])
@pytest.mark.parametrize("count", [3, 7])
async def test_a_choice_that_is_cut_says_so(ada, ben, said, count):
    for name in NAMES[:count]:
        ben.do(requests.file_request, "UADA", f"Review the deck for {name}")
    assert ("More fit than I can show" in await ada.say(said)) == (count == 7)


async def all_pages(ada, **query):
    texts, has_more = [], True
    while has_more:
        page = await find_decisions(ada.core, ada.actor, DecisionQuery(offset=len(texts), **query))
        texts += [getattr(each, "choice", None) or each.item.text for each in page.decisions]
        has_more = page.has_more
    return texts


def decide(ada, texts):
    ada.do(lambda ctx: [filing.file_decision(ctx, text) for text in texts])


async def test_the_pages_of_a_search_show_each_decision_once_when_their_scores_tie(ada):
    texts = [f"Renew vendor {number}" + " contract" * bool(number % 3) for number in range(300)]
    decide(ada, texts)
    assert sorted(await all_pages(ada, words="vendor contract")) == sorted(texts)


@pytest.mark.parametrize("words", ["", "vendor"])
async def test_decisions_that_are_in_many_logs_are_all_listed(ada, words):
    channels, texts = frozenset({GENERAL, "C1", "C2", "C3"}), [f"Renew vendor {n}" for n in range(10)]

    async def channels_of(*_):
        return channels

    ada.core.hyperactive.membership.channels_of = channels_of
    for number, text in enumerate(texts, 1):
        decide(ada, [text])
        for channel in channels:
            await share_decision(ada.core, ada.actor, Share(item=number, channel=channel))
        ada.office.now += timedelta(minutes=1)
    assert sorted(await all_pages(ada, words=words)) == texts


async def test_a_search_of_some_days_looks_past_better_hits_of_other_days(ada):
    decide(ada, ["Renew the first vendor"])
    ada.office.now += timedelta(days=7)
    decide(ada, [f"Vendor contract {number}" for number in range(100)])
    shown = await ada.say("decisions about vendor contract from last week")
    assert "first vendor" in shown and "Vendor contract 9" not in shown


@pytest.mark.parametrize(
    "said", ["move plan the offsite to friday for everyone", "call off plan the offsite for everyone"]
)
async def test_everyone_means_no_other_item_that_has_the_words(ada, said):
    file(ada, ["Plan the offsite", "Plan offsite dinner"], "tomorrow")
    shown = await ada.say(said)
    assert "Plan the offsite" in shown and "dinner" not in shown


@pytest.mark.parametrize(
    "said", ["call off review the contract for everyone", "nudge everyone about review the contract"]
)
async def test_everyone_who_was_asked_together_leaves_out_another_request(ada, said):
    ada.do(several.file_for_several, ["UBEN", "UCHITRA"], "Review the contract")
    ada.do(requests.file_request, "USAM1", "Review the contract with legal and sign")
    ada.office.run(hours=30)
    shown = await ada.say(said)
    assert "everybody" in shown and "legal" not in shown


@pytest.mark.parametrize(
    ("said", "count"),
    [("drop everything except the budget related ones", 1), ("drop all the Q3 budget ones", 45)],
)
async def test_some_of_the_words_reach_every_item_that_has_them(ada, said, count):
    file(ada, [*(f"Send the budget to client{number}" for number in range(45)), "Call mum"])
    await ada.say(said)
    assert len(ada.proposal.choices[0]) == count
