"""Hides from the judge which model wrote a report."""

import re
from collections.abc import Iterable

HIDDEN = "[a model]"
FAMILIES = (
    "chatgpt|gpt|claude|gemini|gemma|llama|mistral|mixtral|qwen|deepseek|grok|kimi|smollm"
    "|openai|anthropic|google|meta|alibaba cloud|hugging face|xai"
)
VERSION = r"(?:[- ]?\d(?:[\w.-]*\w)?|[- ](?:opus|sonnet|haiku|pro|flash|mini))*"
SELF_INTRODUCTION = r"\b(I am|I['’]m|speaking as|as|my name is|this is)\s+"
MAKER = (
    rf"(?:,? (?:an? [\w ]{{1,30}} )?(?:made|created|trained|developed|built|from|by)(?: by)? (?:{FAMILIES}))?"
)


class Anonymiser:
    """Hides the lineup's names, and a model's introduction of itself by its family's name.

    A name that is in `subject` is what the panel is about ("Should we move to gpt-5?"). Hiding it would
    leave the judge nothing to read, so it is hidden only where the writer claims it.
    """

    def __init__(self, lineup: Iterable[str], subject: str) -> None:
        names = sorted({name for model in lineup for name in _names_of(model)}, key=len, reverse=True)
        own = "|".join(map(_any_spelling, names))
        self._introduction = re.compile(
            rf"{SELF_INTRODUCTION}(?:{own}|(?:{FAMILIES}){VERSION}){MAKER}(?=[,.;:!]\B|,? I\b|$)",
            re.IGNORECASE | re.MULTILINE,
        )
        mentions = (re.compile(rf"(?<!\w){_any_spelling(name)}(?!\w)", re.IGNORECASE) for name in names)
        self._mentions = [mention for mention in mentions if not mention.search(subject)]

    def cover(self, report: str) -> str:
        report = self._introduction.sub(self._hide_introduction, report)
        for mention in self._mentions:
            report = mention.sub(HIDDEN, report)
        return report

    @staticmethod
    def _hide_introduction(match: re.Match[str]) -> str:
        before = match.string[: match.start()].rstrip(" *_")
        opens_sentence = not before or before[-1] in ".!?:\n("
        is_comparison = match[1].lower() in ("as", "this is") and not opens_sentence  # "as fast as Claude"
        return match[0] if is_comparison else f"{match[1]} {HIDDEN}"


def _names_of(model: str) -> set[str]:
    """`openrouter/meta/llama-4:free` also goes by `meta/llama-4:free`, `llama-4:free` and `llama-4`."""
    parts = model.split("/")
    tails = {"/".join(parts[start:]) for start in range(len(parts))}
    return {name for name in tails | {parts[-1].partition(":")[0]} if len(name) > 2}


def _any_spelling(name: str) -> str:
    return "[-_]".join(map(re.escape, re.split("[-_]", name)))
