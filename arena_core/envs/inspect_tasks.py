"""Battles and drills as Inspect tasks, played by Inspect's own models with the same prompt as our driver."""
# ruff: noqa: E402 - Inspect is imported once it is known to be there.

from collections.abc import Callable
from inspect import unwrap
from typing import Any, Final

from arena_core import BadInput, Battle, Prompt, Seat, standard_drills
from arena_core.envs.extras import require

require("inspect", "inspect_ai")

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    GenerateConfig,
    ModelOutput,
    execute_tools,
    get_model,
)
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolDef, ToolError, ToolParams

POINTS: Final = {"won": 1.0, "drawn": 0.5, "lost": 0.0, "unfinished": 0.0}


@task
def battle(
    opponent: str = "ai:any:100",
    battles: int = 1,
    seed: int = 1,
    map: str = "riverlands",
    mutators: str | list[str] = "",
    round: int = 5,
    max_time: str | int = "20:00",
    rules: str | None = None,
    open_radio: bool = False,
    out: str | None = None,
) -> Task:
    """The model plays blue against `opponent`, once for each seed from `seed` on.

    With `out`, each battle's record is saved in that folder. The other arguments are those of `Battle`.
    """
    if isinstance(max_time, int):  # Inspect reads `-T max_time=3:00` as YAML does, which makes it 180.
        max_time = f"{max_time // 60}:{max_time % 60:02}"
    keywords: dict[str, Any] = {
        "red": opponent,
        "map": map,
        "mutators": mutators,
        "round": round,
        "max_time": max_time,
        "rules": rules,
        "open_radio": open_radio,
    }
    trial = Battle(seed=seed, **keywords)  # so that a bad argument is refused before anything is spent
    trial.close()
    if len(trial.seats) > 1:
        raise BadInput("The opponent cannot be a seat; name a commander, a bot or a py: agent.")
    samples = [
        Sample(f"{map} against {opponent}", id=f"seed-{number}", metadata={**keywords, "seed": number})
        for number in range(seed, seed + battles)
    ]
    return Task(samples, solver=play_battle(out), scorer=result())


@task
def drills(
    only: str | list[str] = "", each: int | None = None, seed: int = 1, out: str | None = None
) -> Task:
    """The standard set of drills, or `each` instances of `only` these drills or skills."""
    samples = [
        Sample(one["drill"], id=f"{one['drill']}-{one['seed']}", metadata=one)
        for one in standard_drills(only, each, seed)
    ]
    return Task(samples, solver=play_battle(out), scorer=drill_score())


# Inspect puts a package's name before its tasks only if it was installed from a wheel, not in a clone.
task(name="arena_core/battle")(unwrap(battle))
task(name="arena_core/drills")(unwrap(drills))


@solver
def play_battle(out: str | None = None) -> Solver:
    """Plays the battle whose keywords are the sample's metadata."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        keywords = {key: value for key, value in state.metadata.items() if key != "skill"}
        game = Battle(f"seat:{state.model}", **keywords)
        seat = game.seat("blue")
        prompt = seat.prompt()
        state.messages = [ChatMessageSystem(content=prompt.system)]
        try:
            while not game.over:
                await _play_turn(state, game, prompt)
        finally:  # One of Inspect's limits may stop it at any request.
            game.close()
            outcomes = {"blue": "won", "red": "lost", None: "drawn" if game.over else "unfinished"}
            state.store.set("outcome", outcomes[game.winner])
            state.store.set("ending", {"reason": game.reason, "tick": game.tick, "rounds": game.round})
            state.store.set("score", game.score)
            state.store.set("record", out and str(game.save(out)))
        return state

    return solve


@scorer(metrics=[mean(), stderr()])
def result() -> Scorer:
    """1 for a win, 0.5 for a draw, and 0 for a loss or a battle that a limit stopped."""

    async def score(state: TaskState, target: Target) -> Score:
        outcome = state.store.get("outcome", "unfinished")
        facts = {**state.store.get("ending", {}), "record": state.store.get("record")}
        return Score(value=POINTS[outcome], answer=outcome, metadata=facts)

    return score


@scorer(metrics=[mean(), stderr(), grouped(mean(), "skill", all=False)])
def drill_score() -> Scorer:
    """From 0 for doing nothing to 100 for the reference, and 0 for a drill that a limit stopped."""

    async def score(state: TaskState, target: Target) -> Score:
        return Score(value=state.store.get("score") or 0.0, metadata={"record": state.store.get("record")})

    return score


async def _play_turn(state: TaskState, game: Battle, prompt: Prompt) -> None:
    """The log keeps every turn, but the model is sent only this one: its notes are its memory."""
    seat, number, model = game.seat("blue"), game.round, get_model()
    tokens_left, calls_left, reminded = prompt.max_output_tokens, prompt.tool_calls, False
    start = len(state.messages)
    state.messages.append(ChatMessageUser(content=seat.observe()))

    def ended() -> bool:
        return game.over or game.round > number

    tools = [_tool(seat, spec, prompt, ended) for spec in prompt.tools]
    while not ended() and tokens_left > 0 and calls_left >= 0:
        messages: list[ChatMessage] = [state.messages[0], *state.messages[start:]]
        config = GenerateConfig(max_tokens=min(tokens_left, model.config.max_tokens or tokens_left))
        state.output = await model.generate(messages, tools, config=config)
        tokens_left -= _count(seat, state.output)
        state.messages.append(state.output.message)
        if calls := state.output.message.tool_calls:
            calls_left -= len(calls)
            state.messages.extend((await execute_tools(state.messages, tools)).messages)
        elif reminded:
            break
        else:
            reminded = True
            state.messages.append(ChatMessageUser(content=prompt.reminders["no_tool_call"]))
    if not ended():
        seat.end_round()


def _tool(seat: Seat, spec: dict[str, Any], prompt: Prompt, ended: Callable[[], bool]) -> ToolDef:
    async def call(**kwargs: Any) -> str:
        if ended():
            raise ToolError(prompt.reminders["late"])
        try:
            said = seat.call(spec["name"], kwargs)
        except BadInput as refusal:
            raise ToolError(str(refusal)) from None
        return prompt.reminders["ended"] if ended() else said

    parameters = ToolParams.model_validate(spec["parameters"])
    for name, parameter in parameters.properties.items():
        parameter.description = parameter.description or name  # Inspect insists on one.
    return ToolDef(call, spec["name"], spec["description"], parameters, parallel=False, max_output=0)


def _count(seat: Seat, output: ModelOutput) -> int:
    """Put a response's usage in the record. Returns the tokens that it wrote."""
    usage = output.usage
    if usage is None:
        return 0
    cached = usage.input_tokens_cache_read or 0
    seat.spend(
        input=usage.input_tokens + cached + (usage.input_tokens_cache_write or 0),
        cached=cached,
        output=usage.output_tokens,
        cost=usage.total_cost,
        seconds=output.time or 0,
    )
    return usage.output_tokens
