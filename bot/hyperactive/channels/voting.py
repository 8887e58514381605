"""`/hyperactive poll`, and the taps on a poll."""

from dataclasses import dataclass
from functools import partial

from bot.hyperactive.channels import ids, poll_views
from bot.hyperactive.channels.grammar import CHANNEL_FIRST, named_or_here, required_channel, run_typed
from bot.hyperactive.channels.member_checks import MemberChecks
from bot.hyperactive.items.confirmation import confirmation
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Takes, comma_list, first_word, parse_arguments
from bot.slack.message import Message
from bot.slack.requests import Command, Tap
from bot.slack.router import Router
from cells.actions.channels import polls
from cells.actions.channels.naming import Named
from cells.actions.core import Core
from cells.kit.errors import Refusal

FLAGS = {"options": Takes.TEXT, "closes": Takes.TEXT, "several": Takes.NOTHING, "hidden": Takes.NOTHING}
_A_PERSONS_FLAGS = dict.fromkeys(("recommend", "stakes", "goal"), Takes.TEXT)


async def ask_channel(core: Core, command: Command, text: str) -> Message:
    channel, text = required_channel(text)
    arguments = parse_arguments(text, FLAGS | _A_PERSONS_FLAGS)
    if arguments.flags.keys() - FLAGS.keys():
        raise Refusal("A poll takes only --options, --closes, --several and --hidden.")
    typed = {
        "question": arguments.text,
        "options": comma_list(arguments.one("options") or ""),
        "closes": arguments.one("closes"),
        "several_votes": arguments.has("several"),
        "hidden_count": arguments.has("hidden"),
    }
    return poll_views.asking_message(await run_typed(core, command, polls.ask, channel=channel, **typed))


@dataclass(frozen=True, slots=True)
class Voting:
    core: Core
    members: MemberChecks

    def register(self, router: Router) -> None:
        router.action(ids.VOTE, self._vote, in_order=True)
        router.action(ids.TAKE_VOTE_BACK, self._take_vote_back, in_order=True)
        router.action(ids.CLOSE, self._close)
        router.action(ids.LOG_RESULT, self._log)

    def subcommands(self) -> list[Subcommand]:
        parts = [
            subcommand_for(polls.close, "[#CHANNEL] [WORDS]", self._close_named, name="poll close"),
            subcommand_for(
                polls.log_result, "[#CHANNEL] [WORDS] [--winner A]", self._log_named, name="poll log"
            ),
        ]
        usage = "#CHANNEL QUESTION [--options A,B,C] [--closes WHEN] [--several] [--hidden]"
        fits = rf"{CHANNEL_FIRST}|(?:close|log)\b.*|.*(?:--|—)(?:{'|'.join(FLAGS)})\b.*"
        return [subcommand_for(polls.ask, usage, partial(self._poll, parts), fits=fits), *parts]

    async def _poll(self, parts: list[Subcommand], command: Command, text: str) -> Message | None:
        word, rest = first_word(text)
        if part := next((each for each in parts if each.name == f"poll {word.lower()}"), None):
            return await part.run(command, rest)
        channel, rest = named_or_here(command, text)
        return await ask_channel(self.core, command, f"<#{channel}> {rest}" if channel else rest)

    async def _close_named(self, command: Command, text: str) -> Message:
        channel, rest = named_or_here(command, text)
        arguments = parse_arguments(rest, {"which": Takes.TEXT})
        which = arguments.one("which") or arguments.text
        return poll_views.result_message(
            await run_typed(self.core, command, polls.close, channel=channel, which=which)
        )

    async def _log_named(self, command: Command, text: str) -> Message:
        channel, rest = named_or_here(command, text)
        arguments = parse_arguments(rest, {"which": Takes.TEXT, "winner": Takes.TEXT})
        typed = {"which": arguments.one("which") or arguments.text, "winner": arguments.one("winner")}
        return confirmation(await run_typed(self.core, command, polls.log_result, channel=channel, **typed))

    async def _cast(self, tap: Tap, *, takes_back: bool) -> Message:
        (poll_id, option), channel = map(int, tap.value.split("/")), tap.channel or ""
        if tap.actor.is_outsider:
            raise Refusal("Only a full member of this workspace can vote.")
        await self.members.require(tap, channel)
        ballot = polls.Ballot(channel=channel, poll_id=poll_id, option=option, takes_back=takes_back)
        return poll_views.own_votes_message(await polls.vote(self.core, tap.actor, ballot))

    async def _vote(self, tap: Tap) -> Message:
        return await self._cast(tap, takes_back=False)

    async def _take_vote_back(self, tap: Tap) -> None:
        await tap.replace(await self._cast(tap, takes_back=True))

    async def _close(self, tap: Tap) -> None:
        await polls.close(self.core, tap.actor, Named(id=int(tap.value)))

    async def _log(self, tap: Tap) -> Message:
        poll_id, _, winner = tap.value.partition("/")
        given = polls.PollResult(id=int(poll_id), winner=winner)
        return confirmation(await polls.log_result(self.core, tap.actor, given))
