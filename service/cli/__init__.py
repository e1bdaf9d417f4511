"""The ``staffride`` command. It imports only the command that is run, so that ``--help`` answers at once."""

import gc
from importlib import import_module
from typing import Any

import click

COMMANDS = {
    "audit": ("inspect", "Judge every order again and print each ruling."),
    "verify": ("inspect", "Check the hash chain and the dice proofs."),
    "state": ("inspect", "Show the game at a position."),
    "odds": ("odds", "Show what an order risks, with the exact chances."),
    "ruling": ("dossier", "Settle a dispute on one page that can be mailed back."),
    "explain": ("dossier", "Show why each part of a ruling held."),
    "whatif": ("dossier", "Judge again under another reading, other data or another order."),
    "luck": ("luck", "Show each side's luck, and whether the dice look fair."),
    "fork": ("forks", "Make a private sandbox from a position."),
    "resume": ("forks", "Play on from the end of an unfinished game."),
    "serve": ("serve", "Run the service."),
    "import": ("importing", "Store a game, read-only, and print its id."),
    "open": ("importing", "Import a game, serve it, and open it in the browser."),
    "selfplay": ("selfplay", "Have bots play a whole game into an archive."),
    "export": ("export", "Write a game in another form, or as an illustrated report."),
    "paragraphs": ("export", "List a report's generated paragraphs, with their ids."),
    "worker": ("worker", "Run queued commands, for a service on Redis."),
    "games": ("club", "List every game in the store, private ones too."),
    "delete": ("club", "Remove a game from the store, with its notes and pictures."),
    "backup": ("backup", "Copy every game in the store to one file, while play goes on."),
    "restore": ("backup", "Put a backup's games into the store."),
    "reseat": ("reseat", "Print a new invitation in place of a lost token."),
    "soak": ("soak", "Let bots play many games, and check, verify and audit each."),
    "rules": ("catalogue", "List a game's rules, and whether each is enforced."),
    "readings": ("catalogue", "List how each unclear rule is taken, and why."),
    "options": ("catalogue", "List what may be chosen when a game is created."),
    "data": ("catalogue", "Write out a game's data, to edit for --data."),
}
"""For each command, the module that defines it as ``NAME_command``, and its line in the list of commands."""


class _Program(click.Group):
    """Lists stand-ins for the commands, and swaps one for the real command when it is named."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        if name is None:
            return None, None, rest
        return name, getattr(import_module(f"{__name__}.{COMMANDS[name][0]}"), f"{name}_command"), rest

    def invoke(self, ctx: click.Context) -> Any:
        # A log is many small objects and no cycles. Looking for cycles as often as is usual costs a long audit a tenth.
        gc.set_threshold(20_000)
        from service.cli.support.terminal import reporting_failures

        with reporting_failures():
            return super().invoke(ctx)


@click.group(
    cls=_Program,
    commands=[click.Command(name, short_help=line) for name, (_, line) in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="staffride")
def main() -> None:
    """A referee with a perfect memory for board wargames.

    SOURCE is a typed record, an archive, a bundle, or the id of a game in the store. Files need no server and no store.

    Exit status: 0 fine; 1 the check found something; 2 unusable input.
    """
