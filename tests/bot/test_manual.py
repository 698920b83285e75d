"""The manual's slash commands work as they are written."""

import re

from tests.test_manual import blocks


async def test_a_campaign_begins_in_discord(empty):
    for line in blocks("discord.md", "text")[0].splitlines():
        address = " ".join(word for word in line[1:].split() if ":" not in word)
        given = re.findall(r"([\w-]+):(\w+)", line)
        options = {name: int(value) if value.isdigit() else value for name, value in given}
        answer = await empty.gm(address, **options)
    assert "Mina cooks" in answer.private
