"""why-not, compare, what-if, healthier, similar and pantry."""

from typing import TYPE_CHECKING, Annotated

import typer

from whydish.context import AsJson, RecipeName, Users, open_session
from whydish.output import print_json, say_wrapped

if TYPE_CHECKING:
    from engine.application.views import Answer

commands = typer.Typer()


def _print(answer: "Answer", as_json: bool) -> None:
    if as_json:
        from engine.application.rows import answer_row

        print_json(answer_row(answer))
    else:
        say_wrapped(answer.text)


@commands.command("why-not")
def why_not(
    context: typer.Context, recipe: RecipeName, users: Users = None, as_json: AsJson = False
) -> None:
    """Give a recipe's rank, and what keeps it out of your list.

    \b
    Example:
      whydish why-not "pot roast"
    """
    _print(open_session(context, users).why_not(recipe), as_json)


@commands.command()
def compare(
    context: typer.Context,
    recipe: RecipeName,
    other: Annotated[str, typer.Argument(help="Another id or name.")],
    users: Users = None,
    as_json: AsJson = False,
) -> None:
    """Say why one recipe ranks above another.

    \b
    Example:
      whydish compare minestrone "pot roast"
    """
    _print(open_session(context, users).compare(recipe, other), as_json)


@commands.command("what-if")
def what_if(
    context: typer.Context,
    recipe: RecipeName,
    stars: Annotated[int, typer.Argument(min=0, max=5, help="1 to 5, or 0 for never rated.")],
    users: Users = None,
    as_json: AsJson = False,
) -> None:
    """Show how your list would change with another rating. Nothing is saved.

    \b
    Example:
      whydish what-if "banana bread" 1
    """
    _print(open_session(context, users).what_if(recipe, stars or None), as_json)


@commands.command()
def healthier(
    context: typer.Context, recipe: RecipeName, users: Users = None, as_json: AsJson = False
) -> None:
    """Find healthier recipes of the same kind, still to your taste.

    \b
    Example:
      whydish healthier lasagne
    """
    _print(open_session(context, users).healthier(recipe), as_json)


@commands.command()
def similar(
    context: typer.Context, recipe: RecipeName, users: Users = None, as_json: AsJson = False
) -> None:
    """Find recipes like this one.

    \b
    Example:
      whydish similar minestrone
    """
    _print(open_session(context, users).similar(recipe), as_json)


@commands.command()
def pantry(
    context: typer.Context,
    foods: Annotated[list[str], typer.Argument(help="What you have. Staples are assumed.")],
    users: Users = None,
    as_json: AsJson = False,
) -> None:
    """Say what you can cook with what you have, and what is missing.

    \b
    Example:
      whydish pantry eggs spinach feta
    """
    have = [food.strip() for several in foods for food in several.split(",") if food.strip()]
    _print(open_session(context, users).pantry(have), as_json)
