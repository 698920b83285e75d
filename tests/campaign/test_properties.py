"""What holds after any evening, however odd."""

from collections import Counter

import pytest

from stockpot import Refusal, custom, dbu, five_star
from stockpot.core.command import Change
from tests.campaign.walk import Walk, attempt, state, stocked, uses
from tests.sweeps import EVERY_GAME, SYSTEMS, fill_larder

EVENINGS = [(rules, seed) for rules in EVERY_GAME for seed in range(1 if rules in SYSTEMS else 3)]
pytestmark = pytest.mark.parametrize(("rules", "seed"), EVENINGS)
STOP_COOKING = ("party remove", "party away", "kit lose", "adjust")


@pytest.fixture
def campaign(rules, tmp_path, seed):
    with stocked(tmp_path / "walk.stockpot", rules, seed) as made:
        if rules == "dbu" and seed:
            made.run(dbu.SetRule(rule="track-pools", value="on"))
        if rules in SYSTEMS:
            fill_larder(made)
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
    if campaign.game_type.slug in SYSTEMS:
        # Its file says what these give, use up or spoil, so its own tests count them.
        by_hand += ("do", "event", "wait", "clock set", "party set")
    cooked = 0
    for command in Walk(campaign, seed, Change, never=by_hand + STOP_COOKING).commands(250):
        expected = Counter(uses(campaign))
        result = attempt(campaign, command)
        ids = {stock.name: stock.id for stock in campaign.view().pantry}
        if command.path == "cook" and not isinstance(result, Refusal):
            spent = Counter(getattr(result, "cost", result.ingredients))
            expected.subtract(ids[name] for name in spent.elements())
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


def follow_system(campaign, **order):
    preview = campaign.run(custom.Preview(**order))
    cooked = campaign.run(custom.Cook(**order, total=preview.target))
    campaign.run(custom.Eat(meal=str(cooked.meal), replace=True))
    return preview, cooked, campaign.run(custom.Status())


def follow_camp(campaign, _):
    campaign.run(custom.AddIngredient(name="Basic Ingredient", count=50))
    return follow_system(campaign, recipe="Trail Stew")


def follow_edition(campaign, pot):
    attempt(campaign, custom.Happen(name="encounter-end"))
    campaign.run(
        custom.SetCharacter(name=campaign.view().everyone()[0].name, values=["cooking_ranks=2"])
    )
    campaign.run(custom.AddIngredient(name="Ingredient", count=50))
    preview, cooked, _ = follow_system(campaign, ingredients=pot[:2])
    campaign.run(custom.Happen(name="encounter-start"))
    return preview, cooked, campaign.run(custom.Status())


def follow_monsters(campaign, pot):
    campaign.run(custom.AddIngredient(name="Eye"))
    held = campaign.view().pantry
    parts = [name for name in pot if held.named(name).ingredient.values.get("part")]
    return follow_system(campaign, ingredients=parts or ["Eye"])


FOLLOW = {
    "dbu": (dbu, follow_dbu),
    "five-star": (five_star, follow_five_star),
    "camp-meals": (custom, follow_camp),
    "dbu-0.9.3": (custom, follow_edition),
    "monster-kitchen": (custom, follow_monsters),
}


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
