"""Messages that ask for nothing to be done."""

from cells.actions.items.filing import call_to_file
from cells.actions.language.filling import filled
from cells.actions.language.phrases import Phrase
from cells.actions.language.plans import Plan, offer
from cells.actions.language.wishes import Wish, intent
from cells.actions.storm.panels import start_panel


@intent("greeting", "thanks", "help", "foreign", "chat")
async def answering_in_a_phrase(wish: Wish) -> Plan:
    """A forward that comes alone may be meant for the list."""
    if wish.said.text:
        return [Phrase(wish.action)]
    above = await wish.said.read_above()
    wish.suits_a_model = True
    return offer([call_to_file(above.stated, above.link)]) if above.stated else []


@intent("storm")
async def asking_a_panel(wish: Wish) -> Plan:
    """A chat model can give the panel the conversation's links and files."""
    wish.suits_a_model = True
    return await filled(wish, start_panel) if wish.has("title") else []
