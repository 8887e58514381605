"""The action that files a decision made in a channel: it recalls that channel's log, and may share."""

from dataclasses import dataclass

from cells.actions.core import Core
from cells.actions.decisions.logs import Topic, recall
from cells.actions.items.filing import NewDecision, file_decision
from cells.actions.items.goal_offers import files
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decisions.sharing import file_shared
from cells.hyperactive.items.entries import Receipt
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.decisions import FrozenSharedDecision

NEEDS_A_CHANNEL = (
    "A decision is shared with a channel. Do this in one, or name one, as in `--share #general`."
)


class ChannelDecision(NewDecision):
    channel: str | None = None
    share: bool = False


@dataclass(frozen=True, slots=True)
class FiledDecision:
    receipt: Receipt
    recalled: FrozenSharedDecision | None


async def decide(core: Core, actor: Actor, new: ChannelDecision) -> FiledDecision:
    earlier = await recall(core, actor, Topic(text=new.text, channel=new.channel))

    def file(ctx: PersonContext, new: ChannelDecision) -> Receipt:
        if not new.channel:
            raise Refusal(NEEDS_A_CHANNEL)
        return file_shared(
            ctx,
            new.text,
            new.channel,
            revisit=new.revisit,
            why=new.why,
            goal=new.goal,
            link=new.link,
            recalls_id=earlier.id if earlier else None,
        )

    return FiledDecision(await (files(file) if new.share else file_decision)(core, actor, new), earlier)
