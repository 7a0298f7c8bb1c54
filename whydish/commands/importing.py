"""These are the import, get and starter commands."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from engine.application.wording import counted
from store.errors import DataError
from whydish.context import AsJson, one_person, open_app
from whydish.output import note, print_json, say

if TYPE_CHECKING:
    from engine.application import Application
    from engine.application.views import ImportReport

commands = typer.Typer()
_LARGEST_HOME_COOKBOOK = 5_000


@commands.command("import")
def import_files(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(help="Files, folders, archives and web addresses.")],
    users: Annotated[
        list[str] | None,
        typer.Option("--user", metavar="ID", help="Who gave the ratings that name nobody."),
    ] = None,
    scale: Annotated[
        int | None, typer.Option(min=1, help="The top of the rating scale; 1 for likes.")
    ] = None,
    implicit: Annotated[
        bool, typer.Option("--implicit", help="Read ratings as plain events, without any stars.")
    ] = False,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="A name that keeps these ids apart from other files'.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read recipes and ratings. Bad rows are skipped; any other problem imports nothing.

    It reads Food.com's and Allrecipes' research files; Mealie, Tandoor, Paprika and Nextcloud
    Cookbook exports; web pages, by address or saved; schema.org JSON; Cooklang; Markdown and plain
    text; JSON, YAML and TOML; and CSV or .xlsx tables of recipes, or of user, recipe and rating.
    A file from `whydish backup` brings everything in it.

    \b
    Examples:
      whydish import https://example.org/lentil-soup
      whydish import archive.zip notes/
      whydish import export.paprikarecipes saved-page.html
      whydish import ratings.csv --scale 10 --day-first
      whydish import whydish-20250301-120000.db
    """
    from engine.application.views import ReadOptions

    options = ReadOptions(scale=scale, implicit=implicit, day_first=day_first, source=source)
    app = open_app(context, fill_empty=False)
    report = app.cookbook.import_files(paths, options, one_person(users))
    _report(report, as_json)
    if report.recipes and not as_json and app.cookbook.size() <= _LARGEST_HOME_COOKBOOK:
        _note_unidentified(app)


@commands.command()
def get(
    context: typer.Context,
    name: Annotated[Literal["encoder", "foodcom"], typer.Argument(help="What to download.")],
    as_json: AsJson = False,
) -> None:
    """Download the sentence encoder, or Food.com's recipes and ratings.

    The encoder (24 MB, from Hugging Face) lets requests match by meaning. It serves every
    database, and this one's recipes are indexed now. Ctrl+C stops that, and the same command
    resumes it. Food.com's data comes from Kaggle, and is imported.

    \b
    Examples:
      whydish get encoder
      whydish get foodcom
    """
    if name == "encoder":
        meaning = open_app(context).meaning
        meaning.download()
        indexed = meaning.index()
        if as_json:
            print_json({"indexed": indexed, "waiting": meaning.waiting()})
        else:
            say(
                f"The encoder is ready, and has indexed {counted(indexed, 'recipe')}."
                if indexed
                else "The encoder is ready, and every recipe is indexed."
            )
        return
    cookbook = open_app(context, fill_empty=False).cookbook
    note(f"Downloading {name} from Kaggle...")
    _report(cookbook.import_foodcom(), as_json)


@commands.command()
def starter(
    context: typer.Context,
    state: Annotated[Literal["on", "off"] | None, typer.Argument(help="Leave out to ask.")] = None,
) -> None:
    """Switch the starter cookbook on or off. Your ratings stay either way.

    \b
    Example:
      whydish starter off
    """
    app = open_app(context, fill_empty=state is None)
    if state:
        app.cookbook.switch_starter(state == "on")
    if not app.cookbook.starter_on():
        say("The starter cookbook is off.")
        return
    raters = "count" if app.uses_simulated_raters() else "no longer count"
    say("The starter cookbook is on. Its recipes are model-written and not kitchen-tested.")
    say(f"Its simulated raters {raters}.")


def _report(report: "ImportReport", as_json: bool) -> None:
    if as_json:
        print_json(report)
    else:
        for remark in report.remarks():
            note(remark)
    if report.skipped_everything:
        raise DataError(report.summary())
    if not as_json:
        say(report.summary())


def _note_unidentified(app: "Application") -> None:
    """A recipe that was just imported would otherwise be missing from lists without a word."""
    from engine.application.views import Filters

    profiles = map(app.people.profile, app.people.names())
    if not any(each.allergens or each.allergic_to or each.diets for each in profiles):
        return
    unidentified = Filters(only_unidentified=True)
    if cards := app.cookbook.search(filters=unidentified, limit=_LARGEST_HOME_COOKBOOK):
        note(
            f"An unknown word hides {counted(len(cards), 'recipe')} from anyone with an allergy "
            "or a diet. Teach the words with: whydish teach --review"
        )
