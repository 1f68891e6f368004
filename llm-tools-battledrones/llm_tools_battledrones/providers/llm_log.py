"""Writing to llm's own log tables, in the two places where its public methods fall short."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import llm
from llm.logs import LogStore
from sqlite_utils import Database

from llm_tools_battledrones.providers.answer import Answer

_LOG_TO_DB = llm.Response.log_to_db


def log_answer(store: LogStore, answer: Answer, thread: str | None = None) -> None:
    """Write an answer to llm's tables. Its own response may be unfinished, or hold what SQLite refuses."""
    sent = answer.response
    said: Any = {"id": sent.id, "messages": [message.to_dict() for message in answer.messages]}
    logged = llm.Response.from_dict(said, model=sent.model)  # type: ignore[arg-type]
    logged.prompt, logged.response_json = sent.prompt, answer.raw or None
    logged.resolved_model = sent.resolved_model
    logged.set_usage(input=sent.input_tokens, output=sent.output_tokens, details=sent.token_details)
    took = timedelta(seconds=answer.spend.seconds)
    with store.db.atomic():
        store.log(logged, thread)
        store.db.execute(
            "update turns set duration_ms = ?, datetime_utc = ? where id = ?",
            [took // timedelta(milliseconds=1), (datetime.now(UTC) - took).isoformat(), sent.id],
        )


def wrap_llm_logging(around: Callable[[Database, Callable[[], object]], None]) -> None:
    """Have `around` make each of llm's writes, for the rest of this process. llm has no hook for that."""

    def log_to_db(self: llm.Response, db: Database) -> None:
        around(db, lambda: _LOG_TO_DB(self, db))  # type: ignore[no-untyped-call]

    llm.Response.log_to_db = log_to_db  # type: ignore[method-assign, assignment]
