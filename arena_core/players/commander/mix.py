"""The army that a commander wants: its personality's mix, bent toward what beats the enemy's."""

from typing import Final

from arena_core.players.commander.odds import Force, core, cost_of, force_of, joined
from arena_core.players.commander.staff import Staff
from arena_core.sim.kinds import Kind

FALLBACK: Final = 12  # the share of a kind that stands in for what the rules lack
OUTSIDER: Final = 6  # and of one that is not to its taste, but may be needed
MOST_SKYWARD: Final = 40  # percent of its new units that can hit only aircraft
BATCH: Final = 600  # scrap, at least, by which it tries out each kind
BEND: Final = 7  # the power to which a kind's edge is raised


def tastes(staff: Staff) -> dict[Kind, int]:
    """The personality's shares among the kinds that these rules have."""
    personality, kinds = staff.personality, staff.view.kinds
    if personality.only:
        return {kinds[personality.only]: 100}
    fighters = [kind for kind, role in staff.roles.items() if kind.in_army and role != "titan"]
    shares = {
        kind: personality.mix[role] for kind in fighters if (role := staff.roles[kind]) in personality.mix
    }
    lacking = sum([share for kind, share in shares.items() if kind.armed]) < 40
    return {kind: FALLBACK if lacking else OUTSIDER for kind in fighters if kind.armed} | shares


def wanted(staff: Staff, shares: dict[Kind, int]) -> dict[Kind, int]:
    """In thousandths of what it spends next."""
    edges = _edges(staff, shares) if staff.personality.bends else {}
    weights: dict[Kind, int] = {}
    for kind, share in shares.items():
        weights[kind] = 1000 * share
        for _ in range(BEND):
            weights[kind] = weights[kind] * edges.get(kind, 100) // 100
    # Interceptors would otherwise answer interceptors until neither side could harm a base.
    skyward = [kind for kind in weights if kind.armed and not kind.hits_ground]
    theirs = sum([weights[kind] for kind in skyward])
    most = (sum(weights.values()) - theirs) * MOST_SKYWARD // (100 - MOST_SKYWARD)
    if theirs > most > 0:
        weights |= {kind: weights[kind] * most // theirs for kind in skyward}
    total = sum(weights.values()) or 1
    return {kind: 1000 * weight // total for kind, weight in weights.items()}


def _edges(staff: Staff, shares: dict[Kind, int]) -> dict[Kind, int]:
    """What a batch of each kind would add to its odds, in percent of what its usual mix would."""
    armed = {kind: share for kind, share in shares.items() if kind.armed}
    ours = force_of(staff.army)
    batch = max(BATCH, cost_of(ours) // 3)
    usual: Force = {kind: 10_000 * share // max(1, kind.cost) for kind, share in armed.items()}
    ours = core(joined(ours, usual, 100 * batch // max(1, cost_of(usual))), 6)
    # An enemy of its own size, since any mix does as well as another in a walkover.
    theirs = joined({}, staff.likely, 100 * (cost_of(ours) + batch) // max(1, cost_of(staff.likely)))
    before = staff.odds.of(ours, theirs)
    gains = {
        kind: max(0, staff.odds.of(joined(ours, {kind: 100 * batch // max(1, kind.cost)}), theirs) - before)
        for kind in armed
    }
    mean = sum([gains[kind] * armed[kind] for kind in armed]) // max(1, sum(armed.values()))
    return {kind: min(250, 100 * gain // mean) for kind, gain in gains.items()} if mean else {}
