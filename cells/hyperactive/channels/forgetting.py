"""What `forget` does in channels, before the person's rows are deleted."""

from sqlmodel import col, delete, select

from cells.hyperactive.channels import letters, polls, schedules
from cells.hyperactive.channels.digest import redraw_digest
from cells.hyperactive.channels.open_blockers import drop_blockers
from cells.hyperactive.context import PersonContext
from storage.tables.channels import ChannelCard, OpenBlocker, Response, Round, Schedule, Vote
from storage.tables.outbox import Letter, Priority


def withdraw_from_channels(ctx: PersonContext) -> None:
    """Each message is drawn when it is sent, and so without the rows that are about to go."""
    session = ctx.session
    for schedule in session.exec(select(Schedule).filter_by(**ctx.owner).with_for_update()).all():
        schedules.stop(session, schedule, schedules.StopCause.CREATOR_FORGOTTEN)
    unposted = select(Letter).filter_by(team_id=ctx.person.team_id, kind=letters.REMINDER)
    for letter in session.exec(unposted.with_for_update()).all():
        if letter.payload["by"] == ctx.person.user_id:
            session.delete(letter)
    for schedule_id in session.exec(select(OpenBlocker.schedule_id).filter_by(**ctx.owner)).all():
        drop_blockers(session, schedule_id, [ctx.person.user_id])
    shown = select(Response.round_id).filter_by(**ctx.owner)
    shown = shown.where(col(Response.answered_at).is_not(None) | col(Response.is_away))
    for round_ in session.exec(select(Round).where(col(Round.id).in_(shown))).all():
        redraw_digest(session, round_, Priority.BULK)
    asked = select(ChannelCard.id).filter_by(**ctx.owner)
    voted = select(Vote.card_id).filter_by(**ctx.owner)
    touched = select(ChannelCard).where(col(ChannelCard.id).in_(asked) | col(ChannelCard.id).in_(voted))
    for poll in session.exec(touched.with_for_update()).all():
        if poll.is_closed and poll.owner_id != ctx.person.user_id:
            poll.final_count = poll.final_count or polls.votes_by_option(session, poll)
        else:
            polls.redraw(session, poll)
    session.exec(delete(Vote).where(col(Vote.card_id).in_(asked)))
