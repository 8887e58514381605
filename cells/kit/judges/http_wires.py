"""The System One and Chat Completions wires.

Both are one POST, so they use httpx directly. The model library's System One client takes seconds to
import, can't be given a full URL, and adds a key from the environment where none should be sent.
"""

import asyncio
import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import httpx
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from cells.kit.judges.connections import Backend, JudgeEndpoint
from cells.kit.judges.questions import Answers, Declined, Question, State, StatusError
from cells.kit.metering import Used

# Some servers leave out the opening tag, and a reply that was cut off lacks the closing one.
THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL | re.IGNORECASE)
JSON_OBJECT = re.compile(r'\{(?:"(?:[^"\\]|\\.)*+"|[^{}"])*+\}')


class HttpWire:
    def __init__(self, endpoint: JudgeEndpoint) -> None:
        self._endpoint = endpoint

    async def open(self) -> None:
        # Reading the certificate store takes tens of milliseconds. The judge holds the deadline.
        self._client = await asyncio.to_thread(httpx.AsyncClient, timeout=None)

    async def close(self) -> None:
        await self._client.aclose()

    async def _post(self, url: str, body: Mapping[str, object]) -> bytes:
        key = self._endpoint.key
        try:
            response = await self._client.post(
                url, json=body, headers={"Authorization": f"Bearer {key}"} if key else {}
            )
        except httpx.HTTPError:
            raise ConnectionError from None
        if not response.is_success:
            raise StatusError(response.status_code)
        return response.content


class _Usage(BaseModel):
    input_tokens: int = Field(
        0, ge=0, lt=2**31, validation_alias=AliasChoices("input_tokens", "prompt_tokens")
    )
    output_tokens: int = Field(
        0, ge=0, lt=2**31, validation_alias=AliasChoices("output_tokens", "completion_tokens")
    )
    cost: float | None = Field(None, ge=0, allow_inf_nan=False)
    """OpenRouter's addition."""


class _ReplyWithUsage(BaseModel):
    usage: _Usage


def _used_by(reply: bytes) -> Used:
    try:
        return Used(**_ReplyWithUsage.model_validate_json(reply).usage.model_dump())
    except ValidationError:  # The verdict is good without it.
        return Used()


class _SystemOneReply(BaseModel):
    answers: dict[str, dict[str, object]]


class SystemOneWire(HttpWire):
    async def ask(self, state: State, questions: Mapping[str, Question]) -> Answers:
        asked = {name: question.on_the_wire() for name, question in questions.items()}
        reply = await self._post(
            self._url, {"model": self._endpoint.model, "state": state, "questions": asked}
        )
        answers = _SystemOneReply.model_validate_json(reply).answers
        if any(answer.get("type") == "refusal" for answer in answers.values()):  # OpenRouter's addition.
            raise Declined
        return Answers(answers, _used_by(reply))

    @property
    def _url(self) -> str:
        url = self._endpoint.url
        path = urlsplit(url).path.rstrip("/")
        if path.endswith("/v1"):
            return f"{url.rstrip('/')}/systemone"
        is_custom = self._endpoint.connection.backend is Backend.CUSTOM
        if path.endswith(("/systemone", "/decisions")) or (is_custom and path):
            return url
        return f"{url.rstrip('/')}/v1/systemone"


class _ChatMessage(BaseModel):
    content: str


class _ChatChoice(BaseModel):
    message: _ChatMessage


class _ChatReply(BaseModel):
    choices: list[_ChatChoice] = Field(min_length=1)


class ChatWire(HttpWire):
    """Asks for one flat JSON object, such as {"effort": "high", "confidence": 0.9}."""

    _takes_schema = True

    async def ask(self, state: State, questions: Mapping[str, Question]) -> Answers:
        url = self._endpoint.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        with_schema = self._takes_schema
        try:
            reply = await self._post(url, self._body(state, questions, with_schema))
        except StatusError as refusal:
            if not with_schema or refusal.status not in {400, 422, 501}:
                raise
            # Not every server knows `response_format`. The instructions describe the form too.
            reply = await self._post(url, self._body(state, questions, with_schema=False))
            self._takes_schema = False
        said = _read_reply(_ChatReply.model_validate_json(reply).choices[0].message.content, questions)
        answers = {name: _as_answer(question, said, name) for name, question in questions.items()}
        return Answers(answers, _used_by(reply))

    def _body(self, state: State, questions: Mapping[str, Question], with_schema: bool) -> dict[str, object]:
        text = state if isinstance(state, str) else json.dumps(state, ensure_ascii=False)
        body: dict[str, object] = {
            "messages": [
                {"role": "system", "content": _instructions(questions)},
                {"role": "user", "content": text},
            ]
        }
        if self._endpoint.model:
            body["model"] = self._endpoint.model
        if with_schema:
            schema = {"name": "verdict", "strict": True, "schema": _schema(questions)}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body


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
