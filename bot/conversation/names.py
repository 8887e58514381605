"""The model reads people's names in place of their ids, and its tools get the ids back."""

import re
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, cast

from pydantic_ai.messages import ModelMessage, ModelRequest, ToolReturnPart, UserPromptPart

from bot.slack.directory import Directory

MOST_PEOPLE = 50
PERSON_ARGUMENTS = ("who", "unmute")
_MENTION = re.compile(r"<@([UW][A-Z0-9]+)>")


@dataclass(slots=True)
class Names:
    """Past `MOST_PEOPLE`, an id stays as it is, since each name may cost a call to Slack."""

    directory: Directory
    _by_id: dict[str, str] = field(default_factory=dict)

    async def named(self, message: ModelMessage) -> ModelMessage:
        if not isinstance(message, ModelRequest):
            return message
        parts = [
            replace(cast(Any, part), content=await self._named(part.content))
            if isinstance(part, UserPromptPart | ToolReturnPart) and isinstance(part.content, str)
            else part
            for part in message.parts
        ]
        return replace(message, parts=parts)

    def with_ids(self, arguments: dict[str, Any]) -> dict[str, Any]:
        return {
            key: self._with_ids(value, key in PERSON_ARGUMENTS) if isinstance(value, str) else value
            for key, value in arguments.items()
        }

    async def _named(self, text: str) -> str:
        for user_id in _MENTION.findall(text):
            if user_id not in self._by_id and len(self._by_id) < MOST_PEOPLE:
                name = " ".join((await self.directory.author({"user": user_id})).split())
                taken = {each.casefold() for each in self._by_id.values()}
                spellings = (name if nth == 1 else f"{name} ({nth})" for nth in count(1))
                self._by_id[user_id] = next(each for each in spellings if each.casefold() not in taken)
        return _MENTION.sub(lambda at: f"@{self._by_id[at[1]]}" if at[1] in self._by_id else at[0], text)

    def _with_ids(self, text: str, is_a_person: bool) -> str:
        if is_a_person:
            said = text.strip("<@> ").casefold()
            whole = [id_ for id_, name in self._by_id.items() if name.casefold() == said]
            first = [id_ for id_, name in self._by_id.items() if name.casefold().partition(" ")[0] == said]
            return f"<@{(whole or first)[0]}>" if len(whole or first) == 1 else text
        for user_id, name in sorted(self._by_id.items(), key=lambda each: -len(each[1])):
            text = re.sub(rf"(?<![\w<])@{re.escape(name)}(?!\w)", f"<@{user_id}>", text)
        return text
