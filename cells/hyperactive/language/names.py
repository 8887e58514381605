"""Finds the people of a workspace by what their teammates call them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

MENTION = re.compile(r"<@(\w+)(?:\|[^>]*)?>")


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    is_outsider: bool = False
    display_name: str = ""
    handle: str = ""


class Roster:
    def __init__(self, members: Iterable[Member]) -> None:
        self._by_id = {member.id: member for member in members}
        self._by_handle = {member.handle.casefold(): member for member in self._by_id.values()}
        self._usual: defaultdict[str, list[Member]] = defaultdict(list)
        self._rarer: defaultdict[str, list[Member]] = defaultdict(list)
        for member in sorted(self._by_id.values(), key=lambda member: (member.is_outsider, member.name)):
            usual, rarer = _spellings(member)
            for index, spellings in ((self._usual, usual), (self._rarer, rarer)):
                for spelling in spellings - {""}:
                    index[spelling].append(member)

    def named(self, said: str) -> tuple[Member, ...]:
        """All who could be meant. A surname or a handle counts only if it is nobody's first or whole name."""
        said = said.strip()
        if mention := MENTION.fullmatch(said):
            return (self._by_id.get(mention[1]) or Member(mention[1], said),)
        if said.startswith("@") and said[1:] and (member := self._by_handle.get(said[1:].casefold())):
            return (member,)
        spelling = " ".join(_words(said.removesuffix("'s").removesuffix("’s")))
        return tuple(self._usual.get(spelling) or self._rarer.get(spelling, ()))


def _spellings(member: Member) -> tuple[set[str], set[str]]:
    usual, rarer = set(), {" ".join(_words(member.handle))}
    for words in filter(None, map(_words, (member.name, member.display_name))):
        usual |= {words[0], " ".join(words)}
        if words[1:]:
            usual |= {f"{words[0]} {words[-1]}", f"{words[0]} {words[-1][0]}"}
            rarer.add(words[-1])
    return usual, rarer


def _words(name: str) -> list[str]:
    """Without case, accents, punctuation, or an aside such as “(she/her)”."""
    letters = unicodedata.normalize("NFKD", name.partition("(")[0].casefold())
    kept = (
        letter if letter.isalnum() else " "
        for letter in letters
        if not unicodedata.combining(letter) and letter not in "'’-"
    )
    return "".join(kept).split()
