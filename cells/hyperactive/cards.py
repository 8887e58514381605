"""Cards: asking oneself or a teammate, answering, and settling."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import func

from cells.hyperactive.changes import changing
from cells.hyperactive.context import PersonContext
from cells.hyperactive.counterparts import teammate_context
from cells.hyperactive.effects import Effect, apply_effect, stored_form
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.filing import file, has_room, new_item, required_text, store
from cells.hyperactive.harmless import is_harmless
from cells.hyperactive.lookup import Ref, find_open
from cells.hyperactive.planning import may_settle
from cells.hyperactive.stakes import Stakes, checked_stakes
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item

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
    set_options(card, options, recommend)
    card.stakes = stakes
    raise_stakes(card)
    if effect:
        option = pick_option(card, effect.option) if effect.option else card.options[0]
        card.effect, target = stored_form(ctx, effect, option)
        _weigh_target(card, target)
    return _put_to_teammate(ctx, card, teammate) if teammate else file(ctx, card)


def answer(ctx: PersonContext, ref: Ref, option: str | int) -> Receipt:
    """`option` is text, as `pick_option` reads it, or a button's index."""
    card = find_open(ctx, ref)
    if card.kind == Kind.QUESTION:
        raise Refusal(f"#{card.number} is for your teammate to answer. You can drop it.")
    card = find_open(ctx, ref, Kind.CARD)
    chosen = card.options[option] if isinstance(option, int) else pick_option(card, option)
    _close(ctx, card, chosen, ChangeKind.ANSWERED)
    return receipt_for(ctx, card)


def settle(ctx: PersonContext, card: Item) -> None:
    """Takes the recommendation of a card that was asked twice, and owes its owner the news."""
    target = ctx.item(card.effect.get("id"))
    if target:
        _weigh_target(card, target)
    raise_stakes(card)
    if may_settle(card) and card.recommended:
        _close(ctx, card, card.recommended, ChangeKind.SETTLED)
    else:
        ctx.replan(card)


def mute_asker(ctx: PersonContext, ref: Ref) -> Receipt:
    """Declines this card and the asker's other open ones, and takes no more from them."""
    card = find_open(ctx, ref, Kind.CARD)
    if not card.teammate_id:
        raise Refusal(f"#{card.number} is your own card.")
    theirs = ctx.session.exec(ctx.open_items(Kind.CARD).where(Item.teammate_id == card.teammate_id)).all()
    with changing(ctx, card, ChangeKind.MUTED) as pending:
        pending.touch(ctx.profile)
        ctx.profile.muted = sorted({*ctx.profile.muted, card.teammate_id})
        for other in theirs:
            pending.close(other, Status.DECLINED)
    return receipt_for(ctx, card)


def refuse_unless_open_to(theirs: PersonContext, asker: str, more: int) -> None:
    """Whether the asker may put `more` cards to this person or, with 0, reword one that is there."""
    name = theirs.person.name or "That person"
    if theirs.person.is_bot or not theirs.person.reachable:
        raise Refusal(f"{name} can't get messages from me.")
    if asker in theirs.profile.muted or (more and not has_room(theirs, more)):
        raise Refusal(f"{name} isn't taking cards from you at the moment.")
    if more and _open_cards_from(theirs, asker) + more > MAX_OPEN_FROM_ONE_ASKER:
        raise Refusal(
            f"{name} has yet to answer {MAX_OPEN_FROM_ONE_ASKER} of your cards, which is the limit. "
            "Wait for an answer, or drop one."
        )


def refuse_unless_taking_cards_from(ctx: PersonContext, asker: str) -> None:
    """The same rules from the other side, for a person who has just reopened that asker's cards."""
    if asker in ctx.profile.muted:
        raise Refusal("You have muted the person who asked that. Unmute them first.")
    if _open_cards_from(ctx, asker) > MAX_OPEN_FROM_ONE_ASKER:
        raise Refusal(f"That would leave you over {MAX_OPEN_FROM_ONE_ASKER} open cards from one person.")


def _open_cards_from(ctx: PersonContext, asker: str) -> int:
    cards = ctx.open_items(Kind.CARD).where(Item.teammate_id == asker)
    return ctx.session.scalar(cards.with_only_columns(func.count(), maintain_column_froms=True)) or 0


def set_options(card: Item, options: Sequence[str], recommend: str | None) -> None:
    cleaned = [required_text(option, "An option", MAX_OPTION_LENGTH) for option in options if option.strip()]
    if len({option.casefold() for option in cleaned}) < len(cleaned):
        raise Refusal("Two of the options are the same.")
    if options and not 2 <= len(cleaned) <= MAX_OPTIONS:
        raise Refusal(f"A card takes 2 to {MAX_OPTIONS} options, with commas between them.")
    card.options = cleaned or list(YES_NO)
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
    """As much rides on a card as on the item that it acts on."""
    card.stakes = checked_stakes(target.text, Stakes(card.stakes or Stakes.UNSTATED))
    card.never_settle |= not is_harmless(target.text)


def _close(ctx: PersonContext, card: Item, option: str, action: ChangeKind) -> None:
    with changing(ctx, card, action, option) as pending:
        pending.close(card, Status.DONE)
        card.answer = option
        if action == ChangeKind.SETTLED:
            card.notice = Rule.SETTLED
        apply_effect(ctx, pending, card)


def _put_to_teammate(ctx: PersonContext, question: Item, teammate: str) -> Receipt:
    store(ctx, question)
    with teammate_context(ctx, teammate) as theirs:
        refuse_unless_open_to(theirs, ctx.person.user_id, more=1)
        # The asker's goal and link are the asker's own business.
        card = new_item(theirs, Kind.CARD, question.text)
        card.options, card.recommended, card.stakes = question.options, question.recommended, question.stakes
        card.teammate_id, card.twin_id, card.status = ctx.person.user_id, question.id, Status.OPEN
        theirs.replan(card)
        store(theirs, card)
        arrives_at = receipt_for(theirs, card).arrives_at
    question.teammate_id, question.twin_id = teammate, card.id
    return replace(file(ctx, question), arrives_at=arrives_at)
