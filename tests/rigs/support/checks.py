"""Assertions. They are functions, because `python -O` removes `assert`."""
import re
import time

# Seconds. Only a failing run waits this long, so it can allow for a very busy machine.
TIMEOUT = 30


class Failure(Exception):
    """A check that did not hold."""


def expect(condition, message):
    if not condition:
        raise Failure(message)


def expect_equal(actual, expected, what="value"):
    expect(actual == expected, f"{what}: expected {expected!r}, got {actual!r}")


def matches(pattern, line):
    """A string matches the whole line exactly; a compiled expression is searched for."""
    return bool(pattern.search(line)) if isinstance(pattern, re.Pattern) else pattern == line


def expect_none(lines, *patterns):
    found = [line for line in lines if any(matches(pattern, line) for pattern in patterns)]
    expect(not found, f"unexpected lines: {found}")


def wait_until(probe, what, timeout=TIMEOUT):
    """Calls `probe` until it returns something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (result := probe()):
        expect(time.monotonic() < deadline, f"waited {timeout} s for {what}")
        time.sleep(0.02)
    return result
