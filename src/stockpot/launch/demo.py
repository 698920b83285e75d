"""`stockpot demo`."""

import sys
from pathlib import Path

import click

from stockpot import demo as script
from stockpot.cli import terminal
from stockpot.cli.invocation import PATH, common_options, current, example
from stockpot.cli.start import GAME, how_to_reach
from stockpot.launch.serve import host
from stockpot.present import present
from stockpot.present.blocks import Heading, Paragraph


@click.command(params=common_options(), epilog=example(f"stockpot demo --rules {GAME.choices[-1]}"))
@click.argument("file", required=False, type=PATH)
@click.option("--rules", type=GAME, default=GAME.choices[0], show_default=True, help="The game.")
def demo(file: Path | None, rules: str) -> None:
    """Build a ready campaign and play a meal through. On a terminal, then serve its table."""
    invocation = current()
    path = file or Path(invocation.named or script.free_path(Path(), rules))
    with script.build(path, rules) as campaign:
        beats = list(script.play(campaign))
    if invocation.as_json:
        steps = [{"command": b.line, "result": b.result.model_dump(mode="json")} for b in beats]
        terminal.show_json({"file": str(path), "rules": rules, "steps": steps})
        return
    for beat in beats:
        terminal.show([Heading(f"== {beat.say}"), Paragraph(f"$ {beat.line}", "quiet")])
        terminal.show([*present(beat.result), Paragraph("")])
    reach = how_to_reach(path)
    terminal.show(
        [Heading(f"== The campaign is yours: {path}"), Paragraph(f"Carry on with: {reach} status")]
    )
    if sys.stdin.isatty():
        click.echo()
        host(path)
