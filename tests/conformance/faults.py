"""What each provider sends when something goes wrong, with how it must be classed and the words to show."""

from dataclasses import replace

from conformance.standins import KEY, Altered, Anthropic, Gemini, Mistral, Ollama, Sent, StandIn
from support.provider import Reply

RETRY, PAUSE, FULL, MODEL = "a retry", "a pause", "a full window", "the model's fault"
HALF = Reply(text="I will")
BAD_JSON = Reply([("orders", '{"orders": [{"produce"')])
CAPPED = (Reply(text="I will", capped=True), MODEL, "")
SIGN_IN = Sent(200, "<html><title>Sign in</title></html>")
BAD_GATEWAY = Sent(502, "<html><h1>Bad gateway</h1></html>")
error = StandIn.error


def after(seconds, sent):
    return replace(sent, headers={"retry-after": str(seconds)})


LIKE_OPENAI = [
    CAPPED,
    (BAD_JSON, MODEL, ""),
    (after(7, error(429, "Rate limit reached")), RETRY, "429, Rate limit reached", 7),
    (error(429, "Rate limit reached. Please try again in 1m2.5s."), RETRY, "Rate limit", 62.5),
    (error(500, "The server had an error"), RETRY, "The server had an error"),
    (BAD_GATEWAY, RETRY, "502, the server sent a web page: Bad gateway"),
    (error(401, f"Incorrect API key provided: {KEY}"), PAUSE, "provided: [key]"),
    (
        error(429, "You exceeded your current quota", "insufficient_quota"),
        PAUSE,
        "exceeded your current quota",
    ),
    (error(400, "Your input is too big.", "context_length_exceeded"), FULL, "too big"),
    (error(200, "Insufficient credits", 402), PAUSE, "402, Insufficient credits"),
    (error(200, "Upstream is busy", 429), RETRY, "429, Upstream is busy"),
    (SIGN_IN, PAUSE, "check its address: Sign in"),
]
FAULTS = {
    "responses": [
        *LIKE_OPENAI,
        (Altered(HALF, {"status": "failed", "error": {"message": "It broke"}}), RETRY, "It broke"),
    ],
    "chat": [
        *LIKE_OPENAI,
        (error(400, "Failed to call a function.", "tool_use_failed", failed_generation="<fun"), MODEL, ""),
        (error(500, "Failed to parse tool call arguments as JSON"), MODEL, ""),
        (error(413, "Request too large for model on tokens per minute"), PAUSE, "Request too large"),
        (
            error(
                400, "'max_tokens' is too large: 16000. This model's maximum context length is 8192 tokens"
            ),
            FULL,
            "a lower --max-output-tokens",
        ),
        (error(400, "the request exceeds the available context size"), FULL, "context size"),
        (Altered(HALF, {"choices.0.finish_reason": "insufficient_system_resource"}), RETRY, "cut short"),
        (Altered(HALF, {"choices.0.finish_reason": None}), RETRY, "cut short"),
    ],
    "openrouter": [
        *LIKE_OPENAI,
        (error(400, "Provider returned error", metadata={"raw": "prompt is too long"}), FULL, "too long"),
        (
            Altered(
                HALF,
                {"choices.0.finish_reason": "error", "choices.0.error": {"message": "Gone", "code": 502}},
            ),
            RETRY,
            "502, Gone",
        ),
    ],
    "anthropic": [
        CAPPED,
        (BAD_JSON, MODEL, ""),
        (after(7, Anthropic.error(429, "Too many requests")), RETRY, "Too many requests", 7),
        (Anthropic.error(529, "Overloaded"), RETRY, "529, Overloaded"),
        (Altered(HALF, {"-1": {"type": "error", "error": {"message": "Overloaded"}}}), RETRY, "Overloaded"),
        (Altered(HALF, {"-2": None}), RETRY, "cut short"),
        (
            Anthropic.error(
                429, "No more this month", details={"error_code": "enforced_spend_limit_reached"}
            ),
            PAUSE,
            "No more this month",
        ),
        (Anthropic.error(400, "Your credit balance is too low"), PAUSE, "credit balance"),
        (Anthropic.error(400, "max_tokens: 16000 > 8192"), PAUSE, "a lower --max-output-tokens"),
        (Anthropic.error(400, "prompt is too long: 200001 tokens"), FULL, "prompt is too long"),
        (Altered(HALF, {"-2.delta.stop_reason": "model_context_window_exceeded"}), FULL, "window is full"),
    ],
    "gemini": [
        CAPPED,
        (Altered(Reply(), {"candidates.0.finishReason": "MALFORMED_FUNCTION_CALL"}), MODEL, ""),
        (Altered(HALF, {"candidates.0.finishReason": None}), RETRY, "cut short"),
        (Gemini.error(429, "You exceeded your current quota.\nPlease retry in 23.5s."), RETRY, "quota", 23.5),
        (Gemini.error(503, "The model is overloaded."), RETRY, "overloaded"),
        (Gemini.error(504, "Deadline expired before operation could complete."), RETRY, "Deadline"),
        (BAD_GATEWAY, RETRY, "not JSON"),
        (Gemini.error(429, "Quota exceeded for metric: requests, limit: 0"), PAUSE, "limit: 0"),
        (Gemini.error(429, "Your prepayment credits are depleted."), PAUSE, "depleted"),
        (Gemini.error(404, "models/gemini is not found for API version v1beta"), PAUSE, "not found"),
        (Gemini.error(400, "API key not valid."), PAUSE, "API key not valid"),
        (Altered(HALF, {"candidates": None, "promptFeedback": {"blockReason": "OTHER"}}), PAUSE, "blocked"),
        (
            Gemini.error(400, "The input token count exceeds the maximum number of tokens allowed"),
            FULL,
            "input",
        ),
    ],
    "mistral": [
        CAPPED,
        (BAD_JSON, MODEL, ""),
        (after(7, Mistral.error(429, "Rate limit exceeded")), RETRY, "429, Rate limit exceeded", 7),
        (Mistral.error(503, "Service unavailable"), RETRY, "Service unavailable"),
        (Altered(HALF, {"choices.0.finish_reason": "error"}), RETRY, "cut short"),
        (Sent(401, {"detail": "Unauthorized"}), PAUSE, "401, Unauthorized"),
        (Mistral.error(400, "Invalid model: magistral"), PAUSE, "Invalid model"),
        (SIGN_IN, PAUSE, "Sign in"),
        (
            Mistral.error(400, "Prompt is too large for model with 40960 maximum context length"),
            FULL,
            "40960",
        ),
        (Altered(HALF, {"choices.0.finish_reason": "model_length"}), FULL, "window is full"),
    ],
    "ollama": [
        CAPPED,
        (Ollama.error(500, "error parsing tool call: raw='{', err=unexpected end of JSON input"), MODEL, ""),
        (Ollama.error(503, "server busy, please try again"), RETRY, "server busy"),
        (Altered(HALF, {"done": False}), RETRY, "cut short"),
        (Ollama.error(200, "the runner stopped"), RETRY, "the runner stopped"),
        (Ollama.error(404, "model 'qwen3:8b' not found"), PAUSE, "not found"),
        (
            Ollama.error(500, "model requires more system memory than is available"),
            PAUSE,
            "more system memory",
        ),
        (SIGN_IN, PAUSE, "Sign in"),
        (Altered(HALF, {"prompt_eval_count": 32_768}), FULL, "window is full"),
    ],
}
