"""`suit-tutor site`."""

from pathlib import Path

import click

from tutor.cli import progress
from tutor.model.text.messages import printable
from tutor.system.files import MEGABYTE
from tutor.system.writing import refuse_site, write_site


@click.command("site", epilog="Try: suit-tutor site --out tutor-site")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new or empty folder, or one with an older site in it.",
)
@click.option(
    "--pyodide",
    "runtime",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="An unpacked copy of Pyodide. Without this, it is fetched with npm.",
)
def command(out: Path, runtime: Path | None) -> None:
    """Write the app as static files, for any web host. It then runs in each visitor's browser."""
    from tutor.app.hosting import pyodide
    from tutor.app.hosting.site import site

    refuse_site(out)
    with progress.status(f"Fetching Pyodide {pyodide.VERSION}") as say:
        fetched = pyodide.from_folder(runtime) if runtime else pyodide.from_npm()
        say("Writing the site")
        contents = site(fetched)
        write_site(out, contents)
    size = sum(map(len, contents.values())) / MEGABYTE
    print(
        f"Wrote {len(contents)} files ({size:.0f} MB) to {printable(str(out))}."
        " Copy the folder to any web host."
    )
