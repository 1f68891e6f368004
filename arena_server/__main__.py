"""The `arena` program, which takes over Ctrl-C before its slow imports."""

from arena_server import interrupts


def main() -> None:
    interrupts.take_over()
    from arena_server import cli

    cli.main()


if __name__ == "__main__":
    main()
