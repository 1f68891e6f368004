"""What a learning player is asked between two battles."""

from typing import Final

PLAYBOOK_LENGTH: Final = 2000


def playbook_request(playbook: str, account: str) -> str:
    return (
        "You are playing a series of Battle Drones battles, a real-time strategy game, against one opponent. "
        "The map may change from battle to battle. You keep nothing from one battle to the next but a "
        "playbook, which is shown to you after the rules.\n\n"
        f"YOUR PLAYBOOK SO FAR\n{playbook or '(empty)'}\n\n"
        f"YOUR LAST BATTLE, AS YOUR SIDE SAW IT\n{account}\n\n"
        "Write the playbook for your next battle. Your whole answer replaces the old one, and is cut after "
        f"{PLAYBOOK_LENGTH} characters."
    )
