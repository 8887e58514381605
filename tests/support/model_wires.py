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
        self.calls = [
            (f"call_{self.id[:8]}{index}", name, args if isinstance(args, str) else json.dumps(args))
            for index, (name, args) in enumerate(reply.tool_calls)
        ]
        self.total_tokens = reply.input_tokens + reply.output_tokens


class ChatCompletions(Wire):
    def whole(self):
        message = {"role": "assistant", "content": self.reply.text}
        if self.reply.tool_calls:
            message |= {"content": self.reply.text or None, "tool_calls": self._calls()}
        choice = {"index": 0, "message": message, "finish_reason": self._finish_reason()}
        return self._envelope("chat.completion", [choice]) | self._usage()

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
        yield self._envelope("chat.completion.chunk", []) | self._usage()
        yield "[DONE]"

    def _envelope(self, kind, choices):
        stamp = {"id": f"chatcmpl-{self.id}", "created": int(time.time()), "provider": "Loopback"}
        return stamp | {"object": kind, "model": self.model, "choices": choices}

    def _chunk(self, delta, finish_reason=None):
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return self._envelope("chat.completion.chunk", [choice])

    def _calls(self):
        return [
            {"id": id_, "type": "function", "function": {"name": name, "arguments": arguments}}
            for id_, name, arguments in self.calls
        ]

    def _finish_reason(self):
        return self.reply.finish_reason or ("tool_calls" if self.reply.tool_calls else "stop")

    def _usage(self):
        usage = {
            "prompt_tokens": self.reply.input_tokens,
            "completion_tokens": self.reply.output_tokens,
            "total_tokens": self.total_tokens,
        }
        if self.reply.cached_tokens:
            usage["prompt_tokens_details"] = {"cached_tokens": self.reply.cached_tokens}
        if self.reply.reasoning_tokens:
            usage["completion_tokens_details"] = {"reasoning_tokens": self.reply.reasoning_tokens}
        return {"usage": usage} if self.reply.sends_usage else {}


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
            "output": self._items(),
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
            "usage": self.usage | details | {"total_tokens": self.total_tokens},
        }

    def events(self):
        return (event | {"sequence_number": number} for number, event in enumerate(self._events()))

    def _events(self):
        begun = {"status": "in_progress"}
        yield {"type": "response.created", "response": self.whole() | begun | {"output": [], "usage": None}}
        for index, item in enumerate(self._items()):
            is_text, place = item["type"] == "message", {"item_id": item["id"], "output_index": index}
            empty = item | begun | ({"content": []} if is_text else {"arguments": ""})
            yield {"type": "response.output_item.added", "output_index": index, "item": empty}
            if is_text:
                place |= {"content_index": 0, "logprobs": []}
                for piece in self.pieces:
                    yield {"type": "response.output_text.delta", "delta": piece} | place
            else:
                yield {"type": "response.function_call_arguments.delta", "delta": item["arguments"]} | place
            yield {"type": "response.output_item.done", "output_index": index, "item": item}
        yield {"type": "response.completed", "response": self.whole()}

    def _items(self):
        content = [{"type": "output_text", "text": self.reply.text, "annotations": []}]
        message = {"id": f"msg_{self.id}", "type": "message", "role": "assistant", "content": content}
        calls = [
            {"id": f"fc_{id_}", "type": "function_call", "call_id": id_, "name": name, "arguments": arguments}
            for id_, name, arguments in self.calls
        ]
        return [item | {"status": "completed"} for item in calls or [message]]


class Anthropic(Wire):
    def whole(self):
        calls = [
            {"type": "tool_use", "id": id_, "name": name, "input": json.loads(arguments)}
            for id_, name, arguments in self.calls
        ]
        return {
            "id": f"msg_{self.id}",
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": calls or [{"type": "text", "text": self.reply.text}],
            "stop_reason": "tool_use" if calls else "end_turn",
            "usage": self.usage,
        }

    def events(self):
        whole = self.whole()
        yield {"type": "message_start", "message": whole | {"content": [], "stop_reason": None}}
        for index, block in enumerate(whole["content"]):
            if block["type"] == "text":
                empty, deltas = {"text": ""}, [{"type": "text_delta", "text": piece} for piece in self.pieces]
            else:
                empty, deltas = (
                    {"input": {}},
                    [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}],
                )
            yield {"type": "content_block_start", "index": index, "content_block": block | empty}
            for delta in deltas:
                yield {"type": "content_block_delta", "index": index, "delta": delta}
            yield {"type": "content_block_stop", "index": index}
        yield {"type": "message_delta", "delta": {"stop_reason": whole["stop_reason"]}, "usage": self.usage}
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
        calls = [{"functionCall": {"name": name, "args": json.loads(args)}} for _, name, args in self.calls]
        return {
            "responseId": self.id,
            "modelVersion": self.model,
            "candidates": [{"content": {"role": "model", "parts": calls or [{"text": text}]}} | ending],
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
