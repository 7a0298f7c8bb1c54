"""substitute and adapt."""

from typing import Annotated

import typer

from whydish.context import AsJson, RecipeName, Users, open_session
from whydish.output import note, print_json, say, say_wrapped

commands = typer.Typer()


@commands.command()
def substitute(
    context: typer.Context,
    food: Annotated[list[str], typer.Argument(help="A food, with or without an amount.")],
    recipe: Annotated[
        str | None, typer.Option("--in", "--recipe", metavar="RECIPE", help="Answer for this dish.")
    ] = None,
    users: Users = None,
    as_json: AsJson = False,
) -> None:
    """Say what you can use instead of a food. Nothing offered is against your profile.

    \b
    Examples:
      whydish substitute soy sauce
      whydish substitute 300 ml buttermilk
      whydish substitute eggs --in "banana bread"
    """
    from engine.application.rows import substitutes_row

    found = open_session(context, users).substitute(" ".join(food), recipe)
    if as_json:
        print_json(substitutes_row(found))
    else:
        say_wrapped(found.text)


@commands.command()
def adapt(
    context: typer.Context,
    recipe: RecipeName,
    changes: Annotated[
        list[str] | None,
        typer.Argument(help="In your own words. With none, it is made to fit your profile."),
    ] = None,
    save: Annotated[bool, typer.Option("--save", help="Keep it as your own recipe.")] = False,
    name: Annotated[str, typer.Option(help="Keep it under this name.")] = "",
    users: Users = None,
    as_json: AsJson = False,
) -> None:
    """Rewrite a recipe for a diet, without a food, or with less salt, sugar, fat or heat.

    \b
    Examples:
      whydish adapt lasagne vegan --save
      whydish adapt "pad thai" without the peanuts, with less salt
      whydish adapt "chicken fajitas" tofu instead of chicken
    """
    from engine.application.rows import adaptation_row

    session = open_session(context, users)
    adaptation = session.adapt(recipe, " ".join(changes or []))
    if not as_json:
        say_wrapped(adaptation.text)
    saved = session.save_adapted(adaptation, name) if save or name else None
    if as_json:
        print_json(adaptation_row(adaptation, saved.recipe if saved else None))
    elif saved:
        say(f"{saved.text} Read it with: whydish show {saved.recipe}")
    elif adaptation.recipe:
        note("Add --save to keep it, with its steps reworded.")
