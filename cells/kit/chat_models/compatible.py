"""The HTTP client for a team's own server, which may speak only a little of Chat Completions."""

import json
from typing import Any

import httpx2

JSON = {"content-type": "application/json"}
TOKEN_COUNTS = ("prompt_tokens", "completion_tokens")
TOKEN_DETAILS = ("prompt_tokens_details", "completion_tokens_details")


class CompatibleClient(httpx2.AsyncClient):
    """Asks for no more than is needed, and gives a spare reply the shape that the library insists on."""

    def __init__(self, *, asks_for_usage: bool, **options: Any) -> None:
        super().__init__(**options)
        self._asks_for_usage = asks_for_usage

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        asked = json.loads(request.content)
        # It only asks for a stream's usage, and some servers refuse it.
        if not self._asks_for_usage and asked.pop("stream_options", None):
            headers = {name: value for name, value in request.headers.items() if name != "content-length"}
            request = httpx2.Request(
                request.method, request.url, headers=headers, json=asked, extensions=request.extensions
            )
        response = await super().send(request, **options)
        if not response.is_success or "json" not in response.headers.get("content-type", ""):
            return response
        await response.aread()
        try:
            reply = _completed(response.json(), asked.get("model", "unnamed"))
        except (ValueError, TypeError, KeyError):
            return response  # A stream under the wrong label, or nonsense that the library will name.
        if asked.get("stream"):
            return httpx2.Response(200, text=f"data: {json.dumps(_as_chunk(reply))}\n\n", request=request)
        return httpx2.Response(200, text=json.dumps(reply), headers=JSON, request=request)


def _completed(reply: dict[str, Any], model: str) -> dict[str, Any]:
    if "error" in reply and "choices" not in reply:
        return reply | {"choices": []}
    choices = [
        choice | {"index": index, "message": choice["message"] | {"role": "assistant"}}
        for index, choice in enumerate(reply["choices"])
    ]
    usage = dict.fromkeys(TOKEN_COUNTS, 0) | (reply.get("usage") or {})
    counts = {name: usage[name] or 0 for name in TOKEN_COUNTS}
    details = {name: usage[name] for name in TOKEN_DETAILS if isinstance(usage.get(name), dict)}
    return {
        "id": str(reply.get("id") or ""),
        "object": "chat.completion",
        "model": reply.get("model") or model,
        "choices": choices,
        "usage": counts | details | {"total_tokens": sum(counts.values())},
    }


def _as_chunk(reply: dict[str, Any]) -> dict[str, Any]:
    """A whole reply, as the one event of the stream that was asked for."""
    for choice in reply["choices"]:
        choice["delta"] = choice.pop("message")
        choice["finish_reason"] = choice.get("finish_reason") or "stop"  # Its JSON was whole.
        for index, call in enumerate(choice["delta"].get("tool_calls") or ()):
            call["index"] = index
    return reply | {"object": "chat.completion.chunk"}
