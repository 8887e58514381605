"""A decision service on loopback. It speaks System One, and OpenAI's, Cloudflare's and Google's forms of it.

async with JudgeServer() as judge:
    judge.effort, judge.confidence = "high", 0.9
    environment = judge.environment()  # points `jev` here

Requests and honest replies are checked against typesafe-sdk's schemas. For a chat judge, use ModelServer.
"""

import asyncio
import json

from aiohttp import web
from pydantic import ValidationError
from typesafe_sdk._schemas.models import SystemOneRequest, SystemOneResponse

from tests.support.model_server import Request
from tests.support.waiting import eventually

KEY = "typesafe-test-key"
LEVELS = {"low": 0.0, "medium": 1.0, "high": 2.0}
MAX_OPTIONS = 255


class JudgeServer:
    def __init__(self):
        self.effort = "high"
        self.score = None
        """Follows `effort` unless set."""
        self.skill = None
        """The first candidate unless set."""
        self.probability = 0.88
        self.confidence = 0.9
        self.needs_skill = 0.93
        self.status = 200
        self.hold = None
        """An asyncio.Event: no reply is sent until it is set."""
        self.drips = False
        """The reply never ends, though a byte keeps coming."""
        self.declines = False
        """Its content filter answers every question, as OpenAI's and OpenRouter's may."""
        self.garble = None
        """Takes the honest answers by name, and gives the text to send instead."""
        self.requests = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.origin}/v1/systemone"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def environment(self):
        return {"TYPESAFE_API_KEY": KEY, "TYPESAFE_BASE_URL": self.origin}

    def hang(self):
        self.hold = asyncio.Event()

    async def wait_for_requests(self, count):
        await eventually(lambda: len(self.requests) >= count)

    async def _handle(self, http):
        request = Request(http.path, {k.lower(): v for k, v in http.headers.items()}, await http.read())
        self.requests.append(request)
        if self.hold:
            await self.hold.wait()
        if self.drips:
            return await _drip(http)
        if self.status != 200:
            # Real servers do quote the key that they refuse.
            return web.json_response({"detail": request.headers.get("authorization")}, status=self.status)
        try:
            return self._reply(request)
        except ValidationError as error:
            return web.json_response({"detail": json.loads(error.json())}, status=422)

    def _reply(self, request):
        body = request.body
        if request.path.endswith("/decisions") and 1 in _option_counts(body["questions"]):
            return web.json_response({"error": {"message": "Give 2 to 255 options"}}, status=400)
        if isinstance(body["questions"], list):
            answers = [self._openai_answer(question) for question in body["questions"]]
            return web.json_response({"model": body["model"], "answers": answers, "usage": OPENAI_USAGE})
        SystemOneRequest.model_validate({"state": body.get("input")} | body)
        if any(len(question.get("criteria", ())) > MAX_OPTIONS for question in body["questions"].values()):
            return web.json_response({"detail": "Too many options"}, status=400)
        answers = {name: self._answer(question) for name, question in body["questions"].items()}
        reply = {
            "model": body["model"],
            "answers": answers,
            "usage": {"input_tokens": 90, "output_tokens": 3},
        }
        SystemOneResponse.model_validate(reply)
        if self.declines:
            reply["answers"] = {name: {"type": "refusal"} for name in answers}
        if self.garble:
            return web.Response(text=self.garble(answers), content_type="application/json")
        return web.json_response({"result": reply} if "/ai/run/" in request.path else reply)

    def _answer(self, question):
        if question["type"] == "noul":
            return {"type": "noul", "noul": self.needs_skill}
        if question["type"] == "choice":
            return self._choice(list(question["criteria"]))
        score = LEVELS[self.effort] if self.score is None else self.score
        legend = {str(level): about for level, about in enumerate(question["criteria"])}
        probabilities = {level: max(0.0, 1 - abs(int(level) - score)) for level in legend}
        answer = {"type": "score", "score": score, "confidence": self.confidence}
        return answer | {"legend": legend, "probabilities": probabilities}

    def _choice(self, options):
        choice = next((each for each in (self.effort, self.skill) if each in options), options[0])
        others = len(options) - 1
        probabilities = {each: (1 - self.probability) / others for each in options if each != choice}
        probabilities[choice] = self.probability if others else 1.0
        return {
            "type": "choice",
            "choice": choice,
            "confidence": self.confidence,
            "probabilities": probabilities,
        }

    def _openai_answer(self, question):
        named = {"name": question["name"]}
        if self.declines:
            return named | {"type": "refusal"}
        if question["type"] == "predicate":
            return named | {"type": "predicate", "probability": self.needs_skill}
        if question["type"] == "score":
            answer = self._answer({"type": "score", "criteria": question["levels"]})
            del answer["legend"]
            chances = answer["probabilities"].items()
            listed = [{"value": int(level), "label": level, "probability": p} for level, p in chances]
        else:
            answer = self._choice([option["value"] for option in question["choices"]])
            listed = [{"value": value, "probability": p} for value, p in answer["probabilities"].items()]
        return answer | named | {"probabilities": listed}


OPENAI_USAGE = {
    "input_tokens": 90,
    "output_tokens": 3,
    "total_tokens": 93,
    "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
    "output_tokens_details": {"reasoning_tokens": 0},
}


def _option_counts(questions):
    if isinstance(questions, list):
        return [len(question.get("choices", ())) for question in questions]
    return [len(question.get("criteria", ())) for question in questions.values()]


async def _drip(http):
    response = web.StreamResponse()
    await response.prepare(http)
    while True:
        await response.write(b" ")
        await asyncio.sleep(0.02)
