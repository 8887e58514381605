"""Cards: asking oneself or a teammate, answering, and settling."""

from collections.abc import Sequence
from dataclasses import replace

from cells.hyperactive.cards.effects import Effect, apply_effect, stored_form
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.agent_card_rules import has_expired
from cells.hyperactive.items.card_options import (
    YES_NO,
    pick_option,
    raise_stakes,
    set_options,
)
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.counterparts import share, teammate_context
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import file, new_item, required_text
from cells.hyperactive.items.lookup import Ref, find, find_open
from cells.hyperactive.items.teammate_limits import (
    refuse_unless_open_to,
)
from cells.hyperactive.stakes.harmless import is_harmless
from cells.hyperactive.stakes.levels import Stakes, checked_stakes
from cells.hyperactive.stakes.settling import may_settle
from cells.hyperactive.vocabulary import AnsweredHow, ChangeKind, Kind, Rule, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item, shared_of
from storage.tables.item_kinds import CardData, SideData


def file_card(
    ctx: PersonContext,
    question: str,
    *,
    options: Sequence[str] = (),
    recommend: str | None = None,
    stakes: Stakes = Stakes.UNSTATED,
    guessed_stakes: Stakes = Stakes.UNSTATED,
    effect: Effect | None = None,
    teammate: str | None = None,
    goal: Ref | None = None,
    link: str | None = None,
) -> Receipt:
    """`stakes` are the person's own word, and `guessed_stakes` a model's. Either may be raised, not lowered.

    `teammate` is a user id whose profile is already stored.
    """
    if teammate == ctx.person.user_id:
        teammate = None
    if teammate and effect:
        raise Refusal("A teammate's answer is only recorded: it can't change your items.")
    card = new_item(ctx, Kind.QUESTION if teammate else Kind.CARD, question, goal=goal, link=link)
    set_options(card, options or (YES_NO if effect else ()), recommend)
    card.stated_stakes = None if teammate or stakes == Stakes.UNSTATED else stakes
    card.stakes = card.stated_stakes or guessed_stakes
    raise_stakes(card)
    if effect:
        option = pick_option(card, effect.option) if effect.option else card.options[0]
        card.effect, target = stored_form(ctx, effect, option)
        _weigh_target(card, target)
    return _put_to_teammate(ctx, card, teammate) if teammate else file(ctx, card)


def answer(ctx: PersonContext, ref: Ref, option: str | int) -> Receipt:
    """`option` is a button's index, or text as `pick_option` reads it. A card with no options takes any."""
    card = _to_answer(ctx, ref)
    if isinstance(option, int):
        _close(ctx, card, card.options[option], AnsweredHow.TAPPED)
    else:
        is_option = card.options and not card.asked_by  # An agent gets typed words as they were written.
        chosen = pick_option(card, option) if is_option else required_text(option, "A reply")
        _close(ctx, card, chosen, AnsweredHow.TYPED)
    return receipt_for(ctx, card)


def reply(ctx: PersonContext, ref: Ref, words: str) -> Receipt:
    """Answers any card in the person's own words, which are kept as written and never read as an option.

    Until an agent has had its answer, further words are added to earlier ones, or take the place of a tap.
    """
    card = find(ctx, ref)
    if card.asked_by and card.status != Status.OPEN:
        _refuse_unless_still_waited_for(ctx, card)
        words = f"{card.answer}\n{words}" if card.answered_how == AnsweredHow.TYPED else words
    else:
        card = _to_answer(ctx, ref)
    _close(ctx, card, required_text(words, "A reply"), AnsweredHow.TYPED)
    return receipt_for(ctx, card)


def _refuse_unless_still_waited_for(ctx: PersonContext, card: CardData) -> None:
    if card.is_final or has_expired(card, ctx.now):
        has_it = card.is_final and card.status == Status.DONE
        cause = "has already had the answer to" if has_it else "no longer waits for"
        raise Refusal(
            f"{card.asked_by} {cause} #{card.number}, so it won't get this. Tell it yourself, where it runs."
        )


def _to_answer(ctx: PersonContext, ref: Ref) -> Item:
    card = find_open(ctx, ref)
    if card.kind in (Kind.QUESTION, Kind.REQUEST):
        raise Refusal(f"#{card.number} is for your teammate to answer. You can drop it.")
    card = find_open(ctx, ref, Kind.CARD)
    if card.is_request:
        raise Refusal(
            f"#{card.number} is a request. `/hyperactive accept {card.number}` takes it on, "
            f"and `/hyperactive drop {card.number}` declines it."
        )
    return card


def settle(ctx: PersonContext, card: Item) -> None:
    """Takes the recommendation of a card that was asked twice, and owes its owner the news."""
    card.never_settle |= has_expired(card, ctx.now)
    target = ctx.item(card.effect.get("id"))
    if target:
        _weigh_target(card, target)
    raise_stakes(card)
    if may_settle(card) and card.recommended:
        _close(ctx, card, card.recommended, AnsweredHow.SETTLED)
    else:
        ctx.replan(card)


def mute_asker(ctx: PersonContext, ref: Ref) -> Receipt:
    """Declines the teammate's open cards, and takes no more cards, requests or news from them."""
    card = find_open(ctx, ref, Kind.CARD, Kind.REQUEST, Kind.PROMISE)
    if not card.teammate_id:
        raise Refusal(f"#{card.number} is your own {card.kind}.")
    shared = ctx.open_items(Kind.CARD, Kind.REQUEST).where(Item.teammate_id == card.teammate_id)
    theirs = ctx.session.exec(shared).all()
    with changing(ctx, card, ChangeKind.MUTED) as pending:
        pending.touch(ctx.profile)
        ctx.profile.muted = sorted({*ctx.profile.muted, card.teammate_id})
        for other in theirs:
            if other.kind == Kind.CARD:
                pending.close(other, Status.DECLINED)
            else:
                pending.touch(other)
        for promise in ctx.session.exec(
            ctx.open_items(Kind.PROMISE).filter_by(teammate_id=card.teammate_id)
        ).all():
            if (terms := shared_of(promise)) and terms.is_nudge_owed:
                terms.is_nudge_owed = False
                ctx.replan(promise)
    return receipt_for(ctx, card)


def _weigh_target(card: CardData, target: SideData) -> None:
    """As much rides on a card as on the item that it acts on. Only a tap changes a shared one."""
    card.stakes = checked_stakes(target.text, Stakes(card.stakes or Stakes.UNSTATED))
    card.never_settle |= bool(target.shared_id) or not is_harmless(target.text)


def _close(ctx: PersonContext, card: Item, option: str, how: AnsweredHow) -> None:
    action = ChangeKind.SETTLED if how == AnsweredHow.SETTLED else ChangeKind.ANSWERED
    with changing(ctx, card, action, option) as pending:
        pending.close(card, Status.DONE)
        card.answer, card.answered_how, card.answered_at = option, how, ctx.now
        card.answered_by = None if how == AnsweredHow.SETTLED else ctx.person.user_id
        if action == ChangeKind.SETTLED:
            card.notice = Rule.SETTLED
        apply_effect(ctx, pending, card)


def _put_to_teammate(ctx: PersonContext, question: Item, teammate: str) -> Receipt:
    with teammate_context(ctx, teammate) as theirs:
        refuse_unless_open_to(theirs, ctx.person.user_id, more=1)
        # The asker's goal and link are the asker's own business.
        card = new_item(theirs, Kind.CARD, question.text)
        share(ctx, question, theirs, card)
        arrives_at = receipt_for(theirs, card).arrives_at
    return replace(file(ctx, question), arrives_at=arrives_at)
