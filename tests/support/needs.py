"""Tests that need a program which a fresh machine may lack."""

import os

import pytest


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("BATTLEDRONES_NO_SKIP") else pytest.skip)(f"This test needs {what}.")
