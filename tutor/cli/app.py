"""`suit-tutor app`."""

import threading
import webbrowser
from contextlib import suppress
from typing import Final

import click

# Always the same, because a browser keeps what it stores under the port.
PORT: Final = 8413


@click.command("app")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"The port to listen on: {PORT} by default, or 0 for any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, no_browser: bool) -> None:
    """Open the tutor in your browser. It runs on this machine, and needs no network."""
    from tutor.app.hosting.server import LocalServer, listen

    def ready(address: str) -> None:
        print(f"The tutor is at {address} (Ctrl-C stops it)", flush=True)
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with listen(port) as listener, suppress(KeyboardInterrupt):
        LocalServer(listener, ready).run_until_stopped()
