"""Results go to standard output, and everything else to standard error."""

import sys
from collections.abc import Iterable, Sequence

from whydish.progress import ProgressBar

progress = ProgressBar()


def say(text: str = "") -> None:
    progress.clear()
    print(text)


def say_wrapped(text: str, indent: str = "") -> None:
    """The text is wrapped between words in a terminal, and left whole for a script."""
    if not sys.stdout.isatty():
        say(indent + text)
        return
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 100)
    for line in text.splitlines():
        say(textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent))


def note(text: str) -> None:
    progress.clear()
    if text:
        print(text, file=sys.stderr)


def print_json(document: object) -> None:
    import msgspec

    say(msgspec.json.encode(document).decode())


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Cells are text, never markup. None is blank."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for header in headers:
        table.add_column(Text(header), overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as captured:
        console.print(table)
    say("\n".join(line.rstrip() for line in captured.get().splitlines()))
