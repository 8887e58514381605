"""What a person asks of a panel, and the limits on it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cells.kit.errors import Refusal, refuse_if_longer
from cells.storm.replies import storable

MAX_SEATS = 12
MAX_LINEUP = 4
MAX_QUESTION = 12_000
MAX_SEAT_NAME = 60
MAX_BRIEF = 4_000


@dataclass(frozen=True, slots=True)
class Seat:
    """A viewpoint that the question is answered from."""

    name: str
    brief: str = ""
    questions: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Seat":
        """Reads `NAME: BRIEF`, or a name alone."""
        name, _, brief = text.partition(":")
        return cls(" ".join(name.split()), brief.strip())

    def cleaned(self) -> "Seat":
        return Seat(" ".join(storable(self.name).split()), storable(self.brief).strip(), self.questions)

    @property
    def line(self) -> str:
        """The one-line form that `parse` reads."""
        return " ".join(f"{self.name}: {self.brief}".split()) if self.brief else self.name


@dataclass(frozen=True, slots=True)
class Attachment:
    """A source that only Slack or the terminal can open: a file, or a thread."""

    name: str
    reference: str


@dataclass(frozen=True, slots=True)
class PanelRequest:
    """With no seats they are discovered; with no lineup or judge, the settings' are used."""

    question: str
    seats: tuple[Seat, ...] = ()
    lineup: tuple[str, ...] = ()
    judge: str | None = None
    links: tuple[str, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    deep: bool = False
    rank: bool = False


def split_lineup(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def check_question(question: str) -> None:
    if not question.strip():
        raise Refusal("A panel needs a question, such as “Should we ship on Friday?”")
    refuse_if_longer(question, MAX_QUESTION, "The question")


def check_lineup(lineup: Sequence[str]) -> None:
    if len(lineup) > MAX_LINEUP:
        raise Refusal(f"That lineup has {len(lineup)} models; the limit is {MAX_LINEUP}.")


def check_ranking(lineup: Sequence[str], seats: Sequence[Seat]) -> None:
    """Seats that are still to be found will be three or more."""
    others = len(set(lineup)) - 1
    if not others:
        raise Refusal("Ranking needs a lineup of two or more models, since none ranks its own reports.")
    if others * len(seats) == 1:
        raise Refusal("With one seat on two models, each has one report to rank. Add a seat or a model.")


def check_seats(seats: Sequence[Seat]) -> None:
    if len(seats) > MAX_SEATS:
        raise Refusal(f"That makes {len(seats)} seats; the limit is {MAX_SEATS} seats.")
    for seat in seats:
        if not seat.cleaned().name:
            raise Refusal("A seat has no name. Write each as “NAME: BRIEF”.")
        refuse_if_longer(seat.name, MAX_SEAT_NAME, "A seat’s name (the part before the colon)")
        refuse_if_longer(seat.brief + "".join(seat.questions), MAX_BRIEF, f"The brief of “{seat.name}”")
    for name, count in Counter(seat.cleaned().name.casefold() for seat in seats).items():
        if count > 1:
            raise Refusal(f"Two seats are named “{name}”. Give each its own name.")
