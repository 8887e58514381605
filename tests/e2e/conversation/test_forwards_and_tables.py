from tests.support.workspace import GENERAL

PRICES = "Plan\tPrice\nBasic\t10\nPro\t25"


async def test_a_forward_and_a_pasted_table_reach_the_model(bot, model, ada, ben):
    model.script("Read the first.", "Read the second.")
    await ada.forward(await ben.say("The audit is on Monday", channel=GENERAL))
    await ada.wait_for_dm("Read the first.")
    await ada.ask(f"Which is cheaper?\n{PRICES}", containing="Read the second.")
    assert "Forwarded from Ben:\n> The audit is on Monday" in model.requests[0].text
    assert "Which is cheaper?\n| Plan | Price |\n| Basic | 10 |\n| Pro | 25 |" in model.requests[1].text


async def test_a_thread_is_read_with_its_forwards_and_tables(bot, model, ada, ben):
    root = await ada.forward(await ben.say(f"New prices\n{PRICES}", channel=GENERAL), "FYI", channel=GENERAL)
    await ada.ask("@cellbot summarise", thread=root, containing="Effort:")
    assert "Ada: FYI Forwarded from Ben: > New prices" in model.requests[0].text
    assert "| Pro | 25 |" in model.requests[0].text


async def test_neither_slacks_notice_nor_a_forwarded_mention_is_answered(bot, model, sandbox, ada, ben):
    sandbox.post_notice(ada.dm, "You have been added to #general.")
    await ada.forward(await ben.say("@cellbot hello", channel="D1ADABEN"), channel=GENERAL)
    await ada.ask("Are you there?", containing="Effort:")
    [request] = model.requests
    assert "added to" not in request.text
    assert ada.messages(GENERAL) == []


async def test_with_no_model_only_the_writers_own_words_are_proposed(start_bot, ada, ben):
    await start_bot()
    await ada.forward(await ben.say("Is it ready by March?", channel=GENERAL), "I owe Ben the plan tomorrow")
    proposal = await ada.wait_for_message("File this promise?")
    assert "March" not in proposal.text


async def test_track_this_reads_a_forward_and_a_table(start_bot, sandbox, ada, ben):
    await start_bot()
    request = await ben.say("Could you send me the numbers?", channel=GENERAL)
    for message, words in [
        (await ada.forward(request, channel=GENERAL), ["'Send the numbers'", ben.id]),
        (await ada.forward(request, "Urgent", channel=GENERAL), ["Urgent", "send me the numbers"]),
        (await ben.say(PRICES, channel=GENERAL), ["| Basic | 10 |"]),
    ]:
        values = str((await ada.shortcut("Track this", message)).values)
        assert all(each in values for each in words), values
        await ada.close_modal()
