"""Turns the clause of a promise into a title: "ok I'll try to push a fix today" is "Push a fix"."""

import re

from cells.hyperactive.language.words import as_title
from cells.hyperactive.noticing.candidates import Candidate
from cells.hyperactive.noticing.days import without_times

LONGEST_TITLE = 120
_HEDGES = (
    r"(?:(?:also|just|probably|prob|definitely|certainly|hopefully|likely|then|still|go ahead and"
    r"|(?:try|attempt|aim|hope|plan|need|have|be able|make sure|be sure|be happy|be glad) (?:to|and)) )*"
)
_COMMITMENT = re.compile(
    r"(?:\b(?:i|we)(?:'ll|'d| shall| can| could| should| would"
    r"| (?:plan|intend|hope|expect|promise|aim|need) to)"
    r"|\b(?:ill|will|gonna|lemme|let me|(?:going|planning|hoping|aiming|happy) to|planning on)|^should)"
    rf" {_HEDGES}",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?i)^(?:(?:<@[^<>]*>|ok|okay|sure|yes|yep|yeah|so|and|but|thanks|i'm|i am|we're|we are)[\s,:]+)+"
)
_ASIDE = re.compile(r"(?i)\s*\([^()]*(?:\)|$)|,? (?:if|unless|when i|once i|as soon as|because|since) .*")
_LOOSE_END = re.compile(
    r"(?i)(?:[\s,;:.!\"*_)–—-]|\b(?:or|and|but|so|by|either|probably|hopefully|maybe|later|early|sometime"
    r"|first thing|at the latest|or so|though|please|thanks)\b)$"
)
_SAYS_NOTHING = re.compile(r"(?i)(?:do|try|be done|answer)?(?: (?:it|that|this|so))?")


def title_of(promise: Candidate) -> str:
    text = without_times(promise.clause, promise.times) + " "
    commitment = _COMMITMENT.search(text)
    task = text[commitment.end() :] if commitment else _OPENING.sub("", text)
    task = re.sub(r"(?i)^be (?=\w+ing\b)", "", _ASIDE.sub("", task)).lstrip(' ,"(*_')
    if len(task) > LONGEST_TITLE:
        task = re.sub(r"\s+\S*$|<[^>]*$", "", task[:LONGEST_TITLE]) + "…"
    while (shorter := _LOOSE_END.sub("", task)) != task:
        task = shorter
    return "Follow up" if _SAYS_NOTHING.fullmatch(task) else as_title(task)
