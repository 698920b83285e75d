"""The command line, the web table and the bot, all writing to one campaign at once."""

import asyncio
import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

from stockpot import Campaign, dbu
from stockpot.checkup import check
from tests.bot.conftest import env, offline, records, saga, simcord_bot  # noqa: F401
from tests.safety.files import process
from tests.terminal import stockpot
from tests.web.hosting import hosting

COMMANDS, ROUNDS = 2000, 10
ROOT = Path(__file__).parents[2]


def order(number):
    """Each command carries a number that no other does: by turns, a purchase and a meal."""
    if number % 2:
        return "cook", {"ingredients": ["Millet"], "total": 100 + number}
    return "pantry add", {"name": "Millet", "count": 1 + number // 2}


def words(path, number):
    command, fields = order(number)
    (option, value) = list(fields.items())[-1]
    return ["-c", path, *command.split(), "Millet", f"--{option}", value]


def by_new_processes(path, numbers):
    for number in numbers:
        result = process(*words(path, number))
        assert result.returncode == 0, result.stderr


def by_a_script(script, numbers):
    """One process that runs the command line many times, opening the file anew each time."""
    print(json.dumps(numbers), file=script.stdin, flush=True)
    assert script.stdout.readline() == "done\n"


def by_the_web(client, numbers):
    """As over a bad connection: every fifth is sent twice."""
    for number in numbers:
        command, fields = order(number)
        address, key = f"/api/{command.replace(' ', '/')}", {"Idempotency-Key": str(number)}
        for _ in range(1 + (number % 5 == 0)):
            answer = client.post(address, json=fields, headers=key, timeout=60)
            assert answer.status_code == 200, answer.text


async def by_the_bot(gm, numbers):
    for command, fields in map(order, numbers):
        await gm(command, **fields | ({"ingredients": "Millet"} if command == "cook" else {}))


async def test_no_command_is_lost_or_doubled_and_the_stock_adds_up(saga):  # noqa: F811
    path, thread = saga.path, asyncio.to_thread
    with Campaign.open(path) as campaign:
        campaign.run(dbu.AddIngredient(name="Millet", group="carb", grade=1, count=COMMANDS))
        start = campaign.revision
    line, pipe = [sys.executable, "-m", __name__, str(path)], subprocess.PIPE
    with (
        subprocess.Popen(line, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as script,
        hosting(path) as site,
    ):
        phone, laptop = site.seated("gm"), site.seated("gm")
        # In rounds, so that the quickest cannot finish before the slowest has begun.
        for first in range(0, COMMANDS, COMMANDS // ROUNDS):
            numbers = list(range(first, first + COMMANDS // ROUNDS))
            *_, backup = await asyncio.gather(
                thread(by_new_processes, path, numbers[:2]),
                thread(by_a_script, script, numbers[2:80]),
                thread(by_the_web, phone, numbers[80:120]),
                thread(by_the_web, laptop, numbers[120:160]),
                by_the_bot(saga.gm, numbers[160:]),
                thread(process, "-c", path, "backup", f"round-{first}"),
            )
            assert backup.returncode == 0, backup.stderr
        served = phone.post("/api/pantry/list", json={"search": "Millet"}).json()["pantry"][0]

    with Campaign.open(path) as campaign:
        steps = campaign.run(dbu.Log(all=True)).steps[start:]
    given = [step.arguments for step in steps]
    numbers = [a["total"] - 100 if "total" in a else 2 * (a.get("count", 1) - 1) for a in given]
    assert sorted(numbers) == list(range(COMMANDS))
    assert sum(b != a + 1 for a, b in pairwise(numbers)) > COMMANDS // 10, "they never overlapped"
    bought, cooked = sum(range(1, COMMANDS // 2 + 1)), COMMANDS // 2
    assert saga.uses("Millet") == served["uses"] == COMMANDS + bought - cooked
    assert check(path).steps == start + COMMANDS
    for first in (0, COMMANDS // 2):
        assert first <= check(f"round-{first}").steps - start <= first + COMMANDS // ROUNDS


if __name__ == "__main__":
    for batch in sys.stdin:
        for each in json.loads(batch):
            assert (ran := stockpot(*words(sys.argv[1], each))).exit_code == 0, ran.stderr
        print("done", flush=True)
