"""What a model is told when a driver plays its seat."""


def system_prompt(briefing: str) -> str:
    return (
        "You are playing Battle Drones against an opponent, to win. Each message is your observation for "
        "one round. Answer it by calling end_round, or wait, with your orders and notes: one call is "
        "enough for a round. Nobody reads your text or answers questions. You may not be shown earlier "
        "rounds, so your notes "
        "are the memory that you can count on.\n\n" + briefing
    )
