"""ask."""

import io
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from whydish.context import Users, open_session
from whydish.output import note, print_json, say, say_wrapped

if TYPE_CHECKING:
    from engine.conversation import Reply

commands = typer.Typer()


@commands.command()
def ask(
    context: typer.Context,
    text: Annotated[
        list[str] | None,
        typer.Argument(help="A question. Without one, each line of standard input is a turn."),
    ] = None,
    users: Users = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a turn.")] = False,
) -> None:
    """Ask about recipes and recommendations, in your own words.

    \b
    Examples:
      whydish ask "something with chicken, under 30 minutes"
      whydish ask "why the second one?"
      whydish ask
    """
    from engine.conversation import Conversation

    conversation = Conversation(open_session(context, users, resume=True))
    if text:
        _print(conversation.ask(" ".join(text)), as_json)
        if conversation.awaits_answer:
            note("A single call can't take an answer. Say it in full, or run `whydish ask` alone.")
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    if sys.stdin.isatty():
        conversation.warm_up()
        note('Ask away, or say "help". Ctrl-C ends it.')
    for line in sys.stdin:
        _print(conversation.ask(line), as_json)
        if not as_json:
            say()
        sys.stdout.flush()


def _print(reply: "Reply", as_json: bool) -> None:
    if as_json:
        print_json(reply.row)
    else:
        say_wrapped(reply.text)
