"""A scripted reply in each vendor's format: whole, and as the events of a stream."""

import json
import time
from uuid import uuid4


class Wire:
    def __init__(self, request, reply):
        self.model = request.model
        self.reply = reply
        self.id = uuid4().hex
        size = reply.chunk_size
        self.pieces = [reply.text[start : start + size] for start in range(0, len(reply.text), size)]
        self.usage = {"input_tokens": reply.input_tokens, "output_tokens": reply.output_tokens}
        self.total_tokens = reply.input_tokens + reply.output_tokens


class ChatCompletions(Wire):
    def whole(self):
        message = {"role": "assistant", "content": self.reply.text}
        if self.reply.tool_calls:
            message |= {"content": self.reply.text or None, "tool_calls": self._calls()}
        choice = {"index": 0, "message": message, "finish_reason": self._finish_reason()}
        return self._envelope("chat.completion", [choice]) | {"usage": self._usage()}

    def events(self):
        yield self._chunk({"role": "assistant", "content": ""})
        for piece in self.pieces:
            yield self._chunk({"content": piece})
        for index, call in enumerate(self._calls()):
            opening = call | {"index": index, "function": {"name": call["function"]["name"], "arguments": ""}}
            yield self._chunk({"tool_calls": [opening]})
            rest = {"index": index, "function": {"arguments": call["function"]["arguments"]}}
            yield self._chunk({"tool_calls": [rest]})
        yield self._chunk({}, self._finish_reason())
        yield self._envelope("chat.completion.chunk", []) | {"usage": self._usage()}
        yield "[DONE]"

    def _envelope(self, kind, choices):
        stamp = {"id": f"chatcmpl-{self.id}", "created": int(time.time()), "provider": "Loopback"}
        return stamp | {"object": kind, "model": self.model, "choices": choices}

    def _chunk(self, delta, finish_reason=None):
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return self._envelope("chat.completion.chunk", [choice])

    def _calls(self):
        return [
            {
                "id": f"call_{self.id[:8]}{index}",
                "type": "function",
                "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
            }
            for index, (name, args) in enumerate(self.reply.tool_calls)
        ]

    def _finish_reason(self):
        return self.reply.finish_reason or ("tool_calls" if self.reply.tool_calls else "stop")

    def _usage(self):
        return {
            "prompt_tokens": self.reply.input_tokens,
            "completion_tokens": self.reply.output_tokens,
            "total_tokens": self.total_tokens,
        }


class Responses(Wire):
    def whole(self):
        details = {
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 0},
        }
        return {
            "id": f"resp_{self.id}",
            "object": "response",
            "created_at": int(time.time()),
            "model": self.model,
            "status": "completed",
            "output": [self._item()],
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
            "usage": self.usage | details | {"total_tokens": self.total_tokens},
        }

    def events(self):
        place = {"item_id": f"msg_{self.id}", "output_index": 0, "content_index": 0, "logprobs": []}
        begun = {"status": "in_progress"}
        events = [
            {"type": "response.created", "response": self.whole() | begun | {"output": [], "usage": None}},
            {
                "type": "response.output_item.added",
                "output_index": 0,
                "item": self._item() | begun | {"content": []},
            },
            *({"type": "response.output_text.delta", "delta": piece} | place for piece in self.pieces),
            {"type": "response.output_text.done", "text": self.reply.text} | place,
            {"type": "response.output_item.done", "output_index": 0, "item": self._item()},
            {"type": "response.completed", "response": self.whole()},
        ]
        return [event | {"sequence_number": number} for number, event in enumerate(events)]

    def _item(self):
        content = [{"type": "output_text", "text": self.reply.text, "annotations": []}]
        return {
            "id": f"msg_{self.id}",
            "type": "message",
            "role": "assistant",
            "status": "completed",
            "content": content,
        }


class Anthropic(Wire):
    def whole(self):
        return {
            "id": f"msg_{self.id}",
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": [{"type": "text", "text": self.reply.text}],
            "stop_reason": "end_turn",
            "usage": self.usage,
        }

    def events(self):
        yield {"type": "message_start", "message": self.whole() | {"content": [], "stop_reason": None}}
        yield {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}
        for piece in self.pieces:
            yield {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": piece}}
        yield {"type": "content_block_stop", "index": 0}
        yield {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": self.usage}
        yield {"type": "message_stop"}


class Gemini(Wire):
    def __init__(self, request, reply):
        super().__init__(request, reply)
        self.model = request.path.rpartition("/")[2].partition(":")[0]

    def whole(self):
        return self._response(self.reply.text, finishReason="STOP")

    def events(self):
        yield from map(self._response, self.pieces[:-1])
        yield self._response("".join(self.pieces[-1:]), finishReason="STOP")

    def _response(self, text, **ending):
        return {
            "responseId": self.id,
            "modelVersion": self.model,
            "candidates": [{"content": {"role": "model", "parts": [{"text": text}]}} | ending],
            "usageMetadata": {
                "promptTokenCount": self.reply.input_tokens,
                "candidatesTokenCount": self.reply.output_tokens,
                "totalTokenCount": self.total_tokens,
            },
        }


WIRES = {
    "/chat/completions": ChatCompletions,
    "/responses": Responses,
    "/messages": Anthropic,
    "Content": Gemini,
}
"""By how the request's path ends."""
