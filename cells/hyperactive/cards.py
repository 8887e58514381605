"""Cards: asking oneself or a teammate, answering, and settling."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import func
from sqlmodel import col

from cells.hyperactive.agent_card_rules import has_expired
from cells.hyperactive.changes import changing
from cells.hyperactive.context import PersonContext
from cells.hyperactive.counterparts import share, teammate_context
from cells.hyperactive.effects import Effect, apply_effect, stored_form
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.filing import file, has_room, new_item, required_text
from cells.hyperactive.harmless import is_harmless
from cells.hyperactive.lookup import Ref, find_open
from cells.hyperactive.planning import may_settle
from cells.hyperactive.question_form import is_yes_no
from cells.hyperactive.stakes import Stakes, checked_stakes
from cells.hyperactive.vocabulary import AnsweredHow, ChangeKind, Kind, Rule, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item, SharedItem

YES_NO = ("Yes", "No")
YES_NO_WORDS = dict.fromkeys(("yep", "yeah", "ok", "okay", "sure"), "yes") | {"nope": "no", "nah": "no"}
MAX_OPTIONS = 10
MAX_OPTION_LENGTH = 75
MAX_OPEN_FROM_ONE_ASKER = 20


def file_card(
    ctx: PersonContext,
    question: str,
    *,
    options: Sequence[str] = (),
    recommend: str | None = None,
    stakes: Stakes = Stakes.UNSTATED,
    effect: Effect | None = None,
    teammate: str | None = None,
    goal: Ref | None = None,
    link: str | None = None,
) -> Receipt:
    """`teammate` is a user id whose profile is already stored. The stakes may be raised, never lowered."""
    if teammate == ctx.person.user_id:
        teammate = None
    if teammate and effect:
        raise Refusal("A teammate's answer is only recorded: it can't change your items.")
    card = new_item(ctx, Kind.QUESTION if teammate else Kind.CARD, question, goal=goal, link=link)
    set_options(card, options or (YES_NO if effect else ()), recommend)
    card.stakes = stakes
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
    """Answers any card in the person's own words, which are kept as written and never read as an option."""
    card = _to_answer(ctx, ref)
    _close(ctx, card, required_text(words, "A reply"), AnsweredHow.TYPED)
    return receipt_for(ctx, card)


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
    return receipt_for(ctx, card)


def refuse_unless_open_to(theirs: PersonContext, asker: str, more: int) -> None:
    """Whether the asker may put `more` cards to this person or, with 0, reword one that is there."""
    name = theirs.person.name or "That person"
    if theirs.person.is_bot or not theirs.person.reachable:
        cause = "is a bot" if theirs.person.is_bot else "is deactivated" if theirs.person.deactivated else ""
        name = f"{name} {cause}, and" if cause else name
        raise Refusal(f"{name} can't get messages from me.")
    if asker in theirs.profile.muted or (more and not has_room(theirs, more)):
        raise Refusal(f"{name} isn't taking cards or requests from you at the moment.")
    if more and _open_cards_from(theirs, asker) + more > MAX_OPEN_FROM_ONE_ASKER:
        raise Refusal(
            f"{name} has {MAX_OPEN_FROM_ONE_ASKER} open cards and requests from you, which is the limit. "
            "Wait for an answer, or drop one."
        )


def refuse_unless_taking_cards_from(ctx: PersonContext, asker: str) -> None:
    """The same rules from the other side, for a person who has just reopened that asker's cards."""
    if asker in ctx.profile.muted:
        raise Refusal("You have muted the person who asked that. Unmute them first.")
    if _open_cards_from(ctx, asker) > MAX_OPEN_FROM_ONE_ASKER:
        raise Refusal(f"That would leave you over {MAX_OPEN_FROM_ONE_ASKER} open cards from one person.")


def _open_cards_from(ctx: PersonContext, asker: str) -> int:
    """All that the asker has put on this person's list: cards, requests and promises that were told."""
    cards = ctx.open_items().join(SharedItem, col(SharedItem.id) == Item.shared_id)
    cards = cards.where(SharedItem.owner_id == asker)
    return ctx.session.scalar(cards.with_only_columns(func.count(), maintain_column_froms=True)) or 0


def set_options(card: Item, options: Sequence[str], recommend: str | None) -> None:
    cleaned = [required_text(option, "An option", MAX_OPTION_LENGTH) for option in options if option.strip()]
    if len({option.casefold() for option in cleaned}) < len(cleaned):
        raise Refusal("Two of the options are the same.")
    if options and not 2 <= len(cleaned) <= MAX_OPTIONS:
        raise Refusal(f"A card takes 2 to {MAX_OPTIONS} options, with commas between them.")
    card.options = cleaned or (list(YES_NO) if recommend or is_yes_no(card.text or "") else [])
    card.recommended = pick_option(card, recommend) if recommend else None


def raise_stakes(card: Item) -> None:
    card.stakes = checked_stakes(
        "\n".join([card.text, *card.options]), Stakes(card.stakes or Stakes.UNSTATED)
    )


def pick_option(card: Item, typed: str) -> str:
    """The option that was typed in full, by a start that only it has, or by its place in the list."""
    wanted = typed.strip().casefold()
    by_name = {option.casefold(): option for option in card.options}
    if exact := by_name.get(wanted) or by_name.get(wanted.rstrip(".!")):
        return exact
    if meant := by_name.get(YES_NO_WORDS.get(wanted.rstrip(".!"), "")):
        return meant
    if wanted.isdecimal():
        # Among options such as "2 days" and "5 days", a number is never a place in the list.
        starts = [option for name, option in by_name.items() if name.split()[0] == wanted]
        if not any(name[0].isdigit() for name in by_name):
            starts = [option for place, option in enumerate(card.options, 1) if str(place) == wanted]
    else:
        starts = [option for name, option in by_name.items() if wanted and name.startswith(wanted)]
    if len(starts) != 1:
        raise Refusal(f"“{typed[:MAX_OPTION_LENGTH]}” isn't one of the options: {', '.join(card.options)}.")
    return starts[0]


def _weigh_target(card: Item, target: Item) -> None:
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
