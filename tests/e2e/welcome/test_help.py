"""The help is one view, and leads to everything that works here."""

from dataclasses import replace

from bot.slack.message import fits_one_message
from bot.welcome.help_view import HelpPages
from cells.actions.declaration import Group

A_MODEL = {"model": "ollama/unused"}


async def pages_of(person, group):
    page = await person.tap(await person.command("/hyperactive help"), group)
    while True:
        yield page.text
        if "More commands" not in page.buttons:
            return
        page = await person.tap(page, "More commands")


async def test_help_lists_every_command(start_bot, ada):
    bot = await start_bot(**A_MODEL)
    first = await ada.command("/hyperactive help")
    reached = "\n".join([text for group in first.options async for text in pages_of(ada, group)])
    usages = [table.usage(row) for table in bot.services.commands.values() for row in table.rows()]
    assert len(usages) > 70
    assert [usage for usage in usages if f"`{usage}`" not in reached] == []


async def test_the_command_the_word_and_home_show_one_view(start_bot, ada):
    await start_bot()
    typed, said = await ada.command("/hyperactive help"), await ada.ask("help")
    assert "remind me" in typed.text
    assert said.text == typed.text == (await ada.ask("what can you do?")).text
    assert "/hyperactive away" in (await ada.tap(said, "Your time")).text
    modal = await ada.tap(await ada.open_home(), "Help")
    assert modal.text == f"Help\n{typed.text}"
    assert "/hyperactive away" in (await ada.tap(modal, "Your time")).text
    assert (await ada.tap(modal, "Back")).text == f"Help\n{typed.text}"


async def test_help_takes_a_command_a_group_or_a_word(start_bot, ada):
    await start_bot()
    for typed, expected in {
        "help snooze": "/hyperactive snooze ID WHEN",
        "snooze --help": "/hyperactive snooze ID WHEN",
        "help OOO": "/hyperactive away",
        "help decisions": "*Decisions*",
        "help work with a teammate": "*Work with a teammate*",
        "help standups": "/hyperactive checkin",
        "help snoze": "Did you mean `/hyperactive help snooze`?",
        "help <!channel>": "I have no help on",
    }.items():
        page = await ada.command(f"/hyperactive {typed}")
        assert expected in page.text and not page.pings_everyone, typed
    assert "/hyperactive poll" in (await ada.ask("help polls")).text
    assert "*Channels*" in (await ada.ask("Help channels")).text


async def test_what_needs_a_chat_model_is_offered_only_with_one(start_bot, ada):
    bot = await start_bot()
    first = await ada.command("/hyperactive help")
    texts = [text for group in first.options async for text in pages_of(ada, group)]
    everything = "\n".join([first.text, *texts, (await ada.open_home()).text])
    assert not [
        words for words in ("/storm", "/think", "/switchyard", "ask me anything") if words in everything
    ]
    for topic in ("storm", "panels"):
        assert "none is connected" in (await ada.command(f"/hyperactive help {topic}")).text
    await bot.stop()
    await start_bot(**A_MODEL)
    assert "ask me anything" in (await ada.command("/hyperactive help")).text
    assert "/storm QUESTION" in (await ada.command("/hyperactive help storm")).text


async def test_no_page_outgrows_a_message_however_many_commands_there_are(start_bot):
    services = (await start_bot()).services
    table = services.commands["/hyperactive"]
    rows = [
        replace(table.bare, name=f"new{n}", arguments="<ID> " * 900, summary="Polish & shine " * 900)
        for n in range(500)
    ]
    pages = HelpPages([replace(table, subcommands=rows)], services.models)
    drawn = [pages.turned_to(f"{Group.FINDING.name} {start}") for start in (0, 250, 498, 9000)]
    assert all(
        fits_one_message(page.blocks) for page in [*drawn, pages.about("polish"), pages.about("x" * 9000)]
    )
    assert "495 more" in str(pages.about("polish").blocks)
