"""Store the current edition's battles and transcripts in `tests/versions/`, if its versions allow."""

import sys

from support.pins import objections, pin

if __name__ == "__main__":
    if objection := next(objections(), None):
        sys.exit(objection)
    pin()
