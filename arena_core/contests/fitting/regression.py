"""The weights of the win chance, by logistic regression."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from arena_core.battle.new import DEFAULTS
from arena_core.chance.model import TERMS, TIMES, blend, ratios
from arena_core.contests.fitting.battles import PlayedBattle
from arena_core.text import TICKS_PER_SECOND

Array = NDArray[np.floating[Any]]

MAX_TICKS: Final = DEFAULTS.max_seconds * TICKS_PER_SECOND
STRIDE: Final = 3  # rounds between the positions that are used
# Penalties. A battle's positions share one result, so there is far less evidence than there are rows.
SMALL: Final = 0.2  # on the size of a weight
SMOOTH: Final = 1.5  # on its change from one time to the next
SWEEPS: Final = 200
STEPS: Final = 15


def fit_weights(battles: Sequence[PlayedBattle]) -> dict[str, list[float]]:
    rows = [
        (np.outer(ratios(blue, red), blend(tick, MAX_TICKS)).ravel(), battle.points)
        for battle in battles
        for tick, blue, red in battle.positions[::STRIDE]
    ]
    changes = np.diff(np.eye(len(TIMES)), axis=0)
    penalty = np.kron(np.eye(len(TERMS)), SMALL * np.eye(len(TIMES)) + SMOOTH * changes.T @ changes)
    weights = _regress(np.array([row for row, _ in rows]), np.array([won for _, won in rows]), penalty)
    return dict(zip(TERMS, weights.reshape(len(TERMS), -1).round(4).tolist(), strict=True))


def _regress(rows: Array, results: Array, penalty: Array) -> Array:
    """Newton's method. Each step is solved one weight at a time, which keeps them all from going negative."""
    weights = np.zeros(rows.shape[1])
    for _ in range(STEPS):
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (chances - results) + penalty @ weights
        curve = (rows.T * (chances * (1 - chances))) @ rows + penalty
        for index in list(range(len(weights))) * SWEEPS:
            change = max(-weights[index], -slope[index] / curve[index, index])
            weights[index] += change
            slope += change * curve[index]
    return weights
