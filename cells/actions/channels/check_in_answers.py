"""The actions with which a member answers a channel's check-in, and clears their blocker."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions.action import changes, reads
from cells.actions.channels.access import require_full_member, require_open
from cells.actions.channels.naming import Candidate, Named, describe, fitting, locating, quoted, where
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Input
from cells.hyperactive.channels import answers, open_blockers, schedules, typed_answers
from cells.hyperactive.channels.digest import Shared
from cells.hyperactive.context import PersonContext
from cells.kit.actor import Actor
from cells.kit.errors import Refusal, refuse_if_longer

LONGEST_TYPED = 4_000


class OneRound(Input):
    round_id: int


@reads
def show_round(ctx: PersonContext, given: OneRound) -> answers.Asked:
    return answers.as_asked(ctx, given.round_id)


@reads
def draft_answer(ctx: PersonContext, given: OneRound) -> answers.AnswerDraft:
    require_full_member(ctx)
    return answers.draft(ctx, given.round_id)


class RoundAnswer(OneRound):
    shared: Shared


@changes
def answer(ctx: PersonContext, given: RoundAnswer) -> answers.Asked:
    require_full_member(ctx)
    return answers.answer(ctx, given.round_id, given.shared)


@changes
def skip(ctx: PersonContext, given: OneRound) -> answers.Asked:
    return answers.skip(ctx, given.round_id)


class TypedAnswer(Named):
    """Its `id` is a round's. Once it is located, `shared` holds all that a tap would share."""

    text: str = Field(default="", description="A line for each question, then “Blocker: …” if there is one")
    questions: SkipJsonSchema[tuple[str, ...]] = ()
    shared: SkipJsonSchema[Shared] = Shared()
    replaces: SkipJsonSchema[bool] = False


async def rounds_to_answer(core: Core, actor: Actor, given: Named) -> list[Candidate]:
    def find(ctx: PersonContext) -> list[Candidate]:
        rounds = typed_answers.rounds_to_answer(ctx)
        rows = [schedules.find(ctx, schedule_id, lock=False) for schedule_id in rounds]
        found = [Candidate(rounds[each.id], each.channel, describe(each)) for each in rows]
        found = [each for each in found if given.channel in (None, each.channel)]
        if not (found := fitting(found, [each.about for each in found], given.which)):
            raise Refusal(f"No check-in {where(given.channel)} is open for your answer, so I shared nothing.")
        awaiting = typed_answers.rounds_awaiting(ctx)
        return [each for each in found if each.id in awaiting] or found

    return await core.hyperactive.look(actor, find)


async def _locate_answer(core: Core, actor: Actor, given: TypedAnswer) -> TypedAnswer:
    refuse_if_longer(given.text, LONGEST_TYPED, "That answer")
    if not given.text.strip():
        raise Refusal("Write your answer, and I'll show it to you before it is shared.")
    found = await locating(rounds_to_answer)(core, actor, given)

    def read(ctx: PersonContext) -> TypedAnswer:
        require_full_member(ctx)
        asked = answers.as_asked(ctx, found.id)
        shared = typed_answers.read_answer(given.text, asked)
        answers.check(ctx, found.id, shared)
        return TypedAnswer(
            id=found.id,
            channel=asked.channel,
            about=f"{asked.day:%a} {asked.day.day} {asked.day:%b}",
            questions=asked.questions,
            shared=shared,
            replaces=asked.shared is not None,
        )

    return await core.hyperactive.look(actor, read)


@declare(
    "checkin_answer",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    requires=("text",),
    question=lambda given: Question(
        f"Share this in {{channel}}, {'in place of' if given.replaces else 'as'} your answer for {{about}}?",
        "Share it",
    ),
    locate=_locate_answer,
)
def share_answer(ctx: PersonContext, given: TypedAnswer) -> answers.Asked:
    """Answer a channel's check-in, after a preview."""
    require_open(ctx, answers.as_asked(ctx, given.id).channel)
    return answers.answer(ctx, given.id, given.shared)


async def own_blockers(core: Core, actor: Actor, given: Named) -> list[Candidate]:
    def find(ctx: PersonContext) -> list[Candidate]:
        rows = open_blockers.own_blockers(ctx, given.channel)
        candidates = [Candidate(each.id, channel, quoted(each.text)) for each, channel in rows]
        if not (found := fitting(candidates, [each.text for each, _ in rows], given.which)):
            raise Refusal(f"You have no {'such' if rows else 'open'} blocker {where(given.channel)}.")
        return found

    return await core.hyperactive.look(actor, find)


@declare(
    "unblocked",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Clear your blocker {about} in {channel}?", "It's cleared"),
    locate=locating(own_blockers),
)
def clear_blocker(ctx: PersonContext, given: Named) -> str:
    """Clear the blocker that you shared in a channel's check-in."""
    return answers.clear_blocker(ctx, given.id)
