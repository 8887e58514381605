"""The tools that bring in other minds: a panel, a route and a skill."""

from pydantic import Field
from sqlmodel import Session

from bot.conversation.steps import Steps
from bot.conversation.tools.calls import Call, Outcome, Tool
from cells.kit.effort import Effort
from cells.storm.request import PanelRequest, Seat
from storage.tables.storm import Panel


class StormPanel(Tool):
    """Convene a panel of models that weighs a question from several seats. It posts its own verdict later."""

    name = "storm_panel"
    question: str
    seats: tuple[Seat | str, ...] = Field(
        default=(),
        description='Each "NAME: BRIEF". Leave out to have them found',
        json_schema_extra={"items": {"type": "string"}},
    )
    lineup: tuple[str, ...] = Field(default=(), description="Models, only if the writer named them")
    judge: str = Field(default="", description="A model, only if the writer named one")
    sources: tuple[str, ...] = Field(default=(), description="Links to read")
    deep: bool = False

    async def run(self, call: Call) -> Steps:
        storm = call.cells.storm
        seats = tuple(Seat.parse(seat) if isinstance(seat, str) else seat for seat in self.seats)
        request = PanelRequest(
            self.question, seats, self.lineup, self.judge or None, self.sources, deep=self.deep
        )
        panel: Panel

        def convene(session: Session) -> Outcome:
            nonlocal panel
            panel = storm.panels.create(session, call.actor, request, call.turn.channel)
            return Outcome(
                "The panel has a message of its own, where its verdict will come. Don't predict it."
            )

        steps = await call.commit(convene)
        storm.launch(panel)
        return steps


class Route(Tool):
    """Advice on which skill fits a task, and how much reasoning it needs. It changes nothing."""

    name = "switchyard_route"
    task: str
    skills: tuple[str | tuple[str, str], ...] = Field(
        default=(),
        description="Names to choose among. Leave out for the team's skills",
        json_schema_extra={"items": {"type": "string"}},
    )
    effort: Effort | None = Field(default=None, description="The highest effort to advise")

    async def run(self, call: Call) -> Steps:
        skills = dict((skill, "") if isinstance(skill, str) else skill for skill in self.skills)
        advice = await call.cells.switchyard.route(self.task, skills or None, self.effort)
        aside = f"Route: {advice.skill or 'none fits'}"
        return await call.tell(Outcome(f"{advice.line}\n{advice.provenance}", aside=aside))


class LoadSkill(Tool):
    """Read a skill's instructions, to follow them. switchyard_route finds its name."""

    name = "load_skill"
    skill: str = Field(alias="name")

    async def run(self, call: Call) -> Steps:
        prose = await call.cells.switchyard.library.prose(self.skill)
        return await call.tell(Outcome(prose, aside=f"Skill: {self.skill}"))
