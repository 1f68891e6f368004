"""An observation as plain data: what `observe` gives in JSON, and what a bot gets."""

from dataclasses import asdict
from typing import Any

from arena_core.prompts.news import news_lines
from arena_core.prompts.observation_text import opening_call
from arena_core.view.model import Enemy, Observation, Own, View


def as_data(observation: Observation) -> dict[str, Any]:
    view = observation.view
    data = {
        "round": observation.round,
        "rounds": observation.rounds,
        "tick": view.tick,
        "scrap": view.scrap,
        "income": view.income,
        "meter": view.meter,
        "opener": view.opener,
        "enemy_opener": view.enemy_opener,
        "construction": view.construction[0].kind.name if view.construction else None,
        "construction_queue": [site.kind.name for site in view.construction],
        "units": [_unit(unit) for unit in view.units],
        "buildings": [_thing(building) | _producer(building) for building in view.buildings],
        "enemies": [_thing(enemy) | _states(enemy) for enemy in view.enemies],
        "enemy_buildings": [_thing(enemy) | {"in_sight": enemy.in_sight} for enemy in view.enemy_buildings],
        "enemy_start": list(view.map.enemy_start),
        "uplinks": [asdict(uplink) for uplink in view.uplinks],
        "fields": [
            {
                "x": field.x,
                "y": field.y,
                "left": field.left,
                "raided": field.raided,
                "in_sight": field.in_sight,
            }
            for field in view.fields
        ],
        "repeats": [{"kind": kind, "producer": producer or None} for kind, producer in view.repeats],
        "saving_for": list(view.savings),
        "calldowns": _calldowns(view),
        "strikes": [asdict(strike) for strike in view.strikes],
        "drops": [asdict(drop) for drop in view.drops],
        "news": news_lines(observation.news),
        "last_orders": observation.outcomes,
        "notes": observation.notes,
    }
    occasional = {
        "task": opening_call(view) if observation.round == 0 else "",
        "woken": observation.woken,
        "enemy_radio": observation.heard,
        "clock": observation.clock,
    }
    return data | {key: value for key, value in occasional.items() if value}


def _thing(thing: Own | Enemy) -> dict[str, Any]:
    return {"id": thing.id, "kind": thing.kind.name, "x": thing.x, "y": thing.y, "hp": thing.hp}


def _states(unit: Own | Enemy) -> dict[str, Any]:
    states = {"anchored": unit.anchored, "lifted": unit.flying and unit.kind.moves != "air"}
    return {name: True for name, holds in states.items() if holds}


def _producer(own: Own) -> dict[str, Any]:
    return {"queue": list(own.queue)} | ({"rally": list(own.rally)} if own.rally else {})


def _unit(unit: Own) -> dict[str, Any]:
    """Keys that say nothing are left out."""
    occasional = {
        "to": list(unit.goal) if unit.goal else None,
        "target": unit.target,
        "fighting": unit.fighting,
        "fleeing": unit.fleeing,
        "prefer": list(unit.prefer),
        "rank": unit.rank,
        "stunned": unit.stunned,
        "cargo": list(unit.cargo),
    }
    data = _thing(unit) | {"order": unit.order} | _states(unit) | (_producer(unit) if unit.anchored else {})
    return data | {key: value for key, value in occasional.items() if value}


def _calldowns(view: View) -> dict[str, Any]:
    return {
        name: {"ready": tick <= view.tick and view.meter >= view.rules.calldowns[name].meter, "from": tick}
        for name, tick in view.calldowns.items()
    }
