"""The judge's verdict: its schema, and a reading of it that cites only real seats and checked words."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel

from cells.storm.quotations.citations import Citation
from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.replies import (
    Json,
    Unreadable,
    as_objects,
    as_text,
    as_texts,
    find_object,
    list_schema,
    object_schema,
    text_schema,
)

WEIGHTS = ("high", "medium", "low")
HOW_MUCH = {"high": "matters a lot", "medium": "matters somewhat", "low": "matters little"}
NO_SUCH_SEAT = "[no such seat]"
SEAT_TRIMMINGS = re.compile(r"^\W*(?:the\s+)?(?:seat\W+)?|(?:\s+seat)?\s*(?:\(.*\))?\W*$", re.IGNORECASE)


class Stand(StrEnum):
    FOR = "for"
    AGAINST = "against"
    SPLIT = "split"
    """The seat's reports, from different models, disagree."""
    SILENT = "–"
    MISSING = "missing"
    """The report failed, and the judge never read it."""


class Author(NamedTuple):
    """Who wrote a report."""

    seat: str
    model: str

    def __str__(self) -> str:
        return f"“{self.seat}” on {self.model}"


class Claim(BaseModel):
    claim: str
    evidence: Citation | None = None
    """The words that the judge offered for it, as checked."""


class Contradiction(Claim):
    seats_for: list[str]
    seats_against: list[str]
    weight: str

    @property
    def sides(self) -> str:
        """Such as `for: operations; against: support; weight: high`."""
        parts = {
            "for": ", ".join(self.seats_for),
            "against": ", ".join(self.seats_against),
            "weight": self.weight,
        }
        return "; ".join(f"{label}: {value}" for label, value in parts.items() if value)

    @property
    def sides_in_words(self) -> str:
        """As `sides`, for people: `for: operations; against: support; matters a lot`."""
        sides = self.model_copy(update={"weight": ""}).sides
        return "; ".join(filter(None, (sides, HOW_MUCH.get(self.weight.lower(), self.weight))))

    def stand_of(self, seat: str) -> Stand:
        if seat in self.seats_for:
            return Stand.SPLIT if seat in self.seats_against else Stand.FOR
        return Stand.AGAINST if seat in self.seats_against else Stand.SILENT


class Position(BaseModel):
    """Where one report stands on the recommendation."""

    seat: str
    model: str
    stand: Stand


class Verdict(BaseModel):
    recommendation: str
    reason: str = ""
    """The main reason for it. Some verdicts have it within the recommendation."""
    consensus: list[Claim]
    contradictions: list[Contradiction]
    """The weightiest first."""
    unresolved: list[str]
    condensed: int = 0
    """How many reports the judge read as summaries, for want of room."""
    shortened: int = 0
    """How many it read with their middle left out."""
    positions: list[Position] = []
    would_change: str = ""
    """The new fact that would change the recommendation."""
    ranking: list[Author] = []
    """The judge's order of the reports, the best first. It is asked for one only if the models rank too."""

    @property
    def advice(self) -> str:
        return f"{self.recommendation} {self.reason}".strip()

    def stands(self, seats: Sequence[str]) -> list[list[str]]:
        """A table, header first, of which seat stands where on each contradiction."""
        rows = [[each.claim, each.weight, *map(each.stand_of, seats)] for each in self.contradictions]
        return [["Claim", "Weight", *seats], *rows]


def ranking_schema() -> Json:
    return list_schema({"type": "integer"})


def ranked(numbers: object, authors: Sequence[Author]) -> list[Author]:
    """The reports that a model named by their numbers, in its order, each once."""
    by_number = {str(number): author for number, author in enumerate(authors, 1)}
    named = re.findall(r"\d+", as_text(numbers))
    return list(dict.fromkeys(by_number[number] for number in named if number in by_number))


def verdict_schema(seats: Sequence[str], grounded: bool, with_ranking: bool = False) -> Json:
    evidence = {"quotation": text_schema(), "passage": {"type": "integer"}} if grounded else {}
    contradiction = object_schema(
        claim=text_schema(),
        seats_for=list_schema(text_schema() | {"enum": list(seats)}),
        seats_against=list_schema(text_schema() | {"enum": list(seats)}),
        weight=text_schema() | {"enum": list(WEIGHTS)},
        **evidence,
    )
    return object_schema(
        recommendation=text_schema(),
        reason=text_schema(),
        consensus=list_schema(object_schema(claim=text_schema(), **evidence) if grounded else text_schema()),
        contradictions=list_schema(contradiction),
        unresolved=list_schema(text_schema()),
        reports_for=list_schema({"type": "integer"}),
        reports_against=list_schema({"type": "integer"}),
        would_change=text_schema(),
        **({"ranking": ranking_schema()} if with_ranking else {}),
    )


class VerdictReader:
    """Reads one reply. `seats` are those whose reports the judge was given.

    `authors` are the seat and model of each report, in the order of their numbers.
    """

    def __init__(self, seats: Sequence[str], library: PassageIndex, authors: Sequence[Author] = ()) -> None:
        self._authors = authors
        self._seats = {_bare(seat): seat for seat in seats} | {seat.casefold(): seat for seat in seats}
        self._library = library
        self._invented: set[str] = set()

    async def read(self, reply: str) -> Verdict:
        found = find_object(reply, ["recommendation", "synthesis"])
        disputes = [
            (item, self._real(item.get("seats_for")), self._real(item.get("seats_against")))
            for item in _with_claims(found.get("contradictions"))
        ]
        recommendation = await self._prose(found.get("recommendation") or found.get("synthesis"))
        if not recommendation:
            raise Unreadable("has no recommendation")
        contradictions = [
            Contradiction(
                **dict(await self._claim(item)),
                seats_for=pro,
                seats_against=contra,
                weight=await self._prose(item.get("weight")),
            )
            for item, pro, contra in disputes
            if pro or contra
        ]
        held_by_nobody = [item["claim"] for item, pro, contra in disputes if not pro and not contra]
        open_points = as_texts(as_texts(found.get("unresolved")) + held_by_nobody)
        return Verdict(
            recommendation=recommendation,
            reason=await self._one_line(found.get("reason")),
            consensus=[await self._claim(item) for item in _with_claims(found.get("consensus"))],
            contradictions=sorted(contradictions, key=_lightness),
            unresolved=[await self._prose(point) for point in open_points if _has_words(point)],
            positions=self._positions(found),
            would_change=await self._one_line(found.get("would_change")),
            ranking=ranked(found.get("ranking"), self._authors),
        )

    def _positions(self, found: Json) -> list[Position]:
        """A report that the judge puts on both sides, or on neither, takes no side."""
        pro, contra = (
            set(re.findall(r"\d+", as_text(found.get(key)))) for key in ("reports_for", "reports_against")
        )
        stands = dict.fromkeys(pro - contra, Stand.FOR) | dict.fromkeys(contra - pro, Stand.AGAINST)
        return [
            Position(seat=seat, model=model, stand=stands.get(str(number), Stand.SILENT))
            for number, (seat, model) in enumerate(self._authors, 1)
        ]

    def _real(self, names: object) -> list[str]:
        if isinstance(names, str) and names.casefold() not in self._seats:
            names = names.split(",")
        real = []
        for name in as_texts(names):
            if seat := self._seats.get(name.casefold()) or self._seats.get(_bare(name)):
                real.append(seat)
            elif _bare(name):
                self._invented.add(_bare(name))
        return list(dict.fromkeys(real))

    async def _prose(self, value: object) -> str:
        text = as_text(value)
        for name in self._invented:
            text = re.sub(rf"\b(?:the )?{re.escape(name)} seat\b", NO_SUCH_SEAT, text, flags=re.IGNORECASE)
        return (await self._library.check(text)).text if self._library.passages else text

    async def _one_line(self, value: object) -> str:
        text = await self._prose(value)
        return " ".join(text.split()) if _has_words(text) else ""

    async def _claim(self, item: Json) -> Claim:
        return Claim(claim=await self._prose(item["claim"]), evidence=await self._evidence(item))

    async def _evidence(self, item: Json) -> Citation | None:
        # The judge often copies the quotation with the quotes, number and mark that it saw around it.
        words = re.sub(r"(?:\s*(?:\[\d+\]|⟦[^⟧]*⟧))+\W*$", "", as_text(item.get("quotation"))).strip('"“” ')
        if not words or not self._library.passages:
            return None
        number = re.search(r"[1-9]\d{0,5}", as_text(item.get("passage")))
        checked = await self._library.check(f"“{words}”" + (f" [{number[0]}]" if number else ""))
        # Where the words break into several citations, one that failed must not hide behind the others.
        return min(checked.citations, key=lambda citation: citation.supported, default=None)


def _with_claims(value: object) -> list[Json]:
    by_claim = {as_text(item.get("claim")): item for item in as_objects(value, "claim")}
    return [item | {"claim": claim} for claim, item in by_claim.items() if _has_words(claim)]


def _has_words(point: str) -> bool:
    """Small models fill a list with "1" or "..."."""
    return any(map(str.isalpha, point))


def _bare(seat: str) -> str:
    return SEAT_TRIMMINGS.sub("", seat).casefold()


def _lightness(contradiction: Contradiction) -> int:
    weight = contradiction.weight.lower()
    return WEIGHTS.index(weight) if weight in WEIGHTS else WEIGHTS.index("medium")
