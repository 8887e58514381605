"""Putting a question, and answering a question or a request in words."""

from collections.abc import Sequence
from contextlib import suppress

from cells.actions.catalogue import catalogue
from cells.actions.declaration import ActionCall
from cells.actions.inputs import OneItem
from cells.actions.items import changing
from cells.actions.items.filing import NewCard, file_card
from cells.actions.language.filling import filled
from cells.actions.language.intents.filing import as_a_task
from cells.actions.language.intents.teammates import strangers_among
from cells.actions.language.people import for_one_of, teammates_of
from cells.actions.language.phrases import Phrase
from cells.actions.language.plans import Do, Plan, Propose, offer
from cells.actions.language.targets import MORE_FIT, MOST_OFFERED, find_meant
from cells.actions.language.wishes import Wish, intent
from cells.actions.replies import Choice
from cells.actions.shared import requests
from cells.actions.shared.delegating import NewComment, write
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.card_options import YES_NO, pick_option
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.references import place_in
from cells.hyperactive.language.words import as_title, words_of, yes_or_no
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem

MOST_WORDS_AROUND = 6
"""With more beside its option, an answer is passed on as it was written."""
WHICH_CARD = "Which one is that an answer to?"


def question_in(wish: Wish) -> str:
    """Options that end the question stay in it, and options alone are the question."""
    titles, options = wish.spans("title"), wish.spans("option")
    question = wish.words("title")
    if options and not titles:
        question = wish.message[options[0].start : options[-1].end]
    elif options and titles[-1].end < options[0].start:
        gap = wish.message[titles[-1].end - 1 : options[0].start]
        question += "" if set(gap) & set(":?,-") else wish.message[titles[-1].end : options[-1].end]
    first, _, rest = question.partition(" ")
    question = rest if first.lower() in ("if", "whether") else question
    return question and f"{as_title(question).rstrip('?')}?"


async def asking_a_channel(wish: Wish) -> Plan:
    if not (question := question_in(wish)):
        raise Refusal("What is the question? Try “poll #general: tuesday or wednesday?”.")
    return await filled(wish, catalogue()["poll"], question=question)


@intent("ask")
async def asking(wish: Wish) -> Plan:
    if wish.has("channel") and not wish.has("person"):
        return await asking_a_channel(wish)
    if not (question := question_in(wish)):
        raise Refusal("What is the question? Try “ask Ben which room we have”.")
    people = await teammates_of(wish)
    if people and not any(named.members for named in people):
        return as_a_task(wish, strangers_among(people))
    is_low = "low" in words_of(wish.words("stakes"))
    card = NewCard(
        question=question,
        options=tuple(map(as_title, wish.take("option"))),
        recommend=wish.words("recommend") or None,
        stated_stakes=Stakes.LOW if is_low else Stakes.UNSTATED,
    )
    if not people:
        wish.is_doubted = True
        return [file_card.on(card)]
    return [
        part
        for named in people
        for part in for_one_of(named, lambda who: file_card.on(card).changed(who=who))
    ]


@intent("answer", "accept", "decline")
async def answering(wish: Wish) -> Plan:
    """For a card that was not the last thing shown."""
    if wish.has("item", "person"):
        meant = await find_meant(wish, (Kind.CARD,))
        cards = meant.items or [card for doubt in meant.doubts for card in doubt]
        wish.is_doubted |= not meant.items and len(cards) > 1
        if not cards and wish.has("time") and wish.says("accept", "decline", "answer", "reply"):
            return as_a_task(wish, " ".join(meant.problems))  # "Accept the offer by friday".
        return await answering_cards(wish, cards, is_cut=meant.is_cut) if cards else meant.plan(_declining)
    wish.is_doubted = True
    cards = [card for card in await wish.look(_open_cards) if _may_answer(wish, card)]
    if cards:
        return await answering_cards(wish, cards)
    is_assent = wish.action == "accept" or yes_or_no(wish.text)
    return [Phrase.THANKS] if is_assent and not wish.has("time", "unread") else []


def _open_cards(ctx: PersonContext) -> list[FrozenItem]:
    return [card.frozen() for card in ctx.session.exec(ctx.open_items(Kind.CARD))][::-1]


def _may_answer(wish: Wish, card: FrozenItem) -> bool:
    if card.is_request:
        return wish.action != "answer"
    return wish.action == "answer" and (not card.options or _option_in(wish, card) is not None)


async def answering_cards(wish: Wish, cards: Sequence[FrozenItem], *, is_cut: bool = False) -> Plan:
    cards = [card for card in cards if _may_answer(wish, card)] or cards
    answers = [(card, call) for card in cards[:MOST_OFFERED] if (call := _answer_to(wish, card))]
    wish.take(*(span.label for span in wish.tagged.spans))
    if answers[1:]:
        which = f"{MORE_FIT} {WHICH_CARD}" if is_cut or cards[MOST_OFFERED:] else WHICH_CARD
        return [Propose(tuple(_with_its_reason(wish, *each) for each in answers), which)]
    if not answers:
        return []
    card, call = answers[0]
    if card.asked_by:
        return [Do((call,))]  # It shows the card, whose own buttons alone may answer an agent.
    if (steps := _with_its_reason(wish, card, call))[1:]:
        return offer(steps)
    return [call] if wish.said.thread_ts and not card.teammate_id else offer([call])


def _with_its_reason(wish: Wish, card: FrozenItem, call: ActionCall) -> Choice:
    """What is said beyond a bare answer to a request goes to the asker as a comment."""
    says_more = len(words_of(wish.without("item", "person"))) > MOST_WORDS_AROUND
    gives_a_reason = wish.has("reason", "unread") or (call.action is changing.drop and says_more)
    if not (card.is_request and gives_a_reason):
        return (call,)
    return write.on(NewComment(item=Pin(card.id), text=wish.said.text)), call.changed(item=Pin(card.id))


def _answer_to(wish: Wish, card: FrozenItem) -> ActionCall | None:
    pin = Pin.of(card)
    if card.is_request:
        agrees = _agreement(wish)
        if agrees is False:
            return _declining(card)
        due = wish.when()
        return requests.accept.on(requests.Acceptance(item=pin, due=due)) if agrees or due else None
    says_more = len(words_of(wish.without("option", "time", "value", "item", "person"))) > MOST_WORDS_AROUND
    is_whole = not (wish.has("unread", "reason") or says_more)
    if is_whole and (option := _option_in(wish, card)):
        return changing.answer.on(changing.CardAnswer(item=pin, option=option))
    words = wish.words("value") if is_whole and wish.has("item", "person") else ""
    return requests.reply.on(requests.Reply(item=pin, words=words or wish.text))


def _declining(card: FrozenItem) -> ActionCall:
    return changing.drop.on(OneItem(item=Pin.of(card)))


def _agreement(wish: Wish) -> bool | None:
    if wish.action in ("accept", "decline"):
        return wish.action == "accept"
    values = [span.text for span in wish.spans("value")]
    said = (yes_or_no(text) for text in (wish.text, *values, *(value.partition(" ")[0] for value in values)))
    return next((each for each in said if each is not None), None)


def _option_in(wish: Wish, card: FrozenItem) -> str | None:
    options = card.options
    if tuple(options) == YES_NO and not wish.has("time") and (agrees := _agreement(wish)) is not None:
        return YES_NO[not agrees]
    spans = [span.text for span in wish.spans("option", "time", "value")]
    spans = [] if spans[1:] else spans  # "2pm or 3pm" is no one option.
    for said in (wish.text, *spans):
        with suppress(Refusal):
            return pick_option(card, said)
        if (place := place_in(said)) is not None and place < len(options):
            return options[place]
    heard = set(words_of(" ".join(spans)))
    named = [option for option in options if heard and set(words_of(option)) <= heard]
    return named[0] if len(named) == 1 and not heard & {"not", "no", "don't", "but"} else None
