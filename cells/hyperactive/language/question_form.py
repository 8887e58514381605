"""Whether Yes or No would answer a question."""

import re

_ASKS_FOR_WORDS = r"(?:wh(?:at|ich|o|om|ose|en|ere|y)|how)(?:[’']?s)?\b"
_INFORMATION = r"(?:thoughts|ideas?|news|updates?|feedback|suggestions|eta|status)\b"
_OPENS_A_YES_NO = re.compile(
    r"(?:(?:is|are|was|were|do|does|did|has|have|had|could|would|should)(?:n[’']t)?|am|can|can[’']t|will"
    r"|won[’']t|shall|may|might|must|ok|okay|mind)\b"
)
_OPENS_WITH_A_QUESTION_WORD = re.compile(
    rf"(?:(?:and|so|but|by|to|for|in|on|at|from|with|until|since) )*{_ASKS_FOR_WORDS}(?! about)"
)
_ASKS_TO_BE_TOLD = re.compile(
    rf"\b(?:tell (?:me|us)|let (?:me|us) know|you (?:know|remember|say)|remind me|wonder(?:ing)?|any idea) "
    rf"{_ASKS_FOR_WORDS}"
    rf"|^(?:any|your) {_INFORMATION}|^{_INFORMATION}"
    r"(?! (?!(?:on|about|for|from|of|yet|regarding|update)\b))"  # In "Update the docs?" it is a verb.
    r"|^(?:(?:can|could) you )?(?:please )?(?:explain|describe|tell (?:me|us) about)\b"
)
_OFFERS_A_CHOICE = re.compile(r"(?<!yes)(?<!\d) or (?!not\b|no\b|so\b|two\b|something\b)")


def is_a_question(text: str) -> bool:
    """People often leave the mark out."""
    return text.endswith("?") or bool(_OPENS_WITH_A_QUESTION_WORD.match(text.casefold()))


def is_yes_no(question: str) -> bool:
    """Read from its last question, in English. What gives no sign either way, such as "Lunch?", is yes/no."""
    sentences = re.findall(r"(?:[^.!?\n]|\.(?=\w))+\??", question.casefold())
    asked = ([each for each in sentences if each.endswith("?")] or sentences or [""])[-1].strip()
    if _ASKS_TO_BE_TOLD.search(asked) or _OFFERS_A_CHOICE.search(asked):
        return False
    # The last clause that opens like a question decides: "When you're back, can you look?"
    for clause in reversed(re.split(r"[,:;–—]\s*|\s-\s", asked)):
        if _OPENS_WITH_A_QUESTION_WORD.match(clause.strip()):
            return False
        if _OPENS_A_YES_NO.match(clause.strip()):
            return True
    return True
