"""Fuzzing that counts what it met, since a reader that refuses everything never crashes."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st


def assert_some_accepted_and_some_refused(trial, *strategies, examples=50):
    """`trial` takes a value of each strategy, checks what is accepted, and says if it was."""
    seen = Counter()

    @settings(max_examples=examples)
    @given(st.tuples(*strategies))
    def run(arguments):
        seen[trial(*arguments)] += 1

    run()
    assert seen.keys() == {True, False}, seen
