"""Reading discord.py's interactions, and sending replies to them."""

from contextlib import suppress
from io import BytesIO
from typing import Any, cast

import aiohttp
import discord

from stockpot.bot import options
from stockpot.bot.context import REQUEST, Caller
from stockpot.bot.options import Member
from stockpot.bot.posts import Message, Reply
from stockpot.core.errors import Refusal
from stockpot.core.fields import check_file_size

REFUSED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""How a request to Discord can fail."""


def data(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


def _may_post(interaction: discord.Interaction) -> bool:
    may, channel = interaction.app_permissions, interaction.channel
    if not isinstance(channel, discord.Thread):
        return may.view_channel and may.send_messages
    is_shut = channel.locked or (channel.is_private() and not channel.me)
    return may.view_channel and may.send_messages_in_threads and not is_shut


def caller(interaction: discord.Interaction) -> Caller:
    server, channel = interaction.guild, interaction.channel
    if server is None or channel is None:
        raise Refusal("Campaigns belong to servers. Use Stockpot in a server's channel.")
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    return Caller(
        member=Member(id=interaction.user.id, name=interaction.user.name),
        server=server.id,
        channel=channel.parent_id if isinstance(channel, discord.Thread) else channel.id,
        thread=channel.id if isinstance(channel, discord.Thread) else 0,
        request=f"{REQUEST}{interaction.id}",
        server_name=server.name or "",
        channel_name=getattr(home, "name", ""),
        manages=interaction.permissions.manage_guild,
        file_bytes=interaction.filesize_limit,
        typed=not interaction.message,
        may_post=_may_post(interaction),
    )


def invoked(interaction: discord.Interaction) -> tuple[str, list[dict[str, Any]]]:
    """The words of a slash command, and the options that were filled in."""
    address, below = data(interaction)["name"], data(interaction).get("options", [])
    while below and below[0]["type"] in (options.SUBCOMMAND, options.GROUP):
        address, below = f"{address} {below[0]['name']}", below[0].get("options", [])
    return address, below


def asked(interaction: discord.Interaction) -> object:
    """Equal for a command or a press and its retry. A file has a new id each time."""
    if interaction.message:
        return data(interaction)["custom_id"]
    address, given = invoked(interaction)
    files = data(interaction).get("resolved", {}).get("attachments", {})
    known = {id: (file["filename"], file["size"]) for id, file in files.items()}
    return address, {each["name"]: known.get(each["value"], each["value"]) for each in given}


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
    except REFUSED:
        raise Refusal(f"Discord did not hand over {name}. Attach it again.") from None


def _drawn(message: Message) -> dict[str, Any]:
    view = discord.ui.View(timeout=None)
    for label, id, muted in message.buttons:
        style = discord.ButtonStyle.secondary if muted else discord.ButtonStyle.primary
        view.add_item(discord.ui.Button(label=label, custom_id=id, style=style))
    # Presses are looked up in the store. discord.py would hold a live view for ever.
    view.stop()
    return {"content": message.content, "view": view}


def _files(message: Message) -> list[discord.File]:
    return [discord.File(BytesIO(message.file.data), message.file.name)] if message.file else []


async def acknowledge(interaction: discord.Interaction) -> None:
    """Who may see the answer is not known yet and cannot be changed later, so this is private."""
    await interaction.response.defer(ephemeral=True)


async def post(client: discord.Client, channel: int, message: Message) -> None:
    await client.get_partial_messageable(channel).send(**_drawn(message))


async def deliver(interaction: discord.Interaction, reply: Reply) -> None:
    """The original response is the message that was pressed, or else a command's "thinking"."""
    messages, thinking = list(reply.messages), not interaction.message
    # Until "thinking" is filled in, a follow-up would take its place and be private too.
    first = next((message for message in messages if not message.unlinked), None)
    if first and (reply.pressed == "replaced" or (thinking and first.private)):
        messages.remove(first)
        await interaction.edit_original_response(
            **_drawn(first), attachments=_files(first), embeds=[]
        )
    elif first and thinking:
        await interaction.edit_original_response(content="Posted for the table.")
    elif reply.pressed == "cleared":
        # It may have been dismissed or deleted, which is no reason to hold back the answer.
        with suppress(discord.NotFound):
            await interaction.edit_original_response(view=None)
    for message in messages:
        if message.unlinked:
            assert interaction.channel_id
            await post(interaction.client, interaction.channel_id, message)
        else:
            files: dict[str, Any] = {"files": _files(message)} if message.file else {}
            await interaction.followup.send(ephemeral=message.private, **_drawn(message), **files)
    if not first:
        with suppress(*REFUSED):
            await interaction.delete_original_response()
