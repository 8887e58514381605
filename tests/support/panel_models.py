"""Models for a panel: a ModelServer's `respond` that plays seats and judge."""

import json
import re
from dataclasses import replace

from tests.support.model_server import Reply

TWO_SEATS = '--seat "operations: the deploy window" --seat "support: the queue"'
VERDICT = {
    "recommendation": "Ship on Monday, when the on-call team is whole.",
    "consensus": ["The rollback works."],
    "contradictions": [
        {
            "claim": "Friday is safe",
            "seats_for": ["operations"],
            "seats_against": ["support"],
            "weight": "high",
        }
    ],
    "unresolved": ["Who is awake at 18:00?"],
}
SEATS = [
    {"name": "operations", "brief": "the deploy window", "sceptical": False},
    {"name": "support", "brief": "the queue", "sceptical": False},
    {"name": "doubter", "brief": "what could go wrong", "sceptical": True},
]
STEPS = {
    "You choose the seats": "seats",
    "follow-up questions to the sources": "questions",
    "You rank the reports": "ranking",
    "You are the judge": "verdict",
    "they contradict each other": "rebuttal",
    "Condense this report": "summary",
    "what nobody raised": "blind_spots",
    "Answer the follow-up question": "follow_up",
    "Answer the question from that viewpoint": "report",
}


def step_of(request):
    return next(step for words, step in STEPS.items() if words in request.messages[0]["content"])


def seat_of(request):
    seat = re.match("You hold the seat “(.*?)”", request.text)
    return seat and seat[1]


class PanelModels:
    """Each step's attribute holds a text, a dict to send as JSON, a Reply, or a function of the request."""

    def __init__(self, server):
        self.server = server
        server.respond = self._respond
        self.delay = 0
        self.seats = {"seats": SEATS}
        self.questions = {"questions": ["How long does a rollback take?"]}
        self.report = lambda request: f"The view of {seat_of(request)}."
        self.ranking = lambda request: {"ranking": re.findall(r"^Report (\d+)$", request.text, re.M)}
        self.summary = "In short: wait."
        self.verdict = VERDICT
        self.rebuttal = lambda request: f"{seat_of(request)} holds its ground."
        self.blind_spots = {"blind_spots": ["Nobody asked the customers."]}
        self.follow_up = "Support fears the queue."

    def settings(self, provider=None, **storm):
        return {
            "model": "alpha/model-a",
            "allowed_models": ["alpha/model-*"],
            "providers": {"alpha": self.server.provider(**provider or {})},
            "storm": storm,
        }

    def asked(self, step):
        return [request for request in self.server.requests if step_of(request) == step]

    def _respond(self, request):
        reply = getattr(self, step_of(request))
        reply = reply(request) if callable(reply) else reply
        reply = json.dumps(reply) if isinstance(reply, dict) else reply
        reply = Reply(reply) if isinstance(reply, str) else reply
        return replace(reply, delay=reply.delay or self.delay)
