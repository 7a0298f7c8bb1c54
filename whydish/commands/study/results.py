"""study status, export, report and withdraw."""

from pathlib import Path
from typing import Annotated

import typer

from store.errors import DataError
from whydish.commands.study.opening import File, beside, open_to_read
from whydish.context import AsJson
from whydish.output import note, print_json, print_table, say, say_wrapped

commands = typer.Typer()

Simulated = Annotated[
    bool, typer.Option("--simulated", help="The dry run, in place of the real participants.")
]

_UNFINISHED = ("in progress", "dropped out")


@commands.command()
def status(
    context: typer.Context,
    file: File,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Only how these people did.")
    ] = None,
    simulated: Simulated = False,
    as_json: AsJson = False,
) -> None:
    """How many have taken part, or how given people did.

    \b
    Examples:
      whydish study status trust.toml
      whydish study status trust.toml lab-07 lab-08
    """
    from engine.study import research

    study = open_to_read(context, file, simulated)
    results = research.collect(study)
    people = research.overview(results)
    if waiting := study.not_yet_erased():
        note(f"Withdrawn, but not erased while another program uses the file: {', '.join(waiting)}")
    if as_json:
        print_json(research.look_up(study, results, ids) if ids else people)
    elif ids:
        rows = research.look_up(study, results, ids)
        print_table(list(rows[0]), [list(row.values()) for row in rows])
    else:
        fixed = "are fixed" if study.has_started() else "can still be changed"
        say(f'The settings of "{study.protocol.name}" {fixed}.')
        for change in people.changes:
            say_wrapped(change)
        say()
        print_table(["Participants", "n"], people.counts())
        say()
        orders = [(each.order, each.included, each.in_progress) for each in people.orders]
        print_table(["Order", "Analysed", "In progress"], orders)
        if unfinished := [r for r in results.participants if r["status"] in _UNFINISHED]:
            columns = ["participant", "status", "answers", "last_seen"]
            say()
            print_table(columns, [[row[name] for name in columns] for row in unfinished])


@commands.command()
def export(
    context: typer.Context,
    file: File,
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to.")],
    simulated: Simulated = False,
) -> None:
    """Write tidy CSV files with a codebook. The study file as it was run goes with them.

    \b
    Example:
      whydish study export trust.toml -o data
    """
    from engine.study import research
    from whydish.row_files import destination, write_csv

    earlier = folder / "participants.csv"
    has_rows = earlier.is_file() and earlier.read_bytes().count(b"\n") > 1
    study = open_to_read(context, file, simulated, earlier if has_rows else None)
    results = research.collect(study, with_events=True)
    if folder.is_file():
        raise DataError(f"{folder} is a file. Give a folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for table, columns in research.columns_of(study.protocol).items():
        with destination(folder / f"{table}.csv") as opened:
            write_csv(getattr(results, table), list(columns), opened)
    with destination(folder / "codebook.csv") as opened:
        write_csv(research.codebook(study.protocol), research.CODEBOOK_COLUMNS, opened)
    with destination(folder / "study-as-run.toml") as opened:
        opened.write(study.snapshot.source)
    count = len(results.participants)
    who = f"{'simulated ' * simulated}participant{'s' * (count != 1)}"
    say(f"Wrote the data of {count:,} {who} to {folder}.")


@commands.command()
def report(
    context: typer.Context,
    file: File,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: beside the study file.")
    ] = None,
    simulated: Simulated = False,
    as_json: AsJson = False,
) -> None:
    """Analyse the answers, and write one HTML page.

    \b
    Example:
      whydish study report trust.toml -o report.html
    """
    from engine.study import research
    from whydish.row_files import destination

    output = beside(file, output, "dry-run.html" if simulated else "report.html")
    study = open_to_read(context, file, simulated, output if output.is_file() else None)
    results = research.collect(study)
    summary = research.summarise(results)
    with destination(output) as page:
        page.write(research.report_page(study, results, summary))
    if str(output) == "-":
        return
    if as_json:
        print_json(summary)
    else:
        for sentence in research.conclusions(summary):
            say_wrapped(sentence)
    hint = " For the dry run, add --simulated." * (not (simulated or results.participants))
    note(f"Wrote {output}, with {summary.participants.included:,} analysed.{hint}")


@commands.command()
def withdraw(
    context: typer.Context,
    file: File,
    id_: Annotated[str, typer.Argument(metavar="ID", help="Their own id, or their pseudonym.")],
    simulated: Simulated = False,
) -> None:
    """Erase a participant, all but a salted hash of their id.

    \b
    Example:
      whydish study withdraw trust.toml lab-07
    """
    pseudonym = open_to_read(context, file, simulated).withdraw(id_)
    say(f"Erased {pseudonym}. Earlier exports, reports and backups still hold their answers.")
