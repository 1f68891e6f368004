"""Playing a battle part of the way."""


def play_until(engine, tick):
    while engine.tick < tick:
        assert not engine.over, f"The battle ended at tick {engine.tick}, before {tick}."
        engine.play_round()
