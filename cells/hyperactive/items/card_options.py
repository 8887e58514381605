"""A card's options and stakes, as they are set at filing and after each edit."""

from collections.abc import Sequence

from cells.hyperactive.items.filing import required_text
from cells.hyperactive.language.question_form import is_yes_no
from cells.hyperactive.stakes.levels import Stakes, checked_stakes
from cells.kit.errors import Refusal
from storage.tables.item_kinds import CardData

YES_NO = ("Yes", "No")
YES_NO_WORDS = dict.fromkeys(("yep", "yeah", "ok", "okay", "sure"), "yes") | {"nope": "no", "nah": "no"}
MAX_OPTIONS = 10
MAX_OPTION_LENGTH = 75


def set_options(card: CardData, options: Sequence[str], recommend: str | None) -> None:
    card.options = options_for(card.text or "", options) or (list(YES_NO) if recommend else [])
    card.recommended = pick_option(card, recommend) if recommend else None


def options_for(question: str, options: Sequence[str]) -> list[str]:
    """The options that were given, checked; or with none, Yes and No if they answer the question."""
    cleaned = [required_text(option, "An option", MAX_OPTION_LENGTH) for option in options if option.strip()]
    if len({option.casefold() for option in cleaned}) < len(cleaned):
        raise Refusal("Two of the options are the same.")
    if options and not 2 <= len(cleaned) <= MAX_OPTIONS:
        raise Refusal(f"A card takes 2 to {MAX_OPTIONS} options, with commas between them.")
    return cleaned or (list(YES_NO) if is_yes_no(question) else [])


def raise_stakes(card: CardData) -> None:
    card.stakes = checked_stakes(
        "\n".join([card.text, *card.options]), Stakes(card.stakes or Stakes.UNSTATED)
    )


def pick_option(card: CardData, typed: str) -> str:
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
