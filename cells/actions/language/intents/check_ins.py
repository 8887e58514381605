"""Setting up a channel's check-in, running it, answering it and asking about it."""

from dataclasses import replace
from datetime import datetime

from cells.actions.channels import check_in, check_in_answers, check_in_changes
from cells.actions.channels.check_in_changes import CheckInChange, CheckInSkip
from cells.actions.channels.check_in_reports import CheckInQuery, Topic, report
from cells.actions.channels.naming import Named, managed_check_ins, quoted
from cells.actions.language.channel_targets import choice_among, for_one_named
from cells.actions.language.people import channel_of, required_channel
from cells.actions.language.plans import Plan
from cells.actions.language.wishes import Wish, intent
from cells.hyperactive.channels.blockers import only_says_none
from cells.hyperactive.channels.occurrences import repeat_of
from cells.hyperactive.language.references import place_in
from cells.hyperactive.language.words import as_title
from cells.hyperactive.when import Repeat, When
from cells.hyperactive.when.parts import Unit
from cells.hyperactive.when.spans import read_length, read_span
from cells.hyperactive.when.weekly_hours import EVERY_DAY
from cells.kit.errors import Refusal


def _questions(wish: Wish) -> list[str]:
    return [f"{as_title(each).rstrip('?')}?" for each in wish.take("question")]


@intent("checkin")
async def starting(wish: Wish) -> Plan:
    """ "With Ben and Chitra" has the writer in it too."""
    channel, people = await required_channel(wish), wish.take("person")
    if (when := wish.when()) is None:
        raise Refusal("When should I ask? Say it again with a time, such as “every weekday at 9:30”.")
    members = (*people, *["me"] * (bool(people) and wish.says("with")))
    new = check_in.NewChannelCheckIn(
        channel=channel, when=when, questions=tuple(_questions(wish)), members=members
    )
    return [check_in.start_check_in.on(await check_in.start_check_in.located(wish.core, wish.actor, new))]


@intent("checkin_change")
async def changing(wish: Wish) -> Plan:
    """What is to go may be a question, a weekday or a member."""
    going, is_about_questions = wish.take("exception"), wish.says("question", "questions")
    days_going = going if wish.words_before("exception")[-1:] == ["on"] else []
    wish.take("old_time")

    async def complete(given: CheckInChange) -> CheckInChange:
        schedule = await check_in_changes.schedule_to_manage(wish.core, wish.actor, given)
        questions = _new_questions(wish, schedule.questions, going if is_about_questions else [])
        changes = {
            "when": _new_time(wish, repeat_of(schedule), days_going),
            "questions": () if questions == schedule.questions else tuple(questions),
            "add": tuple(wish.take("person")),
            "remove": () if is_about_questions or days_going else tuple(going),
        }
        return given.model_copy(update=changes)

    return await for_one_named(
        wish, managed_check_ins, check_in_changes.change_check_in, CheckInChange(), complete
    )


def _new_questions(wish: Wish, old: list[str], going: list[str]) -> list[str]:
    kept = list(old)
    for said in going:
        place = place_in(said)
        meant = [each for each in old if said.casefold() in each.casefold()] or (
            [] if place is None else old[place:][:1]
        )
        if len(meant) != 1:
            raise Refusal(f"Which question do you mean? It asks {', '.join(map(quoted, old))}.")
        kept = [each for each in kept if each != meant[0]]
    new = _questions(wish)
    if not (kept or new):
        raise Refusal("A check-in needs a question. Give another in its place.")
    replaces = new and wish.says("change", "set", "replace", "update")
    return new if replaces else [*kept, *new]


def _new_time(wish: Wish, old: Repeat | None, days_going: list[str]) -> When | None:
    shift = read_length(" ".join(wish.take("time"))) if wish.has("time") and not wish.has("repeat") else None
    if old and shift:
        new = replace(old, at=(datetime.combine(old.anchor, old.at) + shift).time(), has_time=True)
    elif old and days_going:
        going = read_span(wish.reader, " and ".join(days_going), repeats=True).repeat
        days = (EVERY_DAY if old.unit is Unit.DAY else old.weekdays) - (
            going.weekdays if going else EVERY_DAY
        )
        if not days or old.unit is Unit.MONTH or (old.unit is Unit.DAY and old.interval > 1):
            raise Refusal("Name the days on which it should run, as in “make the stand-up mon and wed”.")
        new = replace(old, unit=Unit.WEEK, weekdays=days)
    else:
        return wish.when()
    return When(new.next_after(wish.reader.now, wish.reader.zone), True, True, bool(new.zone), new)


@intent("checkin_skip", "checkin_pause")
async def leaving_days_out(wish: Wish) -> Plan:
    wish.take("reason")
    if (days := wish.days()) or wish.action == "checkin_skip":
        return await for_one_named(
            wish, managed_check_ins, check_in_changes.skip_check_in, CheckInSkip(days=days)
        )
    return await for_one_named(wish, managed_check_ins, check_in_changes.pause_check_in, Named())


@intent("checkin_resume")
async def resuming(wish: Wish) -> Plan:
    return await for_one_named(wish, managed_check_ins, check_in_changes.resume_check_in, Named())


@intent("checkin_join", "checkin_leave")
async def taking_part(wish: Wish) -> Plan:
    joins = wish.action == "checkin_join"
    find = check_in.check_ins_to_join if joins else check_in.check_ins_to_leave
    return await for_one_named(wish, find, check_in.set_taking_part, check_in.TakingPart(takes_part=joins))


@intent("blockers", "unanswered", "my_answers")
async def reporting(wish: Wish) -> Plan:
    wish.take("person", "kind", "state")
    if [span.text.lower() for span in wish.spans("time")] in (["right now"], ["now"]):
        wish.take("time")
    days = None if "time" in wish.taken else wish.days()
    return [report.on(CheckInQuery(topic=Topic(wish.action), channel=await channel_of(wish), days=days))]


@intent("checkin_answer", takes_any_length=True)
async def answering(wish: Wish) -> Plan:
    if wish.take("state") or (wish.says("cleared", "resolved") and only_says_none(wish.said.text)):
        return await for_one_named(
            wish, check_in_answers.own_blockers, check_in_answers.clear_blocker, Named()
        )
    return await as_check_in_answer(wish)


async def as_check_in_answer(wish: Wish) -> Plan:
    """All of the message is the answer, so nothing in it is left out, and none of it names the check-in."""
    wish.take(*(span.label for span in wish.tagged.spans))
    given = check_in_answers.TypedAnswer(channel=wish.said.channel, text=wish.said.text)
    return await choice_among(wish, check_in_answers.rounds_to_answer, check_in_answers.share_answer, given)
