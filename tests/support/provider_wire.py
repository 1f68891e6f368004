"""The three wire formats that the fake provider reads and writes."""

import json
from collections import namedtuple

Tokens = namedtuple("Tokens", "input cached cache_write output")  # `input` includes the next two


def conversation(body):
    system = body.get("system") or body.get("instructions")
    messages = [{"role": "system", "content": system}] if system else []
    said = []
    for message in messages + (body.get("messages") or body["input"]):
        if message.get("type") == "function_call_output":
            said.append(("tool", message["output"]))
        elif not isinstance(content := message.get("content"), list):
            said.append((message.get("role", "assistant"), content or ""))
        else:
            for block in content:
                if block["type"] == "tool_result":
                    said.append(("tool", block["content"]))
                else:
                    said.append((message["role"], block.get("text", "")))
    return said


def complaint(body):
    """Real providers refuse a conversation in which a tool call has no result, or a result no call."""
    calls, results = [], []
    for message in body.get("messages") or body["input"]:
        blocks = message["content"] if isinstance(message.get("content"), list) else []
        calls += [call["id"] for call in message.get("tool_calls", [])]
        calls += [block["id"] for block in blocks if block["type"] == "tool_use"]
        results += [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        if "tool_call_id" in message:
            results.append(message["tool_call_id"])
        if "call_id" in message:
            (calls if message["type"] == "function_call" else results).append(message["call_id"])
    return None if calls == results else f"Tool calls {calls} do not match results {results}."


def render(request, reply, tokens):
    """The content type of a reply, and its pieces: one, or a stream's events."""
    calls = [
        (
            f"call_{request.number}_{index}",
            next((tool for tool in request.tools if tool.endswith(f"_{name}")), name),
            arguments if isinstance(arguments, str) else json.dumps(arguments),
        )
        for index, (name, arguments) in enumerate(reply.calls)
    ]
    write = {"chat": _chat, "responses": _responses, "anthropic": _anthropic}[request.style]
    written = write(request, reply, calls, tokens)
    if isinstance(written, dict):
        return "application/json", [json.dumps(written)]
    return "text/event-stream", [
        (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"
        for event in written
    ]


def _chat(request, reply, calls, tokens):
    head = {"id": f"chat_{request.number}", "created": 0, "model": request.model}
    finish = "length" if reply.capped else "tool_calls" if calls else "stop"
    message = {"role": "assistant", "content": reply.text or None}
    if calls:
        message["tool_calls"] = [
            {"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": arguments}}
            for index, (id, name, arguments) in enumerate(calls)
        ]
    usage = {
        "prompt_tokens": tokens.input,
        "completion_tokens": tokens.output,
        "total_tokens": tokens.input + tokens.output,
        "prompt_tokens_details": {"cached_tokens": tokens.cached},
    }
    if not request.body.get("stream"):
        return head | {"choices": [{"index": 0, "message": message, "finish_reason": finish}], "usage": usage}
    return [
        head | {"choices": [{"index": 0, "delta": message}]},
        head | {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]},
        head | {"choices": [], "usage": usage},
    ]


def _responses(request, reply, calls, tokens):
    assert not request.body.get("stream"), "The fake does not stream the Responses API."
    output = []
    if reply.reasoning:
        summary = [{"type": "summary_text", "text": reply.reasoning}]
        output.append({"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": "sealed"})
    if reply.text:
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        output.append({"type": "message", "id": "msg_1", "role": "assistant", "content": content})
    output += [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": arguments}
        for id, name, arguments in calls
    ]
    return {
        "id": f"resp_{request.number}",
        "object": "response",
        "model": request.model,
        "status": "incomplete" if reply.capped else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if reply.capped else None,
        "output": output,
        "usage": {
            "input_tokens": tokens.input,
            "output_tokens": tokens.output,
            "input_tokens_details": {"cached_tokens": tokens.cached},
        },
    }


def _anthropic(request, reply, calls, tokens):
    usage = {
        "input_tokens": tokens.input - tokens.cached - tokens.cache_write,
        "cache_read_input_tokens": tokens.cached,
        "cache_creation_input_tokens": tokens.cache_write,
        "output_tokens": 1,
    }
    blocks = []
    if reply.reasoning:
        thought = {"type": "thinking_delta", "thinking": reply.reasoning}
        signature = {"type": "signature_delta", "signature": f"signed-{request.number}"}
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, [thought, signature]))
    if reply.text:
        blocks.append(({"type": "text", "text": ""}, [{"type": "text_delta", "text": reply.text}]))
    for id, name, arguments in calls:
        halves = arguments[: len(arguments) // 2], arguments[len(arguments) // 2 :]
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves]
        blocks.append(({"type": "tool_use", "id": id, "name": name, "input": {}}, deltas))
    message = {"id": f"msg_{request.number}", "type": "message", "role": "assistant", "model": request.model}
    events = [{"type": "message_start", "message": message | {"content": [], "usage": usage}}]
    for index, (block, deltas) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    stop = "max_tokens" if reply.capped else "tool_use" if calls else "end_turn"
    ending = {"delta": {"stop_reason": stop}, "usage": {"output_tokens": tokens.output}}
    return [*events, {"type": "message_delta", **ending}, {"type": "message_stop"}]
