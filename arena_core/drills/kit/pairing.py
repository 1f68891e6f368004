"""The best way to pair off two sets of things."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

Taker = TypeVar("Taker", bound=Hashable)
Prize = TypeVar("Prize", bound=Hashable)


def best_pairs(gains: Mapping[Taker, Mapping[Prize, int]]) -> dict[Taker, Prize]:
    """At most one prize for each taker, and one taker for each prize, so that they gain most in all."""
    holders: dict[Prize, Taker] = {}
    for newcomer in gains:
        # For each prize, the best chain of takers that ends by taking it, each from the next.
        chains = {prize: (gain, [(newcomer, prize)]) for prize, gain in gains[newcomer].items()}
        queue = list(chains)
        for prize in queue:
            if prize in holders:
                holder, (so_far, chain) = holders[prize], chains[prize]
                for other, gain in gains[holder].items():
                    total = so_far - gains[holder][prize] + gain
                    if other not in chains or total > chains[other][0]:
                        chains[other] = total, [*chain, (holder, other)]
                        queue.append(other)
        ends = [
            (total - (gains[holders[prize]][prize] if prize in holders else 0), chain)
            for prize, (total, chain) in chains.items()
        ]
        _, chain = max([(0, []), *ends], key=lambda end: end[0])
        holders.update((prize, taker) for taker, prize in chain)
    return {taker: prize for prize, taker in holders.items()}
