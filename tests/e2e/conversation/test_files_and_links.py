import re

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.model_server import Reply
from tests.support.panel_models import STEPS, PanelModels

RUNBOOK = "A rollback takes about nine minutes."
PANEL = {"question": "Ship?", "seats": ["operations", "support"]}


@pytest.fixture
async def site():
    async def page(request):
        server.visits.append(request.path)
        return web.Response(text=RUNBOOK)

    app = web.Application()
    app.router.add_get("/{name}", page)
    async with TestServer(app) as server:
        server.visits = []
        yield server


@pytest.fixture
async def bot(start_chat):
    return await start_chat(storm={"allowed_hosts": ["127.0.0.1"]})


@pytest.fixture
def chat(model):
    """Plays a panel's models too. The conversation's replies are put in the list."""
    panel, replies = PanelModels(model).server.respond, []

    def respond(request):
        is_panel = any(words in request.messages[0]["content"] for words in STEPS)
        return panel(request) if is_panel else replies.pop(0)

    model.respond = respond
    return replies


async def attach(ada, chat):
    chat.append(Reply("Seen."))
    await ada.say("", files={"runbook.md": RUNBOOK.encode(), "a.zip": b"PK\x03\x04"})
    return await ada.wait_for_dm("Read runbook.md")


async def use(ada, chat, *call, text="please"):
    chat += [Reply(tool_calls=[call]), Reply(f"Over: {text}")]
    await ada.ask(text, containing="Over: " + text[:6])


async def test_a_file_is_read_and_reaches_a_panel_asked_for_afterwards(bot, model, chat, ada):
    assert "Couldn’t read a.zip" in (await attach(ada, chat)).text
    assert RUNBOOK in model.requests[-1].text
    await use(ada, chat, "storm_panel", PANEL, text="get a panel on this file")
    assert "1 source was read" in (await ada.wait_for_dm("Recommendation")).text


async def test_only_the_writers_own_links_are_fetched(bot, model, chat, site, ada, ben):
    chat += [Reply("Seen."), Reply("Also seen.")]
    await ada.ask(f"Sum up {site.make_url('/own')} ```{site.make_url('/log')}```", containing="Seen.")
    assert RUNBOOK in model.requests[-1].text
    await ada.forward(await ben.say(f"See {site.make_url('/bens')}", channel="C0GENERAL"), "Well?")
    await ada.wait_for_dm("Also seen.")
    assert site.visits == ["/own"]


async def test_a_private_address_is_not_fetched(start_chat, chat, site, ada):
    await start_chat()
    chat.append(Reply("Sorry."))
    await ada.ask(f"Sum up {site.make_url('/own')}", containing="private or local address")
    assert site.visits == []


@pytest.mark.parametrize(
    ("call", "changed"),
    [
        (("ha_promise", {"text": "wire the money"}), "wire the money"),
        (("ha_done", {"item": "deck"}), "send the deck"),
        (("ha_settings", {"work_hours": "11:15-16:00"}), "11:15"),
    ],
)
async def test_after_a_file_a_change_waits_for_a_tap(bot, chat, ada, call, changed):
    await ada.command("/hyperactive promise send the deck")
    before = changed in (await ada.command("/hyperactive")).text
    await attach(ada, chat)
    await use(ada, chat, *call)
    proposal = await ada.wait_for_dm("takes your tap")
    assert changed in proposal.text
    assert (changed in (await ada.command("/hyperactive")).text) == before
    await ada.tap(proposal, proposal.buttons[0])
    assert (changed in (await ada.command("/hyperactive")).text) != before


@pytest.mark.parametrize("where", ["sources", "question"])
async def test_after_a_file_a_link_that_the_model_chose_waits_for_a_tap(bot, chat, site, ada, where):
    link = str(site.make_url("/chosen"))
    await attach(ada, chat)
    await use(ada, chat, "storm_panel", PANEL | {where: [link] if where == "sources" else f"Is {link} so?"})
    proposal = await ada.wait_for_dm("Start this panel?")
    assert link in proposal.text and site.visits == []
    await ada.tap(proposal, "Start it", wait=False)
    await ada.wait_for_dm("Recommendation")
    assert site.visits == ["/chosen"]


async def test_the_model_is_told_the_time_and_names_and_a_name_finds_its_person(bot, model, chat, ada, ben):
    await use(ada, chat, "ha_ask", {"question": "Lunch?", "who": "Ben"}, text="is @ben nice at lunch")
    prompt = model.requests[-1].messages[1]["content"]
    assert re.match(r"\[.*, \d\d:\d\d\] is @Ben", prompt) and ben.id not in prompt
    assert f"<@{ben.id}>" in (await ada.wait_for_dm("Send this card")).text


async def test_the_rule_ends_when_the_file_has_left_the_history(bot, chat, ada, monkeypatch):
    await attach(ada, chat)
    monkeypatch.setattr("bot.conversation.exchange.LONGEST_HISTORY", 100)
    await use(ada, chat, "ha_promise", {"text": "send the deck"})
    assert "Undo" in (await ada.wait_for_dm("send the deck")).buttons
