import json

import pytest

from bot.sandbox.faults import Fault
from cells.actions.action import Caller, attempt
from cells.actions.approval import NeedsTap
from cells.actions.inputs import OneItem
from cells.actions.items import changing
from cells.actions.tools import tools
from cells.kit.errors import Refusal
from tests.support.encoder import loaded_embedded
from tests.support.workspace import GENERAL, PRIVATE, RANDOM, eventually

DECIDE = "/hyperactive decide Use PostgreSQL --why we need transactions --dissent Ben prefers SQLite --share"


@pytest.fixture
async def bot(start_bot, request):
    if not request.node.get_closest_marker("encoder"):
        return await start_bot()
    loaded_embedded()
    bot = await start_bot(embedded={"enabled": True})
    await bot.services.embedded.load()
    return bot


@pytest.fixture
async def post(bot, ada, ben):
    await ada.command(DECIDE, channel=GENERAL, wait=False)
    await ada.wait_for_message("In the log of", channel=GENERAL)
    return await ben.wait_for_message("Use PostgreSQL", channel=GENERAL)


async def found(user, words=""):
    return (await user.command(f"/hyperactive decisions {words}")).text


def all_that_is_seen(user, post):
    return " ".join(
        each.source.blocks_json + each.notification
        for each in [*user.messages(GENERAL), *user.messages(GENERAL, thread=post)]
    )


async def test_a_shared_decision_is_posted_and_members_find_it(post, ada, ben):
    for words in ("we need transactions", "Dissent", "Ben prefers SQLite", "Decided by"):
        assert words in post.text
    for words in ("", "postgres", "TRANSACTION", "sqlite", "#general"):
        assert "Use PostgreSQL" in await found(ben, words)
    assert (await found(ada, "postgres")).count("Use PostgreSQL") == 1
    assert "I found no" in await found(ben, "lunch")


async def test_sharing_leaves_out_the_goal_and_earlier_choices(bot, ada, ben):
    await ada.command("/hyperactive goal month zebra takeover")
    await ada.command("/hyperactive decide okapi first --why ibex --goal 1")
    await ada.command("/hyperactive decision 2 revise Use Redis")
    await ada.tap(await ada.command("/hyperactive show 2", channel=GENERAL), "Share")
    await ada.submit({}, wait=False)
    post = await ben.wait_for_message("Use Redis", channel=GENERAL)
    await ada.command("/hyperactive undo")
    await eventually(lambda: "taken out" in post.text)
    await ada.command("/hyperactive undo")
    seen = all_that_is_seen(ben, post) + await found(ben)
    assert not [word for word in ("zebra", "okapi", "ibex", "Redis") if word in seen]


async def test_only_the_words_that_were_shown_are_shared(bot, ada, ben):
    why = "long " * 700 + "okapi"
    await ada.command(f"/hyperactive decide Use Redis --why {why}")
    declined = await ada.command("/hyperactive share 1 #general")
    assert "okapi" in declined.text
    assert "Share it" not in (await ada.tap(declined, "Keep it private")).buttons
    preview = await ada.command("/hyperactive share 1 #general")
    await ada.command("/hyperactive decision 1 revise Use MySQL --why ibex")
    await ada.tap(preview, "Share it")
    assert "has changed" in preview.text and "ibex" in preview.text
    assert not ben.messages(GENERAL)
    twice = preview.frozen()
    await ada.tap(preview, "Share it", wait=False)
    assert "ibex" in (await ben.wait_for_message("Use MySQL", channel=GENERAL)).text
    await ada.tap(twice, "Share it", wait=False)
    await ada.wait_for_message("already in the log")
    assert len(ben.messages(GENERAL)) == 1


async def test_the_forms_of_a_shared_decision_say_who_reads_them(post, ada):
    for button in ("Revise", "Edit"):
        await ada.tap(await ada.command("/hyperactive show 1"), button)
        assert f"<#{GENERAL}>" in (await ada.wait_for_modal("This decision is shared")).text
        await ada.close_modal()


async def test_a_form_shares_nothing_once_the_decision_has_changed(bot, ada, ben):
    await ada.tap(await ada.command("/hyperactive decide Use Redis", channel=GENERAL), "Share")
    await ada.command("/hyperactive decision 1 revise Use MySQL --why ibex")
    assert "has changed" in (await ada.submit({})).text
    assert not ben.messages(GENERAL)


async def test_from_a_dm_share_asks_which_channel(bot, ada, ben):
    await ada.tap(await ada.command("/hyperactive decide Use Redis --why ibex --dissent okapi"), "Share")
    assert "okapi" in (await ada.wait_for_modal("ibex")).text
    await ada.submit({"Channel": "#random"}, wait=False)
    await ben.wait_for_message("Use Redis", channel=RANDOM)


async def test_only_members_find_it_and_a_failed_check_shows_none(post, workspace, ben):
    assert "PostgreSQL" in await found(ben)
    await ben.command("/hyperactive decide Learn Rust")
    workspace.faults.add("users.conversations", Fault.ERROR, times=None)
    failed = await found(ben)
    assert "PostgreSQL" not in failed and "Learn Rust" in failed and "couldn't check" in failed


async def test_someone_who_left_finds_nothing_and_posts_nothing(post, ada, ben):
    ben.leave(GENERAL)
    assert "PostgreSQL" not in await found(ben, "postgres")
    for words in ("#general", "#general --export"):
        assert "Only a channel's members" in await found(ben, words)
    ada.leave(GENERAL)
    assert "unshare 1" in (await ada.command("/hyperactive decision 1 revise Use MySQL")).text
    await ada.command("/hyperactive unshare 1")
    await eventually(lambda: "taken out" in post.text)


@pytest.mark.parametrize(
    ("traits", "cause"), [({"is_archived": True}, "archived"), ({"is_shared": True}, "another organisation")]
)
async def test_a_closed_channel_is_refused_and_the_words_come_back(bot, workspace, ada, traits, cause):
    workspace.change_channel(RANDOM, **traits)
    refused = await ada.command("/hyperactive decide Use Redis --share #random")
    assert cause in refused.text and "Use Redis" in refused.text
    assert "I found no" in await found(ada)


async def test_a_dm_or_an_unseen_channel_is_refused(bot, ada):
    assert "--share #general" in (await ada.command("/hyperactive decide Use Redis --share")).text
    assert "/invite" in (await ada.command("/hyperactive decide Use Redis --share", channel=PRIVATE)).text
    assert "Pick it" in (await ada.command("/hyperactive decide Use Redis --share #nowhere")).text
    unreadable = await ada.command("/hyperactive decide Use Redis --revisit blursday --share #general")
    assert "--share" in unreadable.text and not unreadable.buttons
    assert "needs the decision's number" in (await ada.command("/hyperactive share #general")).text


async def test_the_thread_hears_of_a_revision_a_drop_and_their_undoing(post, ada, ben):
    await ada.command("/hyperactive decision 1 revise Use MySQL --why cheaper")
    await ben.wait_for_message("It is now: Use MySQL", channel=GENERAL, thread=post)
    await eventually(lambda: "Earlier: Use PostgreSQL" in post.text and "cheaper" in post.text)
    assert "Use MySQL" in await found(ben, "postgres")
    await ada.command("/hyperactive undo")
    await ben.wait_for_message("is again: Use PostgreSQL", channel=GENERAL, thread=post)
    await eventually(lambda: "MySQL" not in post.text and "Ben prefers SQLite" in post.text)
    await ada.command("/hyperactive drop 1")
    await ben.wait_for_message("dropped this", channel=GENERAL, thread=post)
    assert "Dropped" in await found(ben, "postgres")
    await ada.command("/hyperactive undo")
    await ben.wait_for_message("brought this decision back", channel=GENERAL, thread=post)
    await ada.command("/hyperactive undo")
    await eventually(lambda: "SQL" not in all_that_is_seen(ben, post))
    assert "I found no" in await found(ben, "postgres")


async def test_an_edit_corrects_the_post(post, ada, ben):
    await ada.tap(await ada.command("/hyperactive show 1"), "Edit")
    await ada.submit({"What did you decide?": "Use PostgreSQL 17"}, wait=False)
    await ben.wait_for_message("now reads: Use PostgreSQL 17", channel=GENERAL, thread=post)
    await eventually(lambda: "PostgreSQL 17" in post.text and "Earlier" not in post.text)


async def test_a_model_or_a_sentence_changes_nothing_that_the_channel_sees(post, bot, ada, ben):
    core, model = bot.services.core, Caller(bot.services.slack.identity.team_id, ada.id, is_delegate=True)
    assert isinstance(await attempt(changing.drop, core, model, OneItem(item=1)), NeedsTap)
    assert isinstance(await attempt(changing.undo, core, model, changing.LastChange()), Refusal)
    await ada.ask("drop 1", containing="Drop this?")
    assert "Dropped" not in await found(ben) and "PostgreSQL" in await found(ben)


@pytest.mark.encoder
async def test_a_question_and_the_tool_find_the_channels_decisions(post, bot, ben):
    await ben.ask("what did we decide about postgres?", containing="we need transactions")
    tool, actor = (
        tools()["ha_decisions"],
        Caller(bot.services.slack.identity.team_id, ben.id, is_delegate=True),
    )
    result = await tool.action(bot.services.core, actor, tool.action.input(words="postgres"))
    assert "Ben prefers SQLite" in json.dumps(tool.data_of(result))


@pytest.mark.encoder
async def test_a_question_in_another_channel_is_answered_in_private(post, workspace, ada, ben):
    workspace.change_channel(RANDOM, has_bot=True)
    await ben.say("@cellbot what did we decide about postgres?", channel=RANDOM)
    answer = await ben.wait_for_message("we need transactions")
    assert answer.source.channel != RANDOM or answer.source.only_for


async def test_a_long_log_is_paged(bot, ada):
    for n in range(9):
        await ada.command(f"/hyperactive decide Choice {n}")
    first = await ada.command("/hyperactive decisions")
    assert "Choice 8" in first.text and "Choice 0" not in first.text
    assert "Choice 0" in (await ada.tap(first, "Show more")).text


async def test_the_log_exports_as_markdown(post, workspace, ada, ben):
    await ada.command("/hyperactive decision 1 revise Use [MySQL](x) for @ben")
    await ben.command("/hyperactive decisions --export", channel=GENERAL, wait=False)
    (file,) = (await ben.wait_for_dm("Here is the log")).files
    text = file.content.decode()
    assert file.name == "decisions-general.md"
    assert r"## Use \[MySQL\](x) for @Ben" in text and "**Who:** Ada" in text
    assert "Use PostgreSQL · Why: we need transactions · Dissent: Ben prefers SQLite" in text


async def test_forget_leaves_the_log_and_offers_to_take_it_out(post, ada, ben):
    question = await ada.command("/hyperactive forget")
    assert "stay in their channel's log" in question.text
    assert "except 1 decision" in (await ada.forget("Delete, leave the logs", question)).text
    assert "PostgreSQL" in await found(ben, "postgres")
    await ada.forget("Delete, and take them out")
    await eventually(lambda: "taken out" in post.text)
    assert "I found no" in await found(ben, "postgres")


@pytest.mark.encoder
async def test_meaning_finds_it_and_only_its_own_channel_recalls_it(bot, ada, ben):
    await ada.command("/hyperactive decide Use PostgreSQL --share", channel=GENERAL, wait=False)
    await ben.wait_for_message("Use PostgreSQL", channel=GENERAL)
    assert "Use PostgreSQL" in await found(ben, "which database")
    assert "I found no" in await found(ben, "parental leave")
    for channel, is_recalled in ((RANDOM, False), (GENERAL, True)):
        await ben.command("/hyperactive decide Use MySQL --share", channel=channel, wait=False)
        post = await ada.wait_for_message("Use MySQL", channel=channel)
        assert ("Decided on" in post.text, "PostgreSQL" in post.text) == (is_recalled, is_recalled)
    await ada.command("/hyperactive unshare 1")
    await eventually(lambda: "PostgreSQL" not in post.text)


@pytest.mark.parametrize("change", ["decision 1 revise Use MySQL", "drop 1"])
async def test_a_post_that_quotes_a_decision_follows_a_change_to_it(post, ada, ben, change):
    await ben.command("/hyperactive decide PostgreSQL --share", channel=GENERAL, wait=False)
    later = await ada.wait_for_message("Decided on", channel=GENERAL)
    assert "Use PostgreSQL" in later.text
    await ada.command(f"/hyperactive {change}")
    await eventually(lambda: "Use PostgreSQL" not in later.text)
