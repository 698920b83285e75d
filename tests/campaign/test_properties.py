"""What holds after any evening, however odd."""

from collections import Counter

import pytest

from stockpot import Refusal, dbu, five_star
from stockpot.core.command import Change
from stockpot.games import GAMES
from tests.campaign.walk import Walk, attempt, state, stocked, uses

pytestmark = pytest.mark.parametrize("seed", range(3))
STOP_COOKING = ("party remove", "party away", "kit lose", "adjust")


@pytest.fixture(params=GAMES)
def campaign(request, tmp_path, seed):
    with stocked(tmp_path / "walk.stockpot", request.param, seed) as made:
        if request.param == "dbu" and seed:
            made.run(dbu.SetRule(rule="track-pools", value="on"))
        yield made


def test_undo_and_redo_restore_the_exact_state(campaign, seed):
    walk, states = Walk(campaign, seed, Change), {campaign.revision: state(campaign)}
    for command in walk.commands(120):
        attempt(campaign, command)
        states[campaign.revision] = state(campaign)
    history = list(states.values())
    assert len(history) > 30
    for earlier in history[-2::-1]:
        campaign.run(dbu.Undo())
        assert state(campaign) == earlier
    for later in history[1:]:
        campaign.run(dbu.Redo())
        assert state(campaign) == later
    for step in walk.random.sample(list(states)[:-1], 10):
        campaign.run(dbu.Undo(to=step))
        assert state(campaign) == states[step]


def test_ingredients_are_conserved(campaign, seed):
    by_hand = ("pantry add", "pantry set", "pantry remove", "rules set")
    cooked = 0
    for command in Walk(campaign, seed, Change, never=by_hand + STOP_COOKING).commands(250):
        expected = Counter(uses(campaign))
        result = attempt(campaign, command)
        ids = {stock.name: stock.id for stock in campaign.view().pantry}
        if command.path == "cook" and not isinstance(result, Refusal):
            expected.subtract(ids[name] for name in result.ingredients)
            cooked += 1
        expected.update({ids[name]: n for name, n in getattr(result, "finds", {}).items()})
        assert Counter(uses(campaign)) == expected, command
    assert cooked > 3


def follow_dbu(campaign, pot):
    options = campaign.run(dbu.Preview(ingredients=pot)).options
    quality = options[-1].quality if options else None
    preview = campaign.run(dbu.Preview(ingredients=pot, quality=quality))
    if campaign.view().scene.round:
        campaign.run(dbu.End())
    for meal in campaign.view().meals:
        campaign.run(dbu.Discard(meal=str(meal.id)))
    cooked = campaign.run(dbu.Cook(ingredients=pot, total=preview.target))
    campaign.run(dbu.Eat(quality=quality, replace=True))
    campaign.run(dbu.Start())
    return preview, cooked, campaign.run(dbu.Status())


def follow_five_star(campaign, pot):
    if campaign.view().scene.round:
        campaign.run(five_star.End())
    if not any(character.wellness for character in campaign.view().everyone()):
        campaign.run(five_star.Adjust(who=campaign.view().everyone()[0].name, wellness=1))
    preview = campaign.run(five_star.Preview(ingredients=pot))
    cooked = campaign.run(five_star.Cook(ingredients=pot, total=preview.target))
    campaign.run(five_star.Eat(who=[c.name for c in campaign.view().everyone()]))
    return preview, cooked, campaign.run(five_star.Status())


FOLLOW = {"dbu": (dbu, follow_dbu), "five-star": (five_star, follow_five_star)}


def test_a_preview_is_what_then_happens(campaign, seed):
    api, follow = FOLLOW[campaign.game_type.slug]
    walk = Walk(campaign, seed, Change, never=STOP_COOKING)
    for _ in range(15):
        walk.play(10)
        catalogue = [stock.name for stock in campaign.view().known_ingredients()]
        kinds = min(3, getattr(campaign.view().rules.numbers, "max_kinds", 3))
        names = walk.random.sample(catalogue, kinds)
        for name in names:
            campaign.run(api.AddIngredient(name=name, count=5))
        preview, cooked, status = follow(campaign, walk.random.choices(names, k=seed + 2))
        assert (cooked.cook, cooked.target, cooked.success) == (preview.cook, preview.target, True)
        assert status.characters == preview.characters
