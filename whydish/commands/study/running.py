"""study run, serve and invite."""

import sys
from typing import Annotated

import typer

from store.errors import MissingExtraError, UsageError
from whydish.commands.study.opening import File, open_to_run
from whydish.output import note, say

commands = typer.Typer()

Preview = Annotated[
    bool, typer.Option("--preview", help="Try it out: answers go to the dry run, and fix nothing.")
]
PublicUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="The address that participants use.")
]

_DEFAULT_PORT = 8000


@commands.command()
def run(
    context: typer.Context,
    file: File,
    id_: Annotated[
        str | None,
        typer.Option(
            "--id", "--participant", metavar="ID", help="Theirs. Give it again to resume."
        ),
    ] = None,
    preview: Preview = False,
) -> None:
    """Take one participant through the study in this terminal.

    \b
    Examples:
      whydish study run trust.toml --preview
      whydish study run trust.toml --id lab-07
    """
    from engine.study import Participation, Ticket
    from tui.study.app import StudyApp
    from whydish.output import progress

    study = open_to_run(context, file, simulated=preview)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("This needs a terminal. Without one, use `study serve` or `simulate`.")
    progress.clear()
    study.app.progress = lambda *_: None
    ticket = study.tickets.for_stranger() if id_ is None else Ticket(study.pseudonym_for(id_))
    screens = StudyApp(Participation(study, ticket))
    if problem := screens.run():
        raise problem
    if person := study.participant(ticket.participant):
        resume = f" To carry on, add --id {person.id}." * (person.status == "in progress")
        say(f"Participant {person.id}: {person.status}.{resume}")
    raise typer.Exit(screens.return_code or 0)


@commands.command()
def serve(
    context: typer.Context,
    file: File,
    host: Annotated[str, typer.Option(help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0: any free one.")] = _DEFAULT_PORT,
    public_url: PublicUrl = None,
    connections: Annotated[int, typer.Option(min=1, help="The most people at once.")] = 1000,
    idle_minutes: Annotated[
        float, typer.Option(min=0.001, help="Someone idle this long is not counted.")
    ] = 10,
    preview: Preview = False,
) -> None:
    """Let people take part in a browser, until Ctrl-C.

    \b
    Examples:
      whydish study serve trust.toml --preview
      whydish study serve trust.toml --public-url https://study.example.org/
    """
    from whydish.serving.addresses import LOOPBACK, Address

    try:
        from whydish.serving import admission, listening, server
    except ModuleNotFoundError as error:
        raise MissingExtraError("Serving a study", "serve") from error
    if host not in LOOPBACK and not public_url:
        raise UsageError("With that --host, give the address that people use as --public-url.")
    public = Address(public_url) if public_url else None
    study = open_to_run(context, file, simulated=preview)
    with listening.listen(host, port) as listener:
        study.warm_up()
        direct = Address.direct(host, listener.getsockname()[1])
        address = public or direct
        if not (address.is_secure or address.is_loopback):
            note("Without https, others on the network can read people's answers and links.")
        say(f'Serving {"a preview of " * preview}"{study.protocol.name}" on {direct.url}')
        say(f"A link for one person: {address.invitation(study, study.tickets.for_stranger())}")
        if parameter := study.protocol.id_parameter:
            say(f"A link for a recruiting site: {address.url}?{parameter}={{{{%{parameter}%}}}}")
        note("`whydish study invite` makes more links. Ctrl-C stops the server.")
        sys.stdout.flush()
        limits = admission.ServingLimits(connections, 60 * idle_minutes)
        listening.serve(server.StudyServer(study, address, limits), listener)


@commands.command()
def invite(
    context: typer.Context,
    file: File,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="A link for each, also to resume.")
    ] = None,
    count: Annotated[int, typer.Option("-n", min=1, help="Without ids: how many links.")] = 1,
    public_url: PublicUrl = None,
) -> None:
    """Print links for `study serve`. Each lets one person in, from any browser.

    \b
    Examples:
      whydish study invite trust.toml -n 40 --public-url https://study.example.org/
      whydish study invite trust.toml lab-07
    """
    from engine.study import Ticket
    from whydish.serving.addresses import Address

    address = Address(public_url) if public_url else Address.direct("127.0.0.1", _DEFAULT_PORT)
    study = open_to_run(context, file, simulated=False)
    named = [Ticket(study.pseudonym_for(id_)) for id_ in ids or ()]
    for ticket in named or [study.tickets.for_stranger() for _ in range(count)]:
        say(address.invitation(study, ticket))
