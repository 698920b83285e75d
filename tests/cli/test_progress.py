"""A job that keeps a person waiting shows how far it has come."""

import io
import sys
from threading import Event

import pytest

from stockpot import Refusal
from stockpot.cli import progress
from stockpot.core.progress import report, tracked, watching


class Screen(io.StringIO):
    def __init__(self, *, is_terminal=True):
        super().__init__()
        self.is_terminal, self.written = is_terminal, Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        length = super().write(text)
        self.written.set()
        return length

    def comes_to_show(self, text):
        while text not in self.getvalue():
            assert self.written.wait(30)
            self.written.clear()


def test_the_bar_follows_a_job_and_is_gone_before_its_refusal(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    monkeypatch.delenv("NO_COLOR", raising=False)

    def job():
        screen.comes_to_show("Working")
        report("Checking history", 0.4)
        screen.comes_to_show("40%")
        raise Refusal("No.")

    with pytest.raises(Refusal), progress.progress_bar():
        job()
    assert "Checking history" in screen.getvalue()
    assert screen.getvalue().endswith("\n\x1b[A\x1b[K")


@pytest.mark.parametrize(("is_terminal", "patience"), [(False, 0), (True, 600)])
def test_neither_a_script_nor_a_quick_job_gets_a_bar(monkeypatch, is_terminal, patience):
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal=is_terminal))
    with progress.progress_bar():
        report("Checking history", 0.4)
        assert not screen.written.wait(0.2)


def test_a_long_list_is_reported_a_hundredth_at_a_time():
    shares = []
    with watching(lambda _, share: shares.append(share)):
        assert list(tracked("Reading", range(1000), 1000)) == list(range(1000))
    assert shares == [n / 100 for n in range(100)]
