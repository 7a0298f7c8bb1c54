"""This module holds the profile command."""

from typing import Annotated

import typer

from engine.application.views import ALLERGENS, DIETS
from store.errors import UsageError
from whydish.context import AsJson, User, one_person, open_session, unit_system
from whydish.output import note, print_json, say, say_wrapped

commands = typer.Typer()

Words = list[str] | None


@commands.command()
def profile(
    context: typer.Context,
    users: User = None,
    allergen: Annotated[
        Words, typer.Option("--allergen", "--allergy", help=f"Add: {', '.join(ALLERGENS)}.")
    ] = None,
    diet: Annotated[Words, typer.Option(help=f"Add: {', '.join(DIETS)}.")] = None,
    dislike: Annotated[Words, typer.Option(help="Add any ingredient.")] = None,
    like: Annotated[
        Words,
        typer.Option(help='Add a like that ranks your lists: "Korean", "spicy", "less salt".'),
    ] = None,
    drop: Annotated[Words, typer.Option(help="Drop an allergen, diet, dislike or like.")] = None,
    health: Annotated[
        str | None, typer.Option(metavar="W", help='Your health weight: 0 to 1, or "default".')
    ] = None,
    sodium: Annotated[
        bool | None, typer.Option("--sodium/--salt", help="Show sodium in mg, or salt in g.")
    ] = None,
    units: Annotated[
        str | None, typer.Option(help='Show recipes in "metric" or "us" units, or as "written".')
    ] = None,
    ignore: Annotated[Words, typer.Option(metavar="RECIPE", help="Don't use this rating.")] = None,
    use: Annotated[Words, typer.Option(metavar="RECIPE", help="Use this rating again.")] = None,
    unidentified: Annotated[
        bool, typer.Option("--unidentified", help="List the recipes with unknown ingredients.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show or change allergies, diets, dislikes and likes, and see what your ratings say.

    \b
    Examples:
      whydish profile --allergen nuts --diet vegetarian --dislike mushrooms
      whydish profile --like "Thai, spicy" --like "less salt"
      whydish profile --drop mushrooms --ignore "banana bread"
      whydish profile --unidentified
    """
    from engine.application.rows import profile_row
    from engine.application.session import ProfileEdit
    from engine.application.views import Filters

    settings: dict[str, object] = {} if sodium is None else {"sodium": sodium}
    if units:
        settings["units"] = unit_system(units)
    weight = {} if health is None else {"health": _weight(health)}
    edit = ProfileEdit(
        allergen or [], diet or [], dislike or [], drop or [], {**settings, **weight}, like or []
    )
    choices = [(name, False) for name in ignore or []] + [(name, True) for name in use or []]
    session = open_session(context, one_person(users), may_add=edit.adds)
    app, user = session.app, session.user
    if edit.adds or drop or choices:
        session.edit_profile(edit, choices)
        if warning := session.plan.warning():
            note(warning)
    for word in edit.pointless_dislikes(app.foods, app.directory):
        note(f'"{word}" is no known food and is in no recipe, so it leaves nothing out.')

    if unidentified:
        cards = app.cookbook.search("", user, Filters(only_unidentified=True), limit=10**7)
        rows = [{"id": c.id, "name": c.name, "unidentified": c.facts.unidentified} for c in cards]
        if as_json:
            print_json(rows)
            return
        for card in cards:
            say(f"{card.name}  ({card.id}): {'; '.join(card.facts.unidentified)}")
        note(
            "Teach their words with: whydish teach --review"
            if cards
            else "Every ingredient is known."
        )
        return
    portrait = app.questions.portrait(user)
    if as_json:
        print_json(profile_row(user, session.profile(), portrait))
    else:
        say_wrapped(portrait.text)


def _weight(text: str) -> float | None:
    try:
        return None if text == "default" else float(text.replace(",", "."))
    except ValueError:
        raise UsageError('--health takes a number from 0 to 1, or "default".') from None
