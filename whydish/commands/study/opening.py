"""This module holds what the study commands share: opening a study, and naming a file beside it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from store.errors import DataError, UsageError
from whydish.context import open_app
from whydish.output import note

if TYPE_CHECKING:
    from engine.study import Study

File = Annotated[Path, typer.Argument(metavar="FILE", help="The study file.")]


def open_to_run(context: typer.Context, path: Path, *, simulated: bool) -> "Study":
    from engine.study import Study, read

    file = read(path)
    return Study.ready_to_run(open_app(context), file, simulated=simulated)


def open_to_read(
    context: typer.Context, path: Path, simulated: bool, replacing: Path | None = None
) -> "Study":
    """`replacing` is a file of earlier results that is about to be written again."""
    from engine.study import Study, differences, read

    file = read(path)
    app = open_app(context)
    study = Study.as_it_was_run(app, file, simulated=simulated)
    if not study.snapshot.key:
        never = f'The study "{file.protocol.name}" has not been run on {study.db.path}.'
        if replacing and not Study.as_it_was_run(app, file, simulated=not simulated).snapshot.key:
            raise DataError(f"{never} Is --db right? {replacing} was left as it is.")
        note(never)
    elif changed := differences(study.protocol, file.protocol):
        note(f"{path} has changed ({', '.join(changed)}). This is the study as it was run.")
    return study


def beside(file: Path, output: Path | None, ending: str) -> Path:
    """Give the output that was asked for, or else one that is named after the study file."""
    output = output or file.with_name(f"{file.stem}-{ending}")
    if output.resolve() == file.resolve():
        raise UsageError(f"{output} is the study file. Choose another name.")
    return output
