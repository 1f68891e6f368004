"""The army that a commander wants: its personality's mix, bent toward what beats the enemy's."""

from arena_core.players.commander.odds import Force, force_of
from arena_core.players.commander.staff import Staff
from arena_core.sim.kinds import Kind

FALLBACK = 12  # the share of a kind that stands in for what the rules lack
MOST_SKYWARD = 40  # percent of an army that can hit only aircraft
GUESS = 500  # scrap's worth of units that each enemy producer is taken to have made unseen


def tastes(staff: Staff) -> dict[Kind, int]:
    """The personality's shares among the kinds that these rules have."""
    personality, kinds = staff.personality, staff.view.kinds
    if personality.only:
        return {kinds[personality.only]: 100}
    fighters = [kind for kind, role in staff.roles.items() if kind.in_army and role != "titan"]
    shares = {
        kind: personality.mix[role] for kind in fighters if (role := staff.roles[kind]) in personality.mix
    }
    if sum(share for kind, share in shares.items() if kind.armed) < 50:
        shares = {kind: FALLBACK for kind in fighters if kind.armed} | shares
    if not any(kind.hits_air for kind in shares):
        shares |= {kind: FALLBACK for kind in fighters if kind.hits_air}
    return shares


def wanted(staff: Staff, shares: dict[Kind, int]) -> dict[Kind, int]:
    """In thousandths of the army's cost."""
    theirs = _expected(staff)
    use = {kind: staff.odds.use(kind, theirs) for kind in shares if kind.armed}
    usual = sum(use[kind] * shares[kind] for kind in use) // (sum(shares[kind] for kind in use) or 1) or 1
    weights = {}
    for kind, share in shares.items():
        edge = min(200, 100 * use.get(kind, usual) // usual)
        weights[kind] = share * edge**3 + 1
    # Interceptors would otherwise answer interceptors until neither side could harm a base.
    skyward = sum(weight for kind, weight in weights.items() if kind.armed and not kind.hits_ground)
    most = (sum(weights.values()) - skyward) * MOST_SKYWARD // (100 - MOST_SKYWARD)
    if skyward > most > 0:
        weights |= {kind: weights[kind] * most // skyward for kind in use if not kind.hits_ground}
    total = sum(weights.values())
    return {kind: 1000 * weight // total for kind, weight in weights.items()}


def _expected(staff: Staff) -> Force:
    view = staff.view
    force = force_of(staff.intel.army)
    opener = view.rules.openers.get(view.enemy_opener or "")
    producers = [building.kind for building in view.enemy_buildings]
    producers += [view.kinds[name] for name in opener.buildings] if opener else []
    guesses = [[view.kinds[name] for name in producer.makes] for producer in producers]
    for made in [*guesses, list(staff.roles)]:
        likely = [kind for kind in made if kind.hits_ground and not kind.needs and not kind.vital]
        for kind in likely:
            force[kind] = force.get(kind, 0) + 100 * GUESS // len(likely) // max(1, kind.cost)
    return force
