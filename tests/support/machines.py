"""What the state machines share."""

import os
import random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

picks = st.integers(0, 10**6)


class SeededMachine(RuleBasedStateMachine):
    """Dice and ids follow from a seed."""

    def __init__(self):
        super().__init__()
        self.patch = pytest.MonkeyPatch()

    def seed(self, seed):
        self.patch.setattr(os, "urandom", random.Random(seed).randbytes)

    def teardown(self):
        self.patch.undo()


def long_or_short(machine, runs):
    """With RUNS in the environment, so many on new seeds. Shrinking a failure would take many minutes."""
    wanted = int(os.environ.get("RUNS", 0))
    machine.TestCase.settings = settings(
        max_examples=wanted or runs,
        stateful_step_count=40,
        derandomize=not wanted,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    return machine.TestCase
