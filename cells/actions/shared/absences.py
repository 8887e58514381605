"""The action that says who is out."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field, PlainValidator, TypeAdapter, ValidationInfo, WithJsonSchema

from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import AS_STORED, Input, user_id_in
from cells.actions.tool_results import Data
from cells.hyperactive.lists import absences
from cells.hyperactive.lists.absences import Absence, Absences
from cells.hyperactive.when import Period, WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

_PERIOD = TypeAdapter(Period)


def _read_days(value: object, info: ValidationInfo) -> Period | None:
    if not isinstance(value, str):
        return None if value is None else _PERIOD.validate_python(value)
    if not isinstance(info.context, WhenReader):
        raise ValueError("give a Period, or validate with a WhenReader as the context")
    found = info.context.period(value)
    if found is None or found[1]:
        raise Refusal("Which days? Try “tomorrow” or “next week”.")
    return found[0]


class WhosOut(Input):
    days: Annotated[
        Period | None,
        PlainValidator(_read_days),
        AS_STORED,
        WithJsonSchema({"type": "string", "description": "Which days, if not today"}),
    ] = None
    who: str | None = Field(default=None, description="One teammate's name")


def _as_data(found: Absences) -> Data:
    def told(each: Absence) -> Data:
        if each.status is None:
            return {"away_in_digest_of": f"<#{each.channel}>", "on": str(each.day)}
        ends_at = each.status.ends_at and each.status.ends_at.astimezone(found.hours.zone)
        return {"status": each.status.text or each.status.emoji, "until": ends_at and f"{ends_at:%a %F %R}"}

    return {
        "out": [{"who": f"<@{each.user_id}>"} | told(each) for each in found.absences],
        "not_shown": found.total - len(found.absences),
        "known_only_from": "Slack statuses" + " and the writer's channels' digests" * found.has_read_digests,
    }


@declare("whosout", Group.TEAMMATES, only_reads=True, data=_as_data)
async def whos_out(core: Core, actor: Actor, given: WhosOut) -> Absences:
    """Say who is out, by Slack statuses and the digests in your channels."""
    if actor.is_outsider:
        raise Refusal("A guest can't see everybody's status in Slack, so I can't tell you who is out.")
    membership, channels = core.hyperactive.membership, None
    statuses = await membership.statuses()
    with suppress(Refusal):
        channels = await membership.channels_of(actor)
    teammate = user_id_in(given.who) if given.who else None
    return await core.hyperactive.look(actor, absences.whos_out, statuses, channels, given.days, teammate)
