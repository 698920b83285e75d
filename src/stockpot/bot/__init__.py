"""The Discord bot: slash commands and buttons to commands, and blocks to messages.

Only `client`, `interactions` and `login` know discord.py. The rest blocks, and runs on threads.
"""
