"""The `stockpot` command."""

from stockpot.cli.app import App

app = App(
    {
        "backup": "stockpot.launch.campaigns:backup",
        "bot": "stockpot.launch.bot:bot",
        "check": "stockpot.launch.campaigns:check",
        "completion": "stockpot.cli.app:completion",
        "demo": "stockpot.launch.campaigns:demo",
        "import": "stockpot.launch.campaigns:restore",
        "new": "stockpot.launch.campaigns:new",
        "serve": "stockpot.launch.serve:serve",
    },
    bare="stockpot.launch.serve:home",
)
