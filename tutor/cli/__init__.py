"""The command line. A command's module is loaded only when it is asked for."""

import errno
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Final, NoReturn

import click

from tutor.cli.terminal import prepare_streams, warn
from tutor.model.errors import Contradiction, InputError, TutorError
from tutor.model.text.messages import describe, quoted, suggestion
from tutor.system.collector import collect_less, collect_no_more

# The summaries are here so that `--help` loads no command.
COMMANDS: Final = {
    "solve": "Find the best line for a suit combination, and its exact chance.",
    "combine": "Find the best order of several suits: chances, hold-ups and endplays.",
    "plan": "Plan a whole hand in notrump, from the opening lead.",
    "deal": "Give the plans or the suits of real deals, from PBN, LIN or a BBO link.",
    "review": "Find the cards that cost declarer, in the recorded play.",
    "app": "Open the tutor in your browser.",
    "site": "Write the app as static files, for any web host.",
    "lessons": "Write lessons as web pages.",
    "find": "Pick problems by theme, reason, level or holding.",
    "check": "Solve a library of problems again and compare the answers.",
    "library": "Make a library of problems from a table of holdings.",
    "femkort": "Find who wins the last trick in Femkort, and how.",
    "schnapsen": "Value every card in a Schnapsen endgame.",
}
# Any other is `command` in the module of its name.
_ENDGAMES: Final = {game: ("endgames", game) for game in ("femkort", "schnapsen")}

FAILED: Final = 1
BAD_INPUT: Final = 2
INTERRUPTED: Final = 130  # as shells report SIGINT
PIPE_CLOSED: Final = 141  # and SIGPIPE


@contextmanager
def _cut_short() -> Iterator[None]:
    """Ctrl-C and a closed pipe, before click can give them a status and a message of its own."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # a closed pipe must fail here, and not while Python shuts down
    except KeyboardInterrupt:
        raise click.Abort from None
    except OSError as error:
        # On Windows a closed pipe raises EINVAL. So does a bad path, but that names its file.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename is not None:
            raise
        raise click.exceptions.Exit(PIPE_CLOSED) from None


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _cut_short():  # which prints --help
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _cut_short():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = _ENDGAMES.get(cmd_name, (cmd_name, "command"))
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, *rest = args
        if name not in COMMANDS:
            advice = suggestion(name, COMMANDS) or f"choose from {', '.join(COMMANDS)}"
            raise InputError(f"there is no command {quoted(name)}; {advice}")
        # `-/AKQ2` starts with a void, but click would take it for an option.
        rest = [re.sub(r"^-(?=[/.\s])", "—", word) for word in rest]
        return name, self.get_command(ctx, name), rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Try: suit-tutor solve AT32 954",
)
@click.version_option(package_name="suit-tutor", message="%(prog)s %(version)s")
@click.pass_context
def _suit_tutor(ctx: click.Context) -> None:
    """Exact, explained lines of play for bridge suit combinations."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def run(arguments: Sequence[str]) -> int:
    """Run a command and give its exit status. Whatever goes wrong is one line on stderr."""
    try:
        # Given its arguments, click expands none. On Windows it would expand them all, and so
        # garble `--id AQ-*`, `--played ~` and a title with % or $. See `file_patterns`.
        return _suit_tutor.main([*arguments], "suit-tutor", standalone_mode=False) or 0
    except (KeyboardInterrupt, click.Abort):
        warn("interrupted")
        return INTERRUPTED
    except click.ClickException as error:
        warn(" ".join(error.format_message().split()))
        return BAD_INPUT
    except Contradiction as error:
        warn(str(error))
        return FAILED
    except TutorError as error:
        warn(describe(error))
        return BAD_INPUT
    except Exception as error:
        if sys.flags.dev_mode:  # PYTHONDEVMODE=1 asks for the traceback
            raise
        warn(describe(error))
        return FAILED


def main() -> NoReturn:
    prepare_streams()
    collect_less()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # already dealt with; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    collect_no_more()
    sys.exit(status)
