"""Finds the answer that a reply states, and says whether it is right. No model takes part."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from cells.bench.questions import Question

MARKUP = re.compile(r"[*`$]|\\[()\[\]]|\\text|⟦[^⟧]*⟧")
LEAD = re.compile(r"\banswer(?:\s+is\b\s*:?|\s*:)\s*|\\boxed\{", re.IGNORECASE)
# A full stop ends the statement, but not the one after a choice's letter, an initial or a title.
STATEMENT_END = re.compile(
    r"\n|(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!](?:\s|$)|,?\s(?:because|since)\b|,\snot\b|;|\s[–—]\s"
)
CLAUSE_END = re.compile(r",\s|\s[(\[-]|\.\s")
SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+")
FILLER = {"the", "a", "it", "is", "was", "s"}
HEDGE = re.compile(r"\b(?:or|not)\b", re.IGNORECASE)
NUMBER = re.compile(r"(?<![\w.])-?(?:\d+/[1-9]\d*|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)")
SEVERAL_LETTERS = re.compile(r"\W*[A-Z](?:\W+(?:or|and)\W+|\W*[,/]\W*)[A-Z](?:$|[.),])")
LETTER = re.compile(r"\W*(?i:(?:option|choice)\s+)?\W*([A-Za-z])(?:$|[.):,}\]]|\s+[-(])")


@dataclass(frozen=True, slots=True)
class Mark:
    stated: str | None
    """In one spelling, so that equal answers can be counted. None if the reply states no clear answer."""
    is_right: bool = False


def prompt_for(question: Question) -> str:
    """Every way of answering is sent these same words."""
    form = "a number" if _is_number(question) else "a few words"
    form = "the letter of one choice" if question.choices else form
    return f"{question.text}\n\nState your final answer as “Answer: ” followed by {form}."


def mark(question: Question, reply: str) -> Mark:
    """The last “Answer:” counts. A reply without one counts only if it leaves no doubt."""
    reply = _plain(reply)
    *before, last = LEAD.split(reply)
    statement = STATEMENT_END.split(last, maxsplit=1)[0].strip()
    if question.choices:
        letter = _letter_in(question, statement) or (None if before else _letter_in(question, reply))
        return Mark(letter, letter == question.right_letter)
    if not _is_number(question):
        return _mark_text(question, statement)
    number = _stated_number(statement, question) if before else _only_number(reply, question)
    if number is None and not before and "\n" not in reply and re.search(r"\bbecause\b|\bsince\b", reply):
        number = _only_number(statement, question)  # A recommendation goes on to its reason.
    if number is None:
        return Mark(None)
    return Mark(f"{float(number):.15g}", abs(number - _numbers(question.answer)[0]) <= _tolerance(question))


def majority(marks: Iterable[Mark]) -> Mark:
    """The answer that is stated most often. A tie goes to the one that was stated first."""
    votes = Counter(each for each in marks if each.stated is not None)
    return votes.most_common(1)[0][0] if votes else Mark(None)


def _plain(text: str) -> str:
    return MARKUP.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-").replace("{,}", ",").strip()


def _words(text: str) -> str:
    words = re.findall(r"\w+[+#]*", text.casefold())
    return " ".join(words[1:] if len(words) > 1 and words[0] in ("the", "a", "an") else words)


def _letter_in(question: Question, text: str) -> str | None:
    choices = {letter: _words(_plain(choice)) for letter, choice in question.lettered_choices.items()}
    if exact := [letter for letter, choice in question.lettered_choices.items() if choice == text]:
        return exact[0]
    if SEVERAL_LETTERS.match(text):
        return None
    if (lettered := LETTER.match(text)) and lettered[1].upper() in choices:
        return lettered[1].upper()
    words = f" {_words(text)} "
    named = {letter: choice for letter, choice in choices.items() if f" {choice} " in words}
    longest = max(named, key=lambda letter: len(named[letter]), default=None)
    if longest is None:
        return None
    rest = words.replace(f" {named[longest]} ", " ")
    return None if HEDGE.search(rest) or any(f" {each} " in rest for each in named.values()) else longest


def _mark_text(question: Question, statement: str) -> Mark:
    right = [_words(_plain(each)) for each in (question.answer, *question.also_right)]
    clause = CLAUSE_END.split(statement, maxsplit=1)[0]
    if _words(statement) in right:
        return Mark(right[0], is_right=True)
    if HEDGE.search(statement):
        return Mark(_words(statement) or None)
    # "Fay owns billing" answers "Who owns billing?" with "Fay", unless the question itself offers Fay.
    asked = set(_words(SENTENCE_GAP.split(question.question)[-1]).split())
    echo = set() if asked & set(right[0].split()) - FILLER else asked | FILLER
    stated = _without(echo, _words(clause))
    if stated and stated in (_without(echo, each) for each in right):
        return Mark(right[0], is_right=True)
    return Mark(stated or None)


def _without(left_out: set[str], words: str) -> str:
    return " ".join(word for word in words.split() if word not in left_out)


def _is_number(question: Question) -> bool:
    return bool(NUMBER.fullmatch(_plain(question.answer).strip("%€£ ")))


def _numbers(text: str) -> list[Fraction]:
    # A model that is stuck may write digits without end, which Python refuses to convert.
    return [Fraction(found.replace(",", "")[:100]) for found in NUMBER.findall(_plain(text))]


def _stated_number(statement: str, question: Question) -> Fraction | None:
    result = CLAUSE_END.split(statement, maxsplit=1)[0].rpartition("=")[2]
    numbers = _numbers(result)
    is_hedged = HEDGE.search(result if numbers[1:] else NUMBER.split(result)[0])
    asked = _numbers(question.text)
    return min(numbers, key=asked.__contains__) if numbers and not is_hedged else None


def _only_number(reply: str, question: Question) -> Fraction | None:
    """Numbers that merely repeat the question are set aside."""
    numbers = set(_numbers(reply))
    if len(numbers) > 1:
        numbers -= set(_numbers(question.text))
    return numbers.pop() if len(numbers) == 1 else None


def _tolerance(question: Question) -> Fraction:
    """Unless one is given, a number must round to the answer's decimal places, and a whole one be exact."""
    if question.tolerance is not None:
        return Fraction(question.tolerance)
    places = re.search(r"\.(\d+)", question.answer)
    return Fraction(1, 2 * 10 ** len(places[1])) if places else Fraction(0)
