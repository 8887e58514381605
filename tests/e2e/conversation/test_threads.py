import pytest

from bot.sandbox import Fault
from tests.support.model_server import Reply
from tests.support.workspace import GENERAL


async def test_a_mention_reads_its_thread_once_and_keeps_none_of_it(bot, model, ada, ben):
    await ben.say("Lunch is at noon", channel=GENERAL)
    root = await ben.say("The export is slow", channel=GENERAL)
    await ada.say("It needs an index", thread=root)
    model.script("They want an index.", "Nothing more.")
    await ada.ask("@cellbot summarise this thread", thread=root, containing="Effort:")
    await ben.say("Shipped it", thread=root)
    await ada.ask("@cellbot and since?", thread=root, containing="Nothing more.")

    first, second = model.requests
    assert "Lunch" not in first.text
    assert "Ben: The export is slow\nAda: It needs an index\n</thread>" in first.text
    for words in ("export is slow", "summarise this", "They want an index", "Shipped it", "and since?"):
        assert second.text.count(words) == 1


async def test_a_reply_in_a_dm_thread_knows_what_it_replies_to(bot, model, ada):
    model.script("Some long words. " * 30 + "Try a walrus.", "Because of the tusks.")
    answer = await ada.ask("Which pet?", containing="Effort:")
    await ada.ask("Why that one?", thread=answer, containing="tusks")
    assert "Try a walrus." in model.requests[1].text
    assert model.requests[1].text.count("Why that one?") == 1


async def test_a_thread_too_long_for_the_model_keeps_its_start_and_its_end(bot, model, ada, ben):
    root = await ben.say("The start", channel=GENERAL)
    for number in range(6):
        await ben.say(f"Reply {number} " + "word " * 700, thread=root)
    model.script(Reply("This model's maximum context length is 4096 tokens.", status=400), "In short.")
    await ada.ask("@cellbot summarise", thread=root, containing="In short.")
    for request, kept in zip(model.requests, (4, 1), strict=True):
        assert request.text.count("Reply ") == kept
        assert all(words in request.text for words in ("The start", "Reply 5", "left out"))


@pytest.mark.faulty
async def test_a_thread_that_cannot_be_read_is_not_guessed_at(bot, model, ada, ben, sandbox):
    root = await ben.say("The export is slow", channel=GENERAL)
    sandbox.faults.add("conversations.replies", Fault.ERROR, error="missing_scope")
    await ada.ask("@cellbot summarise", thread=root, containing="Hello from")
    assert "could not be read: missing_scope" in model.requests[0].text
