"""Reading discord.py's interactions, and sending replies to them."""

from io import BytesIO
from typing import Any, cast

import discord

from stockpot.bot import options
from stockpot.bot.context import Caller
from stockpot.bot.options import Member
from stockpot.bot.posts import Message, Reply
from stockpot.core.errors import Refusal
from stockpot.core.fields import check_file_size

_COLOURS = {"good": discord.Colour.green(), "bad": discord.Colour.red()}


def data(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


def caller(interaction: discord.Interaction) -> Caller:
    server, channel = interaction.guild, interaction.channel
    if server is None or channel is None:
        raise Refusal("Campaigns belong to servers. Use Stockpot in a server's channel.")
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    return Caller(
        member=Member(id=interaction.user.id, name=interaction.user.name),
        server=server.id,
        channel=channel.parent_id if isinstance(channel, discord.Thread) else channel.id,
        request=f"discord:{interaction.id}",
        server_name=server.name or "",
        channel_name=getattr(home, "name", ""),
        manages=interaction.permissions.manage_guild,
        file_bytes=interaction.filesize_limit,
    )


def invoked(interaction: discord.Interaction) -> tuple[str, list[dict[str, Any]]]:
    """The words of a slash command, and the options that were filled in."""
    address, below = data(interaction)["name"], data(interaction).get("options", [])
    while below and below[0]["type"] in (options.SUBCOMMAND, options.GROUP):
        address, below = f"{address} {below[0]['name']}", below[0].get("options", [])
    return address, below


async def value(interaction: discord.Interaction, option: dict[str, Any]) -> object:
    """An option's value, with a member looked up and a file fetched."""
    given, resolved = option["value"], data(interaction).get("resolved", {})
    if option["type"] == options.USER:
        return Member(id=given, name=resolved["users"][given]["username"])
    if option["type"] != options.ATTACHMENT:
        return given
    file = resolved["attachments"][given]
    name = file["filename"]
    check_file_size(name, file["size"])
    try:
        return {"name": name, "data": await interaction.client.http.get_from_cdn(file["url"])}
    except (discord.HTTPException, OSError):
        raise Refusal(f"Discord did not hand over {name}. Attach it again.") from None


def _drawn(message: Message) -> dict[str, Any]:
    embed = discord.Embed(description=message.text, colour=_COLOURS.get(message.tone))
    if message.footer:
        embed.set_footer(text=message.footer)
    view = discord.ui.View(timeout=None)
    for label, id, muted in message.buttons:
        style = discord.ButtonStyle.secondary if muted else discord.ButtonStyle.primary
        view.add_item(discord.ui.Button(label=label, custom_id=id, style=style))
    # Presses are looked up in the store. discord.py would hold a live view for ever.
    view.stop()
    return {"embed": embed, "view": view}


def _files(message: Message) -> list[discord.File]:
    return [discord.File(BytesIO(message.file.data), message.file.name)] if message.file else []


async def defer(interaction: discord.Interaction) -> None:
    """Who may see the answer is not known yet and cannot be changed later, so this is private."""
    await interaction.response.defer(ephemeral=True)


async def _edit(interaction: discord.Interaction, **changes: Any) -> None:
    """Change the message that was pressed or, for a command, the one that it deferred with."""
    if interaction.response.is_done():
        await interaction.edit_original_response(**changes)
    else:
        await interaction.response.edit_message(**changes)


async def deliver(interaction: discord.Interaction, reply: Reply) -> None:
    messages = list(reply.messages)
    thinking = interaction.response.is_done() and not interaction.message
    if reply.pressed == "replaced" or (thinking and messages[0].private):
        first = messages.pop(0)
        await _edit(interaction, **_drawn(first), attachments=_files(first))
    elif thinking:
        # Until this is filled in, a follow-up would take its place and be private too.
        await _edit(interaction, content="Posted for the table.")
    elif reply.pressed == "cleared":
        await _edit(interaction, view=None)
    for message in messages:
        answered = interaction.response.is_done()
        send = interaction.followup.send if answered else interaction.response.send_message
        files: dict[str, Any] = {"files": _files(message)} if message.file else {}
        await send(ephemeral=message.private, **_drawn(message), **files)
