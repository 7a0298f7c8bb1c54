"""why-not, compare, what-if, healthier, similar and pantry."""

from typing import TYPE_CHECKING, Annotated

import typer

from whydish.context import AsJson, RecipeName, User, open_app
from whydish.output import print_json, say_wrapped

if TYPE_CHECKING:
    from engine.questions.answer import Answer

commands = typer.Typer()


def _print(answer: "Answer", as_json: bool) -> None:
    if as_json:
        recipes = [card.id for card in answer.recipes]
        print_json({"text": answer.text, "recipes": recipes, **answer.details})
    else:
        say_wrapped(answer.text)


@commands.command("why-not")
def why_not(
    context: typer.Context, recipe: RecipeName, user: User = "me", as_json: AsJson = False
) -> None:
    """Give a recipe's rank, and what keeps it out of your list.

    \b
    Example:
      whydish why-not "pot roast"
    """
    _print(open_app(context).questions.why_not(recipe, user), as_json)


@commands.command()
def compare(
    context: typer.Context,
    recipe: RecipeName,
    other: Annotated[str, typer.Argument(help="Another id or name.")],
    user: User = "me",
    as_json: AsJson = False,
) -> None:
    """Say why one recipe ranks above another.

    \b
    Example:
      whydish compare minestrone "pot roast"
    """
    _print(open_app(context).questions.compare(recipe, other, user), as_json)


@commands.command("what-if")
def what_if(
    context: typer.Context,
    recipe: RecipeName,
    stars: Annotated[int, typer.Argument(min=0, max=5, help="1 to 5, or 0 for never rated.")],
    user: User = "me",
    as_json: AsJson = False,
) -> None:
    """Show how your list would change with another rating. Nothing is saved.

    \b
    Example:
      whydish what-if "banana bread" 1
    """
    _print(open_app(context).questions.what_if(recipe, stars or None, user), as_json)


@commands.command()
def healthier(
    context: typer.Context, recipe: RecipeName, user: User = "me", as_json: AsJson = False
) -> None:
    """Find healthier recipes of the same kind, still to your taste.

    \b
    Example:
      whydish healthier lasagne
    """
    _print(open_app(context).questions.healthier(recipe, user), as_json)


@commands.command()
def similar(
    context: typer.Context, recipe: RecipeName, user: User = "me", as_json: AsJson = False
) -> None:
    """Find recipes like this one.

    \b
    Example:
      whydish similar minestrone
    """
    _print(open_app(context).questions.similar(recipe, user), as_json)


@commands.command()
def pantry(
    context: typer.Context,
    foods: Annotated[list[str], typer.Argument(help="What you have. Staples are assumed.")],
    user: User = "me",
    as_json: AsJson = False,
) -> None:
    """Say what you can cook with what you have, and what is missing.

    \b
    Example:
      whydish pantry eggs spinach feta
    """
    have = [food.strip() for several in foods for food in several.split(",") if food.strip()]
    _print(open_app(context).questions.pantry(have, user), as_json)
