"""study init, simulate, power and preregister."""

from pathlib import Path
from typing import Annotated

import typer

from whydish.commands.study.opening import File, beside, open_to_run
from whydish.context import AsJson, Seed, open_app
from whydish.output import note, print_json, print_table, say, say_wrapped

commands = typer.Typer()

Effects = Annotated[
    list[str] | None,
    typer.Option(
        "--effect",
        metavar="CONDITION=POINTS",
        help="Plant an effect. With factors, CONDITION may be FACTOR.LEVEL. May be repeated.",
    ),
]


@commands.command()
def init(
    file: File,
    design: Annotated[
        str, typer.Option(metavar="NAME", help="explanations, healthy-choice or conversation.")
    ] = "explanations",
) -> None:
    """Write a commented study file that runs as it is.

    \b
    Examples:
      whydish study init trust.toml
      whydish study init nudge.toml --design healthy-choice
    """
    from engine.study import DESIGNS, write_design

    write_design(file, design)
    say(f"Wrote {file}. Edit it, and try it with `whydish study run {file} --preview`.")
    note(f"Other designs, for --design: {', '.join(each for each in DESIGNS if each != design)}.")


@commands.command()
def simulate(
    context: typer.Context,
    file: File,
    participants: Annotated[int, typer.Option(min=1, metavar="N", help="How many finish.")] = 30,
    effects: Effects = None,
    seed: Seed = 0,
) -> None:
    """A dry run by simulated people. It replaces the last, and never enters real results.

    \b
    Example:
      whydish study simulate trust.toml --participants 40 --effect lire=1
    """
    from engine.study import research

    study = open_to_run(context, file, simulated=True)
    research.simulate(
        study, participants, seed, research.read_effects(study.protocol, effects or ())
    )
    say(
        f"{participants:,} simulated participant{'s' * (participants > 1)} finished. "
        f"See `whydish study report {file} --simulated`."
    )


@commands.command()
def power(
    file: File,
    effects: Effects = None,
    measure: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the primary outcome, or the first.")
    ] = None,
    sd: Annotated[
        float | None, typer.Option(help="Of people's scores in one condition. Default: a guess.")
    ] = None,
    correlation: Annotated[float, typer.Option(help="Between one person's scores.")] = 0.5,
    target: Annotated[float, typer.Option("--power", help="The chance of finding it.")] = 0.8,
    runs: Annotated[int, typer.Option(min=10, max=5000, help="Studies for each size.")] = 1000,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Find by simulation how many people an effect needs. The default effect is half a deviation.

    \b
    Examples:
      whydish study power trust.toml --measure trust --effect lire=0.5
      whydish study power nudge.toml --effect label.grade=-0.3 --sd 0.9
    """
    from engine.study import read, research

    protocol = read(file).protocol
    planted = research.read_effects(protocol, effects or ())
    found = research.analyse_power(protocol, planted, measure, sd, correlation, target, runs, seed)
    if as_json:
        print_json(found)
        return
    for sentence in research.in_words(found):
        say_wrapped(sentence)
    say()
    rows = [[t.term, p.participants, f"{p.power:.1%}"] for t in found.terms for p in t.curve]
    print_table(["Factor", "Participants", "Power"], rows)


@commands.command()
def preregister(
    context: typer.Context,
    file: File,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: beside the study file.")
    ] = None,
) -> None:
    """Write the study's hypotheses, design and analysis as a pre-registration, in Markdown.

    \b
    Example:
      whydish study preregister nudge.toml -o plan.md
    """
    from engine.study import Study, read, research
    from whydish.row_files import destination

    output = beside(file, output, "preregistration.md")
    study = Study.as_planned(open_app(context), read(file))
    with destination(output) as page:
        page.write(research.preregistration(study))
    if missing := research.unstated(study.protocol):
        note(f"{file} does not state {', '.join(missing)}. A registry will ask for that.")
    if str(output) != "-":
        note(f"Wrote {output}.")
