"""`/hyperactive decisions`: searching the logs, and exporting them."""

import re
from collections import defaultdict
from dataclasses import dataclass

from bot.hyperactive.decisions import ids
from bot.hyperactive.decisions.found_view import HOW_TO_SHARE, found_message
from bot.hyperactive.people.uploads import upload_to_dm
from bot.services import Services
from bot.slack.channels import channel_names_of
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Takes, parse_arguments
from bot.slack.message import Message, notice
from bot.slack.requests import Command, Tap
from bot.slack.router import Router
from cells.actions.decisions.logs import DecisionQuery, OneLog, find_decisions, read_logs
from cells.actions.people.export_files import NamedFile
from cells.hyperactive.decisions.markdown import MENTION, log_markdown
from cells.hyperactive.decisions.scopes import log_versions, versions_of_the_prolific
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.people import find_people

MANY_OWN = 100
"""More decisions than a first search could encode while it waits."""
_CHANNEL = re.compile(r"(?:\bin )?<#(\w+)>")


@dataclass(frozen=True, slots=True)
class DecisionCommands:
    services: Services

    def register(self, router: Router) -> None:
        router.action(ids.PAGE, self._turn_page, in_order=True)
        router.action(ids.EXPORT, lambda tap: self._export(tap.actor, tap.value or None))
        self.services.background.at_start(self._prepare)

    def subcommands(self) -> list[Subcommand]:
        return [subcommand_for(find_decisions, "[WORDS] [#CHANNEL] [--export]", self._command)]

    async def _command(self, command: Command, rest: str) -> Message:
        named = _CHANNEL.findall(rest)
        if len(named) > 1:
            raise Refusal("Name one channel, or none for all of yours.")
        arguments = parse_arguments(_CHANNEL.sub("", rest), {"export": Takes.NOTHING})
        channel = named[0] if named else None
        if not arguments.has("export"):
            query = DecisionQuery(words=arguments.text, channel=channel)
            return found_message(await find_decisions(self.services.core, command.actor, query))
        if arguments.text:
            raise Refusal(
                "--export takes a whole log. Leave the words out, or pick a channel from Slack's list."
            )
        return await self._export(command.actor, channel or command.team_channel)

    async def _turn_page(self, tap: Tap) -> None:
        query = DecisionQuery.model_validate_json(tap.value)
        await tap.replace(found_message(await find_decisions(self.services.core, tap.actor, query)))

    async def _export(self, actor: Actor, channel: str | None) -> Message:
        services = self.services
        logs, user_ids = defaultdict(list), set()
        for decision in await read_logs(services.core, actor, OneLog(channel=channel)):
            logs[decision.channel].append(decision)
            user_ids |= {decision.owner_id, *MENTION.findall(decision.model_dump_json())}
        if not logs:
            return notice(f"There is nothing to export yet. {HOW_TO_SHARE}")
        channels = await channel_names_of(services.slack.client, actor.user_id)
        people = await services.database.read(find_people, [(actor.team_id, each) for each in user_ids])
        names = {person.user_id: person.name for person in people.values() if person.name}
        text = "\n".join(log_markdown(channels.get(each, each), log, names) for each, log in logs.items())
        name = f"decisions-{channels.get(channel, channel)}.md" if channel else "decisions.md"
        await upload_to_dm(services, actor, "🧭 Here is the log.", [NamedFile(name, name, text.encode())])
        return notice("🧭 The log is in our DM, as Markdown.")

    async def _prepare(self) -> None:
        services = self.services
        await services.embedded.load()
        read, team_id = services.database.read, services.slack.identity.team_id
        await services.core.decision_search.prepare(await read(log_versions, team_id))
        await services.core.decision_search.prepare(await read(versions_of_the_prolific, team_id, MANY_OWN))
