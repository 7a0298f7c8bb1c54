"""search, show, edit and remove."""

from typing import Annotated

import typer

from engine.application.views import Course, Sort
from store.errors import UsageError
from whydish.context import AsJson, RecipeName, Users, eaters, open_app, unit_system
from whydish.output import note, print_json, say

commands = typer.Typer()


@commands.command(
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
def search(
    context: typer.Context,
    text: Annotated[list[str] | None, typer.Argument(help="Words to look for.")] = None,
    users: Users = None,
    course: Annotated[Course | None, typer.Option(help="Only this course.")] = None,
    minutes: Annotated[int | None, typer.Option(min=1, max=10**6, help="At most so long.")] = None,
    for_me: Annotated[bool, typer.Option("--for-me", help="Only what fits your profile.")] = False,
    sort: Annotated[Sort, typer.Option(help="The order.")] = "popular",
    limit: Annotated[int, typer.Option(min=1, max=10**7, help="At most so many.")] = 50,
    as_json: AsJson = False,
) -> None:
    """Find recipes by name, ingredient or tag.

    \b
    Examples:
      whydish search "mac & cheese"
      whydish search lentil --course soup --minutes 45 --for-me
    """
    from engine.application.cookbook import with_profile
    from engine.application.rows import page_row
    from engine.application.views import Filters
    from whydish.recipe_text import print_cards

    app, user = open_app(context), eaters(users)
    filters = Filters(course=course, max_minutes=minutes)
    if for_me:
        filters = with_profile(filters, app.people.profile(user))
    cards = app.cookbook.search(" ".join(text or []), user, filters, sort, limit + 1)
    if as_json:
        print_json([page_row(app.cookbook.page_of(card)) for card in cards[:limit]])
    else:
        print_cards(cards[:limit])
    if len(cards) > limit:
        note(f"More than {limit:,} match. To see them, raise --limit.")
    elif not cards:
        note("No recipe matches.")


@commands.command()
def show(
    context: typer.Context,
    recipe: RecipeName,
    users: Users = None,
    servings: Annotated[
        int | None, typer.Option(min=1, max=1000, help="Scale the ingredients to so many.")
    ] = None,
    times: Annotated[
        float, typer.Option(min=0.01, max=1000, help="Or multiply them, as for a loaf: 2, 0.5.")
    ] = 1,
    units: Annotated[
        str | None, typer.Option(help='"metric", "us" or "written", in place of your profile\'s.')
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a recipe with its nutrition and allergens.

    \b
    Example:
      whydish show minestrone --servings 2 --units us
    """
    from msgspec.structs import replace

    from engine.application.rows import page_row
    from whydish.recipe_text import print_recipe

    if servings and times != 1:
        raise UsageError("Give --servings or --times, but not both.")
    cookbook = open_app(context).cookbook
    page = cookbook.page(recipe, eaters(users))
    if units or as_json:  # A program gets the recipe's own units unless it asks for others.
        page = replace(page, card=replace(page.card, units=unit_system(units or "written")))
    page = cookbook.scaled(page, servings, times)
    if as_json:
        print_json(page_row(page))
    else:
        print_recipe(page)


@commands.command()
def edit(context: typer.Context, recipe: RecipeName) -> None:
    """Change a recipe in $EDITOR. Importing it again will not undo the change.

    \b
    Example:
      EDITOR=nano whydish edit minestrone
    """
    from engine.application.editing import edit_in_editor

    cookbook = open_app(context).cookbook
    edited = edit_in_editor(cookbook, recipe)
    say(f"Saved {edited.name}." if edited else "Nothing changed.")


@commands.command()
def remove(context: typer.Context, recipe: RecipeName) -> None:
    """Remove a recipe. Its ratings stay.

    \b
    Example:
      whydish remove "liver and onions"
    """
    card = open_app(context).cookbook.remove(recipe)
    say(f"Removed {card.name}. To bring it back: whydish restore {card.id}")


@commands.command()
def restore(context: typer.Context, recipe: RecipeName) -> None:
    """Bring back a removed recipe.

    \b
    Example:
      whydish restore "liver and onions"
    """
    say(f"Restored {open_app(context).cookbook.restore(recipe).name}.")
