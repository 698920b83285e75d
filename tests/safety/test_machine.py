"""Any commands, in any order, from anyone: a result or a refusal, and a file that stays sound."""

import os
import shutil
from itertools import count, cycle, islice, product

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from stockpot import GM, Actor, Campaign, FileTrouble, Forbidden, Refusal, Upload, custom, demo
from stockpot.campaign.kinds import FileCommand, HistoryCommand
from stockpot.campaign.registry import commands
from stockpot.checkup import check
from stockpot.core.command import Download
from stockpot.core.planning import Budget
from stockpot.present import present
from tests.campaign.walk import attempt, state, stocked
from tests.safety.wild import FOOD, SYSTEM_FOOD, Wild
from tests.sweeps import ENGINES, EVERY_GAME, GEAR, SYSTEMS, upload

EVENINGS = int(os.getenv("STOCKPOT_EVENINGS", "8"))
"""Raise it for a long hunt."""
TRIES, ROUNDS = 12, 30
ODD = st.none() | st.integers() | st.floats() | st.text(st.characters(), max_size=90)
TRACKING = ("rules set", {"rule": "track-pools", "value": "on"})
PEACE, FIGHT = ("encounter end", {}), ("encounter start", {"who": ["Mina"]})
BRAWL = ("encounter start", {})
EAT = ("eat", {"who": ["Mina"], "replace": True})
MYSTERY = ("meal serve", {"ingredients": ["fats:1:alcohol", "dairy:1:spicy"], "hidden": 5})
FEAST = ("meal serve", {"ingredients": ["protein:3"], "bonuses": ["gourmet"]})
SERVE = ("meal serve", {"ingredients": ["Rice"], "hidden": 5})
HOMEBREW = ("pack add", {"file": Upload(name="ours.toml", data=b'[pack]\nname = "Ours"')})
ODD_EYE = ("pantry add", {"name": "Odd Eye", "values": ["part=eye"], "hidden": 5})
COOK = ("cook", {"ingredients": ["Odd Eye"], "total": 99, "inputs": []})
EQUIP = ("pack add", {"file": upload(GEAR)})
LEADS_UP_TO = {
    **dict.fromkeys(["assess", "discard", "meal reveal"], (SERVE, ODD_EYE, COOK)),
    "table import": [EQUIP],
    "homebrew remove": [("catalogue import", {"file": upload(f)}) for f in (FOOD, SYSTEM_FOOD)],
    "reassess": [
        SERVE,
        ODD_EYE,
        COOK,
        *(("assess", {"who": who, "total": 0}) for who in ("Mina", "Wren", "Birch")),
    ],
    **dict.fromkeys(["encounter end", "encounter round", "surge"], (BRAWL,)),
    **dict.fromkeys(["pack export", "pack remove", "pack show"], (HOMEBREW,)),
    "eat": [PEACE, SERVE, ODD_EYE, COOK],
    "dish remove": [("dish add", {"name": "Porridge", "ingredients": ["Rice"]})],
    "kit gain": [("kit lose", {})],
    "pantry reveal": [("pantry hide", {"name": "Rice", "difficulty": 5}), ODD_EYE],
    "redo": [("wait", {"minutes": 1}), ("undo", {})],
    "encounter join": [PEACE, FIGHT, ("encounter start", {"who": ["Wren"]})],
    "party back": [PEACE, *(("party away", {"who": who}) for who in ("Mina", "Wren", "Ash"))],
    "choose": [PEACE, MYSTERY, EAT],
    "use": [PEACE, FEAST, EAT, FIGHT, EQUIP, ("party set", {"name": "Ash", "values": ["tonic=1"]})],
    "adjust": [TRACKING],
    "revert": [PEACE, FIGHT, ("transform", {"who": "Mina", "tier_boost": 1})],
}
"""The rare moments that some commands need. A step that does not fit the game is passed over."""


def unforeseeable(command):
    """`why_not` rolls no dice, runs no errand and searches for no plan."""
    plans = hasattr(command, "goal") and getattr(command, "best", True)
    rolls = getattr(command, "dice", None) or command.path == "forage"
    may_roll = isinstance(command, custom.Do | custom.Eat | custom.Happen | custom.Use)
    rolls = rolls or (may_roll and command.total is not None)
    return plans or rolls or isinstance(command, FileCommand)


class Evening(RuleBasedStateMachine):
    """Keeps its own account of history, to hold undo and redo against."""

    def __init__(self, path):
        super().__init__()
        self.campaign = Campaign.open(path)
        self.campaign.store.db.execute("PRAGMA synchronous = OFF")
        self.kinds = commands(self.campaign.game_type)
        self.player = Actor("Ann", characters=frozenset(c.id for c in self.party[:2]))
        self.line, self.undone = [state(self.campaign)], []
        self.lines = {self.campaign.revision: self.line}

    @property
    def party(self):
        return list(self.campaign.view().party)

    @initialize(random=st.randoms(use_true_random=True))
    def sit_down(self, random):
        self.wild = Wild(self.campaign, random.random())
        hands = list(product(self.kinds, (GM, self.player)))
        self.deck = cycle(random.sample(hands, len(hands)))

    @rule(data=st.data(), as_player=st.booleans(), odd=ODD)
    def give_any_command(self, data, as_player, odd):
        kind = self.kinds[data.draw(st.sampled_from(list(self.kinds)))]
        self.insist(kind, self.player if as_player else GM, odd)

    @rule()
    def give_the_next_few(self):
        """Left to itself, Hypothesis would not get round to every command."""
        for path, actor in islice(self.deck, 8):
            self.lead_up_to(path, actor)

    def lead_up_to(self, path, actor):
        for earlier, fields in LEADS_UP_TO.get(path, ()):
            if (kind := self.kinds.get(earlier)) and fields.keys() <= kind.model_fields.keys():
                self.give(kind.parse(fields), GM)
        return self.insist(self.kinds[path], actor)

    @rule()
    def play_on(self):
        for kind in self.wild.random.choices(self.wild.kinds, k=3):
            self.insist(kind, GM)

    def insist(self, kind, actor, odd=None):
        """Whether it was at last accepted or, from a player who may not give it, forbidden."""
        for number in range(TRIES):
            if (command := self.wild.command(kind, actor, None if number else odd)) is None:
                continue
            result = self.give(command, actor)
            if not (actor.is_gm or kind.players):
                assert isinstance(result, Forbidden), command
            elif isinstance(result, Refusal):
                continue
            return True
        return False

    def give(self, command, actor):
        campaign = self.campaign
        revision, reason = campaign.revision, campaign.why_not(command, actor)
        result = attempt(campaign, command, actor)
        assert not isinstance(result, FileTrouble), command
        if isinstance(result, Refusal):
            assert reason == str(result) or unforeseeable(command), command
            assert campaign.revision == revision, command
        else:
            assert reason is None, command
            assert isinstance(result, Download) or present(result), command
            assert result.model_dump_json()
        if campaign.revision != revision:
            assert campaign.revision == revision + 1
            self.record(command)
        assert self.line[-1] == state(campaign), command
        return result

    def record(self, command):
        """`line` is the states that undo would pass through, and `undone` the lines to redo."""
        now = state(self.campaign)
        if not isinstance(command, HistoryCommand):
            self.line, self.undone = [*self.line, now], []
        elif command.path == "redo":
            self.line = self.undone.pop()
        else:
            self.undone.append(self.line)
            back = self.line[:-1] if command.to is None else self.lines.get(command.to)
            # The steps that stocked the table are older than this account.
            self.line = back or [now]
        self.lines[self.campaign.revision] = self.line

    @invariant()
    def everyone_can_still_look(self):
        for actor in (GM, self.player):
            for path in ("status", "pantry list"):
                self.campaign.run(self.kinds[path](), actor)

    def teardown(self):
        with self.campaign, Campaign.open(self.campaign.path) as reopened:
            held, read = (
                {(row.table, row.id): row for table in each.view().tables.values() for row in table}
                for each in (self.campaign, reopened)
            )
        assert held == read
        check(reopened.path)


@pytest.fixture(params=EVERY_GAME)
def start(request, tmp_path):
    with stocked(tmp_path / "start.stockpot", request.param) as campaign:
        list(demo.play(campaign))
    return campaign


def test_any_evening(start, monkeypatch):
    # Wild cooks and pantries take a search to its limit, and its exactness is not at issue here.
    counted = Budget.__init__
    monkeypatch.setattr(Budget, "__init__", lambda self, n, *_: counted(self, min(n, 1_000)))
    copies = (shutil.copy(start.path, f"{number}.stockpot") for number in count())
    evenings = EVENINGS // (len(SYSTEMS) if start.game_type.slug in SYSTEMS else 1)
    few = settings(max_examples=evenings, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(next(copies)), settings=few)


@pytest.mark.parametrize("start", ENGINES, indirect=True)
@pytest.mark.parametrize("as_player", [False, True], ids=["gm", "player"])
def test_every_command_gets_past_its_refusals(start, as_player):
    """Each has its own copy and its own seed, so that no other command bears on it."""

    def accepted(path):
        evening = Evening(shutil.copy(start.path, f"{path}.stockpot"))
        evening.wild = Wild(evening.campaign, path)
        actor = evening.player if as_player else GM
        with evening.campaign:
            return any(evening.lead_up_to(path, actor) for _ in range(ROUNDS))

    never = [path for path in commands(start.game_type) if not accepted(path)]
    assert not never, f"{never} need a line in LEADS_UP_TO, or values in tests.safety.wild"
