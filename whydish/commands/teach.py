"""This module holds the teach command."""

from typing import TYPE_CHECKING, Annotated

import typer

from store.errors import NotFoundError, UsageError
from whydish.context import AsJson, open_app
from whydish.output import note, print_json, say

if TYPE_CHECKING:
    from engine.application import Application
    from engine.application.views import UnknownWord

commands = typer.Typer()


@commands.command()
def teach(
    context: typer.Context,
    word: Annotated[str | None, typer.Argument(help="As your recipes spell it.")] = None,
    food: Annotated[
        str | None, typer.Argument(help='A food that whydish knows, or "no food" for a brand.')
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Forget the word instead.")] = False,
    unknown: Annotated[
        bool, typer.Option("--unknown", help="List unknown words by how many recipes each hides.")
    ] = False,
    review: Annotated[
        bool, typer.Option("--review", help="Go through them, and confirm or correct each guess.")
    ] = False,
    count: Annotated[int, typer.Option("-n", min=1, help="How many unknown words.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Teach whydish what a word in your recipes means, or list what it was taught.

    \b
    Examples:
      whydish teach Haselnüsse hazelnuts
      whydish teach --unknown
      whydish teach --review
    """
    from msgspec import to_builtins

    from engine.application.wording import clean_text

    if word is not None and (unknown or review or forget == (food is not None)):
        raise UsageError("Give a WORD and its FOOD, or a WORD and --forget.")
    app = open_app(context)
    if word is not None and food is not None:
        say(f'"{clean_text(word)}" is {app.foods.teach(word, food)} from now on.')
    elif word is not None:
        app.foods.forget(word)
        say(f'Forgot "{clean_text(word)}".')
    elif review:
        _review(app, app.cookbook.unknown_words(count))
    elif as_json:
        print_json(
            to_builtins(app.cookbook.unknown_words(count)) if unknown else app.foods.taught()
        )
    elif unknown:
        words = app.cookbook.unknown_words(count)
        for each in words:
            say(_described(each))
        note("Confirm or correct them with: whydish teach --review" if words else _NONE_UNKNOWN)
    else:
        for known, meaning in app.foods.taught().items():
            say(f"{known}: {meaning}")


_NONE_UNKNOWN = "No word is unknown."


def _described(unknown: "UnknownWord") -> str:
    from engine.application.wording import counted

    guess = f" Perhaps {unknown.guess_text}." if unknown.guess else ""
    return (
        f'{unknown.word}: {counted(unknown.recipes, "recipe")}, as in "{unknown.example}".{guess}'
    )


def _review(app: "Application", words: list["UnknownWord"]) -> None:
    """Enter alone skips a word, so that nothing is taught by haste."""
    note(
        'Type y for the guess, a food, or "no food". Enter skips, and q stops.'
        if words
        else _NONE_UNKNOWN
    )
    for unknown in words:
        say(_described(unknown))
        while True:
            try:
                answer = input("> ").strip()
            except EOFError:
                return
            if answer.lower() == "q":
                return
            if answer.lower() in ("", "n", "no"):
                break
            is_yes = answer.lower() in ("y", "yes")
            if is_yes and not unknown.guess:
                note("There is no guess for this one.")
                continue
            try:
                food = app.foods.teach(unknown.word, (is_yes and unknown.guess) or answer)
            except (NotFoundError, UsageError) as error:
                note(str(error))
            else:
                say(f'"{unknown.word}" is {food} from now on.')
                break
