"""A fake model provider on loopback. It is no language model: it answers as a test's script tells it to.

    with Provider(script) as provider:
        env = provider.install(tmp_path / "llm")
        subprocess.run(["llm", "battledrones", "run", "--blue", "fake"], env=os.environ | env)

The models `fake`, `fake-b` and `fake-c` speak OpenAI's chat completions, and `fake-responses` its Responses
API; `fake-no-tools` has no tools and `fake-keyed` sends `KEY`. Anthropic's and OpenAI's own models are
pointed here too.
"""

import json
import os
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import provider_wire as wire

KEY = "sk-fake-0123456789-never-a-real-key"
MODELS = {
    "fake": {},
    "fake-b": {},
    "fake-c": {},
    "fake-responses": {"responses": True},
    "fake-no-tools": {"supports_tools": False},
    "fake-keyed": {"api_key_name": "fake"},
}


@dataclass
class Reply:
    """What the model says. Token counts are a quarter of the characters unless given."""

    calls: list = field(default_factory=list)  # (tool, arguments); a string of arguments is sent as it is
    text: str = ""
    reasoning: str = ""
    capped: bool = False  # it stopped at the token cap
    delay: float = 0
    input: int | None = None
    output: int | None = None


@dataclass
class Failure:
    """An HTTP error. With `client_retries`, a provider's own client retries some twice by itself."""

    status: int
    message: str = "Something went wrong"
    code: str = "error"
    retry_after: float | None = None
    client_retries: bool = False


@dataclass
class Cut:
    """Half of a reply, and then a tidy end of the stream, or a torn connection."""

    reply: Reply
    torn: bool = False


@dataclass
class Rubbish:
    """A 200 whose body is not an answer."""

    body: str
    kind: str = "application/json"


DROP = "drop"  # the connection closes with no answer
HANG = "hang"  # no answer until the provider is shut down


@dataclass
class Request:
    style: str  # chat, responses or anthropic
    body: dict
    headers: dict
    number: int  # from 0, over all models

    @property
    def model(self):
        return self.body["model"]

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", [])]

    @property
    def system(self):
        return "".join(text for role, text in self.said if role == "system")

    @property
    def said(self):
        """The conversation as (system, user, assistant or tool; text)."""
        return wire.conversation(self.body)

    @property
    def observations(self):
        return [text for role, text in self.said if role == "user" and _round(text) is not None]

    @property
    def round(self):
        return _round(self.observations[-1]) if self.observations else None

    @property
    def fresh(self):
        """Whether this is the first request of its round."""
        return bool(self.observations) and self.said[-1] == ("user", self.observations[-1])

    @property
    def cap(self):
        return self.body.get("max_tokens") or self.body.get("max_output_tokens")


def _round(text):
    found = re.search(r'^ROUND (\d+)|"round": ?(\d+)', text, re.MULTILINE)
    return int(found[1] or found[2]) if found else None


def end_round(*orders, **more):
    """The reply that gives these orders and ends the round."""
    return Reply([("end_round", {"orders": list(orders), **more})])


def rush(request):
    """A script that plays a whole battle on Riverlands, from nothing but the round's number."""
    if request.round is None:
        return Reply(text="Noted.")
    if request.round == 0:
        return end_round({"opener": "blitz"}, notes="Rush.", radio="Good luck.")
    orders = [{"produce": "stinger"}]
    if request.round % 12 == 1:
        orders.append({"attack_move": ["army"], "to": [49, 7]})
    return end_round(*orders, notes=f"Round {request.round} is done.")


def in_turn(*answers, then=rush):
    """A script that gives these answers, one a request, and then follows another."""
    left = list(answers)
    return lambda request: left.pop(0) if left else then(request)


class Provider(ThreadingHTTPServer):
    """`script(request)` returns a Reply, a Failure, a Cut, Rubbish, DROP or HANG, and may be replaced."""

    request_queue_size = 64

    def __init__(self, script=rush, keep_requests=True):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.script = script
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.billed = []  # (model, Tokens) of each whole reply
        self.count = 0
        self._keep_requests = keep_requests
        self._cache = set()
        self._lock = threading.Lock()
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def install(self, user_path):
        """Make `user_path` an llm folder with the fake models, and return the environment that uses it."""
        user_path.mkdir(parents=True, exist_ok=True)
        models = [
            {"model_id": name, "model_name": name, "api_base": f"{self.url}/v1", "supports_tools": True}
            | more
            for name, more in MODELS.items()
        ]
        (user_path / "extra-openai-models.yaml").write_text(json.dumps(models))
        (user_path / "keys.json").write_text(json.dumps({"fake": KEY}))
        return {
            "LLM_USER_PATH": os.fspath(user_path),
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": KEY,
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            # No TLS is spoken, and llm would load all the system's certificates for each request.
            "SSL_CERT_FILE": "",
            "SSL_CERT_DIR": os.fspath(user_path),
        }

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # A client may be killed mid-request.
            super().handle_error(request, client_address)

    def answer(self, style, body, headers):
        with self._lock:
            request = Request(style, body, headers, self.count)
            self.count += 1
            if self._keep_requests:
                self.requests.append(request)
        return request, self.script(request)

    def count_tokens(self, request, reply):
        """A prefix seen before is read from the cache: by itself at OpenAI, only if marked at Anthropic."""
        body = request.body
        prefix = json.dumps([body["model"], body.get("tools"), request.system])
        total = len(json.dumps(body)) // 4 if reply.input is None else reply.input
        cacheable = min(total, len(prefix) // 4)
        if request.style == "anthropic" and "cache_control" not in json.dumps(body.get("system")):
            cacheable = 0
        with self._lock:
            seen = prefix in self._cache
            self._cache.add(prefix)
        said = len(reply.text + reply.reasoning + json.dumps(reply.calls)) // 4
        output = reply.output if reply.output is not None else (reply.capped and request.cap) or said
        written = cacheable if request.style == "anthropic" and not seen else 0
        return wire.Tokens(total, cacheable if seen else 0, written, output)


class _Exchange(BaseHTTPRequestHandler):
    wbufsize = -1

    def log_message(self, *_):
        pass

    def do_POST(self):
        sent = self.rfile.read(length := int(self.headers["content-length"]))
        if len(sent) < length:
            return
        style = {"completions": "chat", "responses": "responses", "messages": "anthropic"}[
            self.path.partition("?")[0].rpartition("/")[2]
        ]
        headers = {name.lower(): value for name, value in self.headers.items()}
        request, answer = self.server.answer(style, json.loads(sent), headers)
        if complaint := wire.complaint(request.body):
            answer = Failure(400, complaint, "invalid_request_error")
        match answer:
            case Reply():
                self.server.closing.wait(answer.delay)
                tokens = self.server.count_tokens(request, answer)
                self.server.billed.append((request.model, tokens))
                self._send(200, *wire.render(request, answer, tokens))
            case Cut(reply, torn):
                kind, pieces = wire.render(request, reply, self.server.count_tokens(request, reply))
                whole = len("".join(pieces))
                half = pieces[: len(pieces) // 2] or [pieces[0][: whole // 2]]
                self._send(200, kind, half, {"content-length": whole} if torn else {})
            case Failure(status, message, code, retry_after, client_retries):
                error = {"type": "error", "error": {"type": code, "code": code, "message": message}}
                headers = {} if client_retries else {"x-should-retry": "false"}
                if retry_after is not None:
                    headers["retry-after"] = retry_after
                self._send(status, "application/json", [json.dumps(error)], headers)
            case Rubbish(body, kind):
                self._send(200, kind, [body])
            case "hang":
                self.server.closing.wait()
            case other:
                assert other == DROP, other

    def _send(self, status, kind, pieces, headers=None):
        self.send_response(status)
        for name, value in {"content-type": kind, **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write("".join(pieces).encode())
