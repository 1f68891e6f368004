"""A stand-in for each provider, which refuses what the provider is documented or reported to refuse.

None is a language model: each answers as a test's script tells it to. A script returns a `Reply`, or a `Sent`
for any other response.
"""

import json
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from support import provider_wire as wire
from support.provider import Request

KEY = "made-up-0123456789-never-a-real-key"
PRICE = 0.0123  # what OpenRouter says that each reply cost


@dataclass
class Sent:
    status: int
    body: Any  # JSON data, or text
    headers: dict = field(default_factory=dict)


@dataclass
class Altered:
    """A reply with these values, by dotted path, put in its body. None removes one."""

    reply: Any
    changes: dict


class StandIn:
    """OpenAI's chat completions, with none of any one server's rules."""

    style = "chat"
    host = model = ""
    listed_as = None  # its provider and name in genai-prices

    def __init__(self, script):
        self.script = script
        self.requests = []
        self.refused = []
        self.billed = []  # the Tokens of each reply
        self._cache = set()

    def __call__(self, http):
        if http.url.host == "ollama.test" and http.url.path != "/api/chat":  # Asked whatever the route.
            listed = {"models": [{"model": "qwen3:8b", "digest": "1"}]}
            sent = Sent(200, listed | {"capabilities": ["completion", "tools", "thinking"], "model_info": {}})
        else:
            assert http.url.host == self.host, http.url
            sent = self._answer(http.url.path, json.loads(http.content))
        is_text = isinstance(sent.body, str)
        headers = {"content-type": "text/html" if is_text else "application/json"} | sent.headers
        return sent.status, headers, (sent.body if is_text else json.dumps(sent.body)).encode()

    def _answer(self, path, body):
        style = "responses" if path.endswith("/responses") else self.style
        request = Request(style, self.as_read(body), {}, len(self.requests))
        request.sent = body
        self.requests.append(request)
        if why := wire.complaint(request.body) or self.refusal(request):
            self.refused.append(why)
            return self.error(400, why)
        if isinstance(answer := self.script(request), Sent):
            return answer
        reply, changes = (answer.reply, answer.changes) if isinstance(answer, Altered) else (answer, {})
        self.billed.append(self._tokens(request))
        body = self.write(request, reply, self.billed[-1])
        for path, value in changes.items():
            _put(body, path, value)
        return self.send(body)

    def _tokens(self, request):
        prefix = json.dumps([request.body.get("tools"), request.system])
        size = len(prefix) // 4 if self.caches(request) else 0
        seen = prefix in self._cache
        self._cache.add(prefix)
        written = size if "claude" in request.model and not seen else 0
        return wire.Tokens(len(json.dumps(request.body)) // 4, size * seen, written, 150)

    def as_read(self, body):
        """The body as the model gets it, in a form that `Request` knows."""
        return body

    def refusal(self, request):
        return None

    def caches(self, request):
        return True

    def write(self, request, reply, tokens):
        return json.loads(wire.render(request, reply, tokens)[1][0])

    def send(self, body):
        return Sent(200, body)

    @staticmethod
    def error(status, message, code=None, **more):
        return Sent(status, {"error": {"message": message, "code": code, **more}})


def _put(body, path, value):
    *outer, last = (int(key) if key.lstrip("-").isdigit() else key for key in path.split("."))
    for key in outer:
        body = body[key]
    if value is None:
        del body[last]
    else:
        body[last] = value


def _roles(request):
    return list(pairwise(message["role"] for message in request.body["messages"]))


def _says_nothing(request):
    replies = [message for message in request.body["messages"] if message["role"] == "assistant"]
    if not all(message.get("content") or message.get("tool_calls") for message in replies):
        return "An assistant message must have content or tool calls."
    return None


def _mistral_order(request):
    if ("tool", "user") in _roles(request):
        return "Unexpected role 'user' after role 'tool'"
    return _says_nothing(request)


def _unmarked(value):
    """Content without its cache marks, which are no part of what Claude signs."""
    if isinstance(value, dict):
        return {key: _unmarked(item) for key, item in value.items() if key != "cache_control"}
    return [_unmarked(item) for item in value] if isinstance(value, list) else value


class Responses(StandIn):
    host, model, listed_as = "api.openai.com", "gpt-6-sol", ("openai", "gpt-6-sol")

    def refusal(self, request):
        if request.style == "chat":
            return "Unsupported parameter: 'max_tokens'." if "max_tokens" in request.body else None
        # OpenAI does not refuse this, but makes the model fill in every key.
        if any(tool.get("strict") is not False for tool in request.body.get("tools", [])):
            return "A tool would be strict."
        for item, following in pairwise([*request.body["input"], {}]):
            said = following.get("type") == "function_call" or following.get("role") == "assistant"
            if item.get("type") == "reasoning" and not said:
                return "Item of type 'reasoning' was provided without its required following item."
        return None


class Chat(StandIn):
    """DeepSeek's rule on reasoning, and the strictest of the chat templates."""

    host, model, listed_as = "compatible.test", "deepseek-reasoner", ("deepseek", "deepseek-reasoner")

    def refusal(self, request):
        if ("user", "user") in _roles(request):
            return "Conversation roles must alternate user/assistant/user/assistant/..."
        if any("tool_calls" in said and "reasoning_content" not in said for said in request.body["messages"]):
            return "The reasoning_content in the thinking mode must be passed back to the API."
        return _mistral_order(request) if "devstral" in request.model else _says_nothing(request)

    def write(self, request, reply, tokens):
        body = super().write(request, reply, tokens)
        body["choices"][0]["message"]["reasoning_content"] = reply.reasoning
        body["usage"]["prompt_cache_hit_tokens"] = body["usage"].pop("prompt_tokens_details")["cached_tokens"]
        return body


class Anthropic(StandIn):
    style, host, model = "anthropic", "api.anthropic.com", "claude-opus-5"
    listed_as = ("anthropic", "claude-opus-5")

    def refusal(self, request):
        messages = request.body["messages"]
        for place, message in enumerate(messages):
            for block in message["content"]:
                if block["type"] == "text" and not block["text"].strip():
                    return "text content blocks must contain non-whitespace text"
                if block["type"] == "thinking" and not self.signed(block["signature"], request, place):
                    return "Invalid `signature` in `thinking` block"
        return None

    def signed(self, signature, request, place):
        """Whether all before this place is as it was when the block was written."""
        then = self.requests[int(signature.removeprefix("signed-"))]
        before = _unmarked(request.body["messages"][:place])
        return then.system == request.system and _unmarked(then.body["messages"]) == before

    def caches(self, request):
        return "cache_control" in json.dumps(request.body.get("system"))

    def write(self, request, reply, tokens):
        return [json.loads(event.partition("data: ")[2]) for event in wire.render(request, reply, tokens)[1]]

    def send(self, body):
        events = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in body)
        return Sent(200, events, {"content-type": "text/event-stream"})


class OpenRouter(StandIn):
    """Claude through chat completions, and other models through the Responses API."""

    host, model = "openrouter.ai", "openrouter/anthropic/claude-sonnet-5"

    def refusal(self, request):
        if request.style == "responses":
            return Responses.refusal(self, request)
        messages = request.body["messages"]
        for place, message in enumerate(messages):
            for detail in message.get("reasoning_details", []):
                then = self.requests[detail["signature"]].body
                if wire.conversation(then) != wire.conversation({"messages": messages[:place]}):
                    return "Invalid `signature` in `thinking` block"
        if messages[-1]["role"] == "tool":
            asking = next(message for message in reversed(messages) if "tool_calls" in message)
            return None if "reasoning_details" in asking else "Expected `thinking`, but found `tool_use`."
        return _says_nothing(request)

    def caches(self, request):
        return request.style == "responses" or "cache_control" in json.dumps(request.body["messages"][0])

    def write(self, request, reply, tokens):
        body = super().write(request, reply, tokens)
        body["usage"]["cost"] = PRICE
        if request.style == "chat":
            details = [{"type": "reasoning.text", "text": reply.reasoning, "signature": request.number}]
            body["choices"][0]["message"] |= {"reasoning": reply.reasoning, "reasoning_details": details}
            body["usage"]["prompt_tokens_details"]["cache_write_tokens"] = tokens.cache_write
        return body


class Mistral(StandIn):
    host, model = "api.mistral.ai", "mistral/magistral-medium-latest"
    listed_as = ("mistral", "magistral-medium-latest")

    def refusal(self, request):
        ids = [message["tool_call_id"] for message in request.body["messages"] if message["role"] == "tool"]
        if not all(id.isalnum() and len(id) == 9 for id in ids):
            return "Tool call id must be a-z, A-Z, 0-9, with a length of 9."
        return _mistral_order(request)

    def write(self, request, reply, tokens):
        body = super().write(request, reply, tokens) | {"object": "chat.completion"}
        message = body["choices"][0]["message"]
        thinking = [{"type": "thinking", "thinking": [{"type": "text", "text": reply.reasoning}]}]
        message["content"] = thinking * bool(reply.reasoning) + [{"type": "text", "text": reply.text}]
        for call in message.get("tool_calls", []):
            call["id"] = f"{request.number:07}{call['index']:02}"
        return body

    @staticmethod
    def error(status, message, code=None):
        return Sent(
            status, {"object": "error", "message": message, "type": "invalid_request_error", "code": code}
        )


def _named_calls(reply):
    """A reply's calls for an API that takes their arguments as data."""
    return [(f"BattleDrones_{name}", arguments) for name, arguments in reply.calls]


class Gemini(StandIn):
    host, model = "generativelanguage.googleapis.com", "gemini/gemini-3.1-pro-preview"
    listed_as = ("google", "gemini-3.1-pro-preview")

    def as_read(self, body):
        system = body.get("systemInstruction", {"parts": []})
        messages = [{"role": "system", "content": part["text"]} for part in system["parts"]]
        for content in body["contents"]:
            role = "assistant" if content["role"] == "model" else "user"
            for part in content["parts"]:
                if result := part.get("function_response"):
                    output = result["response"]["output"]
                    messages.append({"role": "tool", "tool_call_id": result["id"], "content": output})
                elif call := part.get("function_call"):
                    messages.append({"role": role, "tool_calls": [call]})
                else:
                    messages.append({"role": role, "content": part["text"]})
        tools = [tool for group in body.get("tools", []) for tool in group["functionDeclarations"]]
        cap = body["generationConfig"].get("maxOutputTokens")
        return {"model": self.model, "messages": messages, "tools": tools, "max_tokens": cap}

    def refusal(self, request):
        for content in request.sent["contents"]:
            calls = [part for part in content["parts"] if "function_call" in part]
            if calls and "thoughtSignature" not in calls[0]:
                return "Function call is missing a thought_signature in functionCall parts."
        return None

    def write(self, request, reply, tokens):
        parts = [{"text": reply.reasoning, "thought": True}, {"text": reply.text}]
        parts += [
            {"functionCall": {"name": name, "args": arguments}, "thoughtSignature": "sealed"}
            for name, arguments in _named_calls(reply)
        ]
        usage = {
            "promptTokenCount": tokens.input,
            "cachedContentTokenCount": tokens.cached,
            "candidatesTokenCount": 50,
            "thoughtsTokenCount": tokens.output - 50,
        }
        finish = "MAX_TOKENS" if reply.capped else "STOP"
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish}
        return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": self.listed_as[1]}

    def send(self, body):
        return Sent(200, [body])

    @staticmethod
    def error(status, message, code=None):
        return Sent(status, [{"error": {"code": status, "message": message}}])


class Ollama(StandIn):
    host, model = "ollama.test", "ollama/qwen3:8b"

    def as_read(self, body):
        """A prompt that does not fit the window loses its start, and nothing says so."""
        window = 4 * body["options"].get("num_ctx", 4096)
        lost = max(0, len(json.dumps([body["messages"], body.get("tools")])) - window)
        messages = [{"role": said["role"], "content": said.get("content", "")} for said in body["messages"]]
        messages[0]["content"] = messages[0]["content"][lost:]
        return body | {"messages": messages, "max_tokens": body["options"].get("num_predict")}

    def caches(self, request):
        return False

    def write(self, request, reply, tokens):
        calls = [{"function": {"name": name, "arguments": given}} for name, given in _named_calls(reply)]
        message = {
            "role": "assistant",
            "content": reply.text,
            "thinking": reply.reasoning,
            "tool_calls": calls,
        }
        ending = {"done": True, "done_reason": "length" if reply.capped else "stop"}
        return {"message": message, **ending, "prompt_eval_count": tokens.input, "eval_count": tokens.output}

    @staticmethod
    def error(status, message, code=None):
        return Sent(status, {"error": message})


ROUTES = {
    kind.__name__.lower(): kind for kind in (Responses, Chat, Anthropic, Gemini, OpenRouter, Mistral, Ollama)
}
