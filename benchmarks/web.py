"""How fast the live table is, beside a bare Starlette route timed in the same run.

Each game's demo is grown to 300 ingredients (one hidden), 8 characters and 10,000 steps of history.
`stockpot serve` and the bare app each run in a process of their own, on loopback, and the two are
timed turn about so that both meet the same noise. Times are 95th percentiles.

- preview: `POST /api/preview` of the first pot that `plan` suggests, beside an empty answer.
- tap: from putting that in the shared pot until its sender's stream has brought the redrawn pot.
- change: from sending a command until the last of 50 streams has brought the redrawn page. The
  viewers hold all 9 links, on the kitchen, character and party screens. The bare app pushes one
  fixed message to 50 streams. "From outside" is the same step written by this process.
- first page: the kitchen with its styles, scripts and icon, as sent and uncompressed.
- memory: the server's peak resident size after all that, a plan and a download, where the system
  reports it.

Run as `python -m benchmarks.web [ROUNDS]`.
"""

import asyncio
import json
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any, NamedTuple

import httpx

from benchmarks.measure import peak_megabytes_of
from stockpot import GM, Campaign, demo, games
from stockpot.campaign.pot import Pot
from stockpot.campaign.registry import commands
from stockpot.core.plans import Suggestion

INGREDIENTS, CHARACTERS, STEPS, VIEWERS = 300, 8, 10_000, 50
WARM_UP = 3
SCREENS = ("kitchen", "character", "party")


class Meal(NamedTuple):
    suggestion: Suggestion
    order: dict[str, Any]
    """The same as the fields of `preview`."""


def give(campaign: Campaign, path: str, **fields: Any) -> Any:
    return campaign.run(commands(campaign.game_type)[path].parse(fields))


def grow(campaign: Campaign) -> None:
    """Copy the demo's characters and stock, which suits any game."""
    game = campaign.view()
    for n, who in zip(range(CHARACTERS - len(game.party)), cycle(game.party)):
        game.add(who.but(name=f"Hero {n}"))
    stocks = cycle(stock.but(source=None, secret=None) for stock in game.shelf())
    for n, stock in zip(range(INGREDIENTS - len(game.pantry)), stocks, strict=False):
        game.add(stock.but(ingredient=stock.ingredient.but(name=f"Ingredient {n}", aliases=[])))
    rows = {(row.table, row.id): row.stored() for row in (*game.party, *game.pantry)}
    with campaign.writing():
        campaign.store.write(rows)
        campaign.store.raise_next_id(game.next_id)


def build(path: Path, rules: str) -> Meal:
    with demo.build(path, rules) as campaign:
        for name in campaign.view().choices("pantry"):
            give(campaign, "pantry add", name=name, count=50)
        # One transaction, since waiting for the disk would take longer than all the rest.
        with campaign.writing():
            while campaign.revision < STEPS:
                give(campaign, "pantry reserve", name=campaign.view().shelf()[0].name)
            give(campaign, "pantry release", name=campaign.view().shelf()[0].name)
        grow(campaign)
    with Campaign.open(path) as campaign:
        give(campaign, "pantry hide", name="Ingredient 250", difficulty=15)
        best = give(campaign, "plan").plans[0]
        (pot := Pot(campaign)).take_up(best.suggestion, GM)
        held = pot.look()
        order = {"ingredients": held.names, **campaign.view().order_fields(held.details)}
        return Meal(best.suggestion, order | {"cook": best.cook})


def bare() -> None:
    import uvicorn
    from sse_starlette import EventSourceResponse
    from starlette.applications import Starlette
    from starlette.requests import Request
    from starlette.responses import JSONResponse, Response

    app, queues = Starlette(), list[asyncio.Queue[str]]()

    def answer(_: Request) -> Response:
        return JSONResponse({})

    async def push(_: Request) -> Response:
        for queue in queues:
            queue.put_nowait("changed")
        return Response()

    async def live(_: Request) -> Response:
        async def events() -> AsyncIterator[str]:
            queues.append(queue := asyncio.Queue[str]())
            yield "hello"
            while True:
                yield await queue.get()

        return EventSourceResponse(events())

    for route in (answer, push, live):
        app.add_route(f"/{route.__name__}", route, ["GET", "POST"])
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(json.dumps({"port": listener.getsockname()[1]}), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])


@contextmanager
def running(*arguments: str) -> Iterator[dict[str, Any]]:
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield json.loads(process.stdout.readline()) | {"pid": process.pid}
        finally:
            process.kill()


class Stream:
    """A bare socket, so that 50 of them cost this process little."""

    async def open(self, port: int, path: str, cookie: str = "") -> "Stream":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 22)
        self.writer.write(
            f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode()
        )
        await self.until(b"data: ")
        return self

    async def until(self, wanted: bytes) -> None:
        while wanted not in await self.reader.readline():
            if self.reader.at_eof():
                raise ConnectionError("The stream ended early.")


async def seconds(*work: Awaitable[object]) -> float:
    began = perf_counter()
    await asyncio.gather(*work)
    return perf_counter() - began


async def post(client: httpx.AsyncClient, url: str, **body: Any) -> None:
    (await client.post(url, **body)).raise_for_status()


async def compare(
    label: str, rounds: int, *sides: Callable[[int], Awaitable[float]], target: int
) -> None:
    times = []
    for n in range(WARM_UP + rounds):
        times.append([await side(n) for side in sides])
        await asyncio.sleep(Random(n).uniform(0.01, 0.05))
    del times[:WARM_UP]
    ours, theirs = (1000 * quantiles(side, n=20)[-1] for side in zip(*times, strict=True))
    typical = 1000 * median(turn[0] for turn in times)
    print(
        f"  {label:<28}{ours:6.1f} ms (target {target}, median {typical:.1f}), "
        f"bare {theirs:.1f} ms, {ours / theirs:.1f}x"
    )


async def weigh(client: httpx.AsyncClient, seat: str) -> None:
    wanted, sent, whole = [f"{seat}kitchen"], 0, 0
    for url in wanted:
        answer = (await client.get(url)).raise_for_status()
        sent, whole = sent + answer.num_bytes_downloaded, whole + len(answer.content)
        found = re.findall(r'"(?:/static|\.)/(\w+\.\w+)"', answer.text)
        wanted += [u for name in dict.fromkeys(found) if (u := f"/static/{name}") not in wanted]
    print(
        f"  {'first page':<28}{sent / 1000:6.1f} KB sent, {whole / 1000:.1f} KB whole (target 150)"
    )


async def measure(
    path: Path, meal: Meal, table: dict[str, Any], plain: dict[str, Any], rounds: int
) -> None:
    async with (
        httpx.AsyncClient(base_url=table["url"], trust_env=False, timeout=60) as ours,
        httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{plain['port']}", trust_env=False, timeout=60
        ) as theirs,
    ):
        joined = [await ours.post("/join", data=link) for link in reversed(table["links"])]
        cookies = [answer.headers["set-cookie"].partition(";")[0] for answer in joined]
        ours.headers["authorization"] = f"Bearer {table['links'][0]['key']}"
        seats = [answer.json()["go"] for answer in joined]
        await weigh(ours, seats[-1])

        def preview(_: int) -> Awaitable[float]:
            return seconds(post(ours, "/api/preview", json=meal.order))

        def answer(_: int) -> Awaitable[float]:
            return seconds(post(theirs, "/answer"))

        await compare("preview", rounds, preview, answer, target=30)

        cook = await Stream().open(table["port"], f"{seats[0]}live/kitchen", cookies[0])

        async def tap(_: int) -> float:
            pot, filled = f"{seats[-1]}pot", {"suggestion": meal.suggestion.model_dump_json()}
            await seconds(post(ours, pot, data={"empty": "all"}), cook.until(b'"pot": '))
            return await seconds(post(ours, pot, data=filled), cook.until(b'"pot": '))

        await compare("tap", rounds, tap, answer, target=30)
        cook.writer.close()

        viewers = [
            await Stream().open(
                table["port"], f"{seats[n % 9]}live/{SCREENS[n // 9 % 3]}", cookies[n % 9]
            )
            for n in range(VIEWERS)
        ]
        listeners = [await Stream().open(plain["port"], "/live") for _ in range(VIEWERS)]

        def seen(name: str) -> list[Awaitable[None]]:
            return [viewer.until(f" {name}.".encode()) for viewer in viewers]

        def change(n: int) -> Awaitable[float]:
            name = f"Ingredient {n % 100}"
            return seconds(post(ours, "/api/pantry/add", json={"name": name}), *seen(name))

        def push(_: int) -> Awaitable[float]:
            return seconds(post(theirs, "/push"), *(s.until(b"changed") for s in listeners))

        await compare("change, 50 viewers", rounds, change, push, target=100)
        with Campaign.open(path) as campaign:

            def outside(n: int) -> Awaitable[float]:
                name = f"Ingredient {100 + n % 100}"
                step = asyncio.to_thread(give, campaign, "pantry add", name=name)
                return seconds(step, *seen(name))

            await compare("from outside, 50 viewers", rounds, outside, push, target=100)
        for stream in viewers + listeners:
            stream.writer.close()
        for command in ("plan", "download"):
            await post(ours, f"/api/{command}")


def peak(pid: int) -> str:
    megabytes = peak_megabytes_of(pid)
    return f"{megabytes:6.1f} MB" if megabytes else "not reported"


def main(rounds: int = 30) -> None:
    for rules in games.NAMES:
        print(rules)
        with tempfile.TemporaryDirectory() as folder:
            meal = build(path := Path(folder, "large.stockpot"), rules)
            serve = ("-m", "stockpot", "serve", "-c", str(path), "--port", "0", "--json")
            with (
                running(*serve) as table,
                running("-c", "from benchmarks.web import bare; bare()") as plain,
            ):
                asyncio.run(measure(path, meal, table, plain, rounds))
                ours, theirs = peak(table["pid"]), peak(plain["pid"]).strip()
                print(f"  {'memory':<28}{ours} (target 150), bare {theirs}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
