"""A poll in its channel, and what its asker and its voters are told."""

from zoneinfo import ZoneInfo

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.wording import public
from bot.hyperactive.items.wording import joined, words
from bot.slack.blocks import Block, actions, button, confirmation, context, section
from bot.slack.message import Message, notice
from bot.slack.text import counted, slack_time
from cells.hyperactive.channels.polls import Count, OwnVotes

BAR_LENGTH = 10


def _closing(poll: Count) -> str:
    """Slack shows it in each reader's zone."""
    return slack_time(poll.closes_at, ZoneInfo("UTC")) if poll.closes_at else ""


def asking_message(poll: Count) -> Message:
    ending = (
        f"It closes {_closing(poll)}, and I'll send you the result."
        if poll.closes_at
        else "Close the poll there when you have enough votes."
    )
    return notice(f"I'm asking <#{poll.channel}> in your name. {ending}")


def poll_message(poll: Count) -> Message:
    text = f"<@{poll.asker_id}> asks: {public(poll.question)}"
    blocks = [section(text)]
    for index, option in enumerate(poll.options):
        vote = button("Vote", f"{ids.VOTE}#{index}", f"{poll.poll_id}/{index}")
        blocks.append(section(_option_line(poll, option), None if poll.is_closed else vote))
    if poll.is_closed:
        return Message(text, [*blocks, context(_outcome(poll)), *_log_buttons(poll)])
    rules = [
        "Vote for as many as you like." if poll.allows_several else "One vote each, which you can change.",
        "No names are shown.",
        *["The count is hidden from everybody until it closes."] * (poll.votes is None),
        *[f"It closes {_closing(poll)}."] * bool(poll.closes_at),
    ]
    sure = confirmation(
        "Close the poll?", "Nobody can vote after that. Only its asker can close it.", "Close it"
    )
    close = actions(button("Close", ids.CLOSE, str(poll.poll_id), confirm=sure))
    return Message(text, [*blocks, context(" ".join(rules)), close])


def _option_line(poll: Count, option: str) -> str:
    if poll.votes is None:
        return f"*{public(option)}*"
    votes, total = poll.votes[option], sum(poll.votes.values())
    filled = round(BAR_LENGTH * votes / total) if total else 0
    return f"*{public(option)}*\n`{'█' * filled}{'░' * (BAR_LENGTH - filled)}`  {counted(votes, 'vote')}"


def _outcome(poll: Count) -> str:
    closed = f"Closed with {counted(sum((poll.votes or {}).values()), 'vote')}."
    named = " and ".join(f"*{public(option)}*" for option in poll.leaders)
    return f"{closed} {named} {'are tied' if poll.leaders[1:] else 'won'}." if named else closed


def _log_buttons(poll: Count) -> list[Block]:
    buttons = [
        button(
            f"Log “{option}”" if poll.leaders[1:] else "Log as decision",
            f"{ids.LOG_RESULT}#{index}",
            f"{poll.poll_id}/{option}",
        )
        for index, option in enumerate(poll.leaders)
    ]
    return [actions(*buttons)] if buttons else []


def _tally(poll: Count) -> str:
    if poll.votes is None:
        return "The count is hidden until it closes."
    return joined(*(f"{public(option)}: {votes}" for option, votes in poll.votes.items()))


def result_message(poll: Count) -> Message:
    text = f"🗳️ Your poll in <#{poll.channel}>: {words(poll.question, 300)}\n{_outcome(poll)}"
    return Message(text, [section(text), context(_tally(poll)), *_log_buttons(poll)])


def listed_poll(poll: Count) -> Block:
    closes = f", closes {_closing(poll)}" if poll.closes_at else ""
    return section(f"*Poll* by <@{poll.asker_id}>{closes}\n{words(poll.question, 120)}\n{_tally(poll)}")


def own_votes_message(own: OwnVotes) -> Message:
    if not own.options:
        return notice("You have no vote in that poll now.")
    text = f"You voted for {' and '.join(f'*{public(option)}*' for option in own.options.values())}."
    buttons = [
        button(f"Take back “{option}”", f"{ids.TAKE_VOTE_BACK}#{index}", f"{own.poll_id}/{index}")
        for index, option in own.options.items()
    ]
    return Message(text, [section(text), *[actions(*buttons)] * own.allows_several])
