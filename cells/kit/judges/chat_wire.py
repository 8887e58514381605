"""A chat model as a judge, over Chat Completions."""

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cells.kit.judges.library_wire import LibraryWire, used_by, wire_errors
from cells.kit.judges.questions import Answers, Question, State, StatusError

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelResponse
    from pydantic_ai.models import Model

# Some servers leave out the opening tag, and a reply that was cut off lacks the closing one.
THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL | re.IGNORECASE)
JSON_OBJECT = re.compile(r'\{(?:"(?:[^"\\]|\\.)*+"|[^{}"])*+\}')


class ChatWire(LibraryWire):
    """Asks for one flat JSON object, such as {"effort": "high", "confidence": 0.9}."""

    _takes_schema = True

    async def ask(self, state: State, questions: Mapping[str, Question]) -> Answers:
        with_schema = self._takes_schema
        try:
            reply = await self._request(state, questions, with_schema)
        except StatusError as refusal:
            if not with_schema or refusal.status not in {400, 422, 501}:
                raise
            # Not every server knows `response_format`. The instructions describe the form too.
            reply = await self._request(state, questions, with_schema=False)
            self._takes_schema = False
        said = _read_reply(reply.text or "", questions)
        answers = {name: _as_answer(question, said, name) for name, question in questions.items()}
        return Answers(answers, used_by(reply.usage))

    async def _request(
        self, state: State, questions: Mapping[str, Question], with_schema: bool
    ) -> "ModelResponse":
        from openai import omit
        from pydantic_ai.direct import model_request
        from pydantic_ai.messages import ModelRequest

        text = state if isinstance(state, str) else json.dumps(state, ensure_ascii=False)
        body: dict[str, object] = {"model": self._endpoint.model or omit}
        if with_schema:
            schema = {"name": "verdict", "strict": True, "schema": _schema(questions)}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        prompt = ModelRequest.user_text_prompt(text, instructions=_instructions(questions))
        with wire_errors():
            return await model_request(self._model, [prompt], model_settings={"extra_body": body})

    def _build(self) -> "Model":
        from pydantic_ai.models.openai import OpenAIChatModel
        from pydantic_ai.profiles.openai import OpenAIModelProfile
        from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

        from cells.kit.chat_models.compatible import CompatibleClient

        url = self._endpoint.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        client = self._openai_client(self._aimed(CompatibleClient(asks_for_usage=False, timeout=None), url))
        _ = client.chat.completions  # Its first use imports a good deal.
        provider = OpenAICompatibleProvider("judge", openai_client=client)
        # The library would take thinking that was cut off for the answer, so it is left to `_read_reply`.
        profile = OpenAIModelProfile(thinking_tags=("\0", "\0"))
        self._model = OpenAIChatModel(self._endpoint.model or "judge", provider=provider, profile=profile)
        return self._model


def _instructions(questions: Mapping[str, Question]) -> str:
    lines = ["You judge the user's text; you do not answer it. Reply with one JSON object with these keys."]
    for name, question in questions.items():
        lines.append(f'"{name}": {question.instructions}')
        if isinstance(question.criteria, dict):
            lines += [f'  "{option}" {about or ""}'.rstrip() for option, about in question.criteria.items()]
        elif question.criteria:
            lines += [f"  {level} for {about}" for level, about in enumerate(question.criteria)]
        else:
            lines.append("  The probability of yes, from 0 to 1.")
    return "\n".join([*lines, '"confidence": How sure you are, from 0 to 1.'])


def _schema(questions: Mapping[str, Question]) -> dict[str, object]:
    properties: dict[str, object] = {
        name: {"type": "string", "enum": list(question.criteria)}
        if isinstance(question.criteria, dict)
        else {"type": "number", "minimum": 0, "maximum": len(question.criteria or ("no", "yes")) - 1}
        for name, question in questions.items()
    }
    properties["confidence"] = {"type": "number", "minimum": 0, "maximum": 1}
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _read_reply(content: str, questions: Mapping[str, Question]) -> dict[str, Any]:
    """The last JSON object outside the model's thinking, or a bare word as the first question's answer."""
    content = THINKING.sub("", content)
    if objects := JSON_OBJECT.findall(content):
        return dict(json.loads(objects[-1]))
    return {next(iter(questions)): content.strip(" \r\n\t`*\"'.")}


def _as_answer(question: Question, said: Mapping[str, Any], name: str) -> dict[str, object]:
    value, confidence = said.get(name), said.get("confidence")
    if question.criteria is None:
        return {"noul": value}
    if isinstance(question.criteria, list):
        return {"score": value, "confidence": confidence}
    spellings = {option.lower(): option for option in question.criteria}
    return {"choice": spellings.get(str(value).strip().lower()), "confidence": confidence}
