"""recommend, explain, rate and unrate."""

from typing import Annotated

import typer

from store.errors import UsageError
from whydish.context import AsJson, RecipeName, StyleName, User, Users, one_person, open_session
from whydish.output import note, print_json, say, say_wrapped

commands = typer.Typer()


@commands.command()
def recommend(
    context: typer.Context,
    users: Users = None,
    count: Annotated[int, typer.Option("-n", min=1, max=1000, help="How many.")] = 10,
    as_json: AsJson = False,
) -> None:
    """List what to cook next.

    \b
    Example:
      whydish recommend -n 5
    """
    from engine.application.rows import recommendation_rows
    from engine.application.wording import health_badge

    suggestions = open_session(context, users).recommend(count)
    note(suggestions.notice)
    if as_json:
        print_json(recommendation_rows(suggestions))
        return
    for item in suggestions.items:
        say(f"{item.rank:>2}. {item.card.name}  ({item.card.id})")
        say_wrapped(
            " · ".join(filter(None, [item.headline, health_badge(item.card.facts)])), " " * 4
        )


@commands.command()
def explain(
    context: typer.Context,
    recipe: RecipeName,
    users: Users = None,
    style: StyleName = None,
    as_json: AsJson = False,
) -> None:
    """Say why a recipe stands where it does, in every style.

    \b
    Examples:
      whydish explain "banana bread"
      whydish explain 67256 --user 1533 --style lire --json
    """
    from engine.application.rows import explanation_row

    why = open_session(context, users).why(recipe, styles=[style] if style else ())
    chosen = why.explanations
    if as_json:
        print_json([explanation_row(each) for each in chosen])
        return
    say(f"{why.card.name}  ({why.card.id})\n")
    if style:
        say_wrapped(chosen[0].text)
        return
    say_wrapped(f"{why.lead} {why.nutrition_line}")
    for each in chosen:
        say(f"\n{each.label} ({each.style}{', best' * each.best})")
        say_wrapped(each.reason, "  ")


@commands.command()
def rate(
    context: typer.Context,
    recipe: RecipeName,
    stars: Annotated[str, typer.Argument(help='1 to 5, or "cooked" for no stars.')],
    users: User = None,
    as_json: AsJson = False,
) -> None:
    """Rate a recipe.

    \b
    Example:
      whydish rate "french onion soup" 5
    """
    if stars.lower() not in ("1", "2", "3", "4", "5", "cooked"):
        raise UsageError('STARS is a whole number from 1 to 5, or "cooked".')
    from datetime import date

    given = int(stars) if stars.isdigit() else None
    session = open_session(context, one_person(users), may_add=True)
    change = session.rate(recipe, given)
    if as_json:
        print_json(
            {"user": session.user, "recipe": change.recipe, "stars": given, "date": date.today()}
        )
    else:
        say(change.text)


@commands.command()
def unrate(context: typer.Context, recipe: RecipeName, users: User = None) -> None:
    """Take a rating back.

    \b
    Example:
      whydish unrate "french onion soup"
    """
    say(open_session(context, one_person(users)).unrate(recipe).text)
