"""The actions that start, steer and read a panel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema
from sqlmodel import Session

from cells.actions import tool_results
from cells.actions.action import record, require_first_time
from cells.actions.core import Core
from cells.actions.decisions.logs import Topic, recall
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Input
from cells.hyperactive.items.lookup import LARGEST_ID
from cells.kit.actor import Actor
from cells.storm.follow_ups.answers import FollowUps, panel_at
from cells.storm.panels.record import PanelRecord
from cells.storm.panels.request import Attachment, PanelRequest, Seat
from cells.storm.running.panel_run import Watch
from storage.tables.storm import FrozenPanel, Panel, PanelState

LISTED = 15
SeatLine = Annotated[
    Seat,
    BeforeValidator(lambda seat: Seat.parse(seat) if isinstance(seat, str) else seat),
    WithJsonSchema({"type": "string"}),
]


class NewPanel(Input):
    question: str
    seats: tuple[SeatLine, ...] = Field(
        default=(), description='Each "NAME: BRIEF". Leave out to have them found'
    )
    lineup: tuple[str, ...] = Field(default=(), description="Models, only if the writer named them")
    judge: str = Field(default="", description="A model, only if the writer named one")
    sources: tuple[str, ...] = Field(default=(), description="Links to read")
    deep: bool = False
    rank: bool = Field(default=False, description="The models also rank each other. Only if asked for")
    attachments: SkipJsonSchema[tuple[Attachment, ...]] = ()
    channel: SkipJsonSchema[str | None] = None
    """Where its message goes. None is the actor's DM."""
    is_posted: SkipJsonSchema[bool] = True
    """If not, no bot runs it or posts about it: the caller uses `run_panel`, and shows the result."""
    is_charged: SkipJsonSchema[bool] = True
    """Whether its calls come out of the actor's daily allowance."""

    @classmethod
    def of(cls, asked: PanelRequest, **more: object) -> "NewPanel":
        same = {
            name: getattr(asked, name)
            for name in ("question", "seats", "lineup", "deep", "rank", "attachments")
        }
        return cls.model_validate(same | {"judge": asked.judge or "", "sources": asked.links} | more)


@declare(
    "storm",
    Group.PANELS,
    has_subcommand=False,
    tool="storm_panel",
    heard_by=HeardBy.MODELS,
    is_main=True,
    question=Question("Start this panel?", "Start it"),
    data=lambda _: tool_results.PANEL_STARTED,
)
async def start_panel(core: Core, actor: Actor, new: NewPanel) -> FrozenPanel:
    """Convene a panel of models that weighs a question from several seats.

    It posts its own verdict later.
    """
    request = PanelRequest(
        new.question, new.seats, new.lineup, new.judge, new.sources, new.attachments, new.deep, new.rank
    )
    recalled = await recall(core, actor, Topic(text=new.question, channel=new.channel))

    def create(session: Session) -> FrozenPanel:
        require_first_time(session, actor)
        panel = core.panels.create(session, actor, request, new.channel, not new.is_posted, new.is_charged)
        panel.recalls_id = recalled.id if recalled else None
        return record(session, actor, FrozenPanel.of(panel))

    panel = await core.database.write(create)
    if new.is_posted:
        core.launch_panel(panel)
    return panel


class OnePanel(Input):
    panel: int = Field(ge=0, le=LARGEST_ID)
    channel: SkipJsonSchema[str | None] = None
    """Where the actor is. Anyone in a panel's own channel may read it; only its asker may steer it."""


class Approval(OnePanel):
    revision: int
    seats: tuple[SeatLine, ...] | None = None


class Retry(OnePanel):
    revision: int
    without_failed: bool = False
    judge: str = ""
    """A model of the lineup, to replace a judge that failed."""


async def approve_panel(core: Core, actor: Actor, given: Approval) -> FrozenPanel | None:
    return await _move(core, actor, core.panels.approve, given.panel, given.revision, given.seats)


async def retry_panel(core: Core, actor: Actor, given: Retry) -> FrozenPanel | None:
    return await _move(
        core, actor, core.panels.resume, given.panel, given.revision, given.without_failed, given.judge
    )


@declare(
    "stop_panel",
    Group.PANELS,
    has_subcommand=False,
    tool="storm_stop",
    question=Question("Stop panel #{panel}?", "Stop it"),
    data=lambda panel: {"was_running": bool(panel)},
)
async def stop_panel(core: Core, actor: Actor, given: OnePanel) -> FrozenPanel | None:
    """Stop a panel, and keep its finished reports."""
    return await _move(core, actor, core.panels.stop, given.panel)


async def _move(
    core: Core, actor: Actor, move: Callable[..., Panel | None], *args: object
) -> FrozenPanel | None:
    """None if the panel had moved on already, so that nothing changed."""

    def work(session: Session) -> FrozenPanel | None:
        moved = move(session, actor, *args)
        return record(session, actor, FrozenPanel.of(moved) if moved else None)

    panel = await core.database.write(work)
    if panel and panel.state == PanelState.RUNNING and not panel.in_terminal:
        core.launch_panel(panel)
    return panel


@declare("show_panel", Group.PANELS, has_subcommand=False, tool="storm_show", only_reads=True)
async def show_panel(core: Core, actor: Actor, given: OnePanel) -> PanelRecord:
    """Show one of your panels as it stands."""
    return (await core.database.read(core.panels.visible, actor, given.panel, given.channel)).frozen()


async def run_panel(core: Core, actor: Actor, given: OnePanel, watch: Watch | None = None) -> PanelRecord:
    """Works on the actor's panel until it ends or waits for them, unless it is being worked on already."""
    await core.database.read(core.panels.own, actor, given.panel)
    await core.panel_runner.run(given.panel, watch)
    return await show_panel(core, actor, given)


class PanelRange(Input):
    count: SkipJsonSchema[int] = LISTED
    offset: int = Field(default=0, ge=0, le=LARGEST_ID)


@dataclass(frozen=True, slots=True)
class PanelList:
    panels: list[FrozenPanel]
    older: int


def _listed(page: PanelList) -> tool_results.Data:
    return {"panels": [*map(tool_results.panel, page.panels)], "not_shown": page.older}


@declare("panels", Group.PANELS, has_subcommand=False, tool="storm_list", only_reads=True, data=_listed)
async def list_panels(core: Core, actor: Actor, page: PanelRange) -> PanelList:
    """List your latest panels."""
    rows = await core.database.read(core.panels.recent, actor, page.count, page.offset)
    total = await core.database.read(core.panels.count, actor)
    return PanelList([FrozenPanel.of(row) for row in rows], max(0, total - page.offset - len(rows)))


class PanelPost(Input):
    channel: str
    ts: str


async def find_panel(core: Core, _: Actor, post: PanelPost) -> int | None:
    """The id of the panel whose first message that is, if any."""
    found = await core.database.read(panel_at, post.channel, post.ts)
    return found.panel.id if found else None


class PanelQuestion(OnePanel):
    text: str
    key: str
    """The same on every retry, so that the question is answered and paid for once."""


async def ask_follow_up(core: Core, actor: Actor, asked: PanelQuestion) -> None:
    """The judge answers from the reports, in the panel's thread."""
    shown = await show_panel(core, actor, asked)
    await FollowUps(core.database, core.panels, core.gatherer).answer(actor, shown, asked.key, asked.text)
