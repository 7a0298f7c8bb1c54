"""This half of the Python API speaks for people, through the same sessions as keys and commands."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
from msgspec.structs import asdict, replace

from engine.application import rows
from engine.application.session import ProfileEdit, Session
from engine.application.views import UnknownWord
from store.errors import UsageError
from whydish.api.data import Progress, Workspace
from whydish.api.frames import File, Id, Who, each, id_of, ids, record, table
from whydish.api.planning import PlanMethods, ShoppingMethods

if TYPE_CHECKING:
    from engine.application.views import Answer, Change, StyleChoice
    from engine.conversation import Conversation


def open(path: File | None = None, *, progress: Progress = False) -> "App":
    """Open a database, or create it.

    One that is still empty when it is first asked something is filled with the starter cookbook.

    Args:
        path: The database file. Without one, a temporary database lasts until it is closed.
        progress: True names long tasks on standard error. A function is called with the task,
            how much of it is done, and the total or None. By default nothing is printed.
    """
    return App(path, progress)


class App(Workspace):
    """An app is a database, with a session for each person or table of people that it is asked for.

    In every method, `recipe` is an id or a name, and `user` is a person's id. Where `user` may be
    a list, it means people who eat together. A single object comes back as a Series.
    """

    def __init__(self, path: File | None = None, progress: Progress = False) -> None:
        super().__init__(path, progress)
        self._sessions: dict[tuple[str, ...], Session] = {}
        self._conversations: dict[Session, Conversation] = {}

    def _session(self, user: Who, *, may_add: bool = False) -> Session:
        session = Session(self._application(), ids(user), may_add=may_add)
        return self._sessions.setdefault(session.eaters, session)

    def _adding(self, user: Who, make: "Callable[[Session], Change]") -> str:
        """Make a change that may add a person, and give a confirmation that says so."""
        session = self._session(user, may_add=True)
        session.new_person_notice = ""
        text = make(session).text
        return f"{session.new_person_notice} {text}".strip()

    def recommend(self, user: Who = "me", n: int = 10) -> pd.DataFrame:
        """List the best `n` new recipes, within the profile and any limits given to `ask`."""
        return table(
            rows.recommendation_rows(self._session(user).recommend(n)), rows.RECOMMENDATION_COLUMNS
        )

    def explain(
        self,
        recipe: Id | Sequence[Id],
        user: Who = "me",
        styles: "StyleChoice | Sequence[StyleChoice]" = (),
    ) -> pd.DataFrame:
        """Explain any recipe, with a row for each style.

        Args:
            recipe: The recipe, recommended or not, or several, such as `top.recipe`.
            user: The person or people to explain it to.
            styles: Names, `Explainer` classes or objects, or `weigh` functions. The default is
                the six styles.
        """
        session = self._session(user)
        whys = [session.why(id_of(one), each(styles)) for one in each(recipe)]
        return table(rows.explanation_row(row) for why in whys for row in why.explanations)

    def ask(self, text: str, user: Who = "me") -> "pd.Series[Any]":
        """Take one turn of a conversation, which remembers the earlier turns with that `user`."""
        from engine.conversation import Conversation

        session = self._session(user)
        talk = self._conversations.setdefault(session, Conversation(session))
        return record(talk.ask(text).row)

    def rate(self, recipe: Id, stars: float | None, user: Id = "me") -> str:
        """Give `stars` from 1 to 5, or None for cooked without stars. A new `user` is added."""
        given = None if stars is None else float(stars)
        return self._adding(user, lambda session: session.rate(id_of(recipe), given))

    def unrate(self, recipe: Id, user: Id = "me") -> str:
        """Take a rating back."""
        return self._session(user).unrate(id_of(recipe)).text

    def undo(self, user: Who = "me") -> str:
        """Take back the last change that this app made for `user`."""
        return self._session(user).undo().text

    def profile(
        self,
        user: Id = "me",
        *,
        allergens: Iterable[str] = (),
        diets: Iterable[str] = (),
        dislikes: Iterable[str] = (),
        likes: Iterable[str] = (),
        drop: Iterable[str] = (),
        **settings: Any,
    ) -> "pd.Series[Any]":
        """Give a person's profile, after any changes. A change adds a new `user`.

        Args:
            user: The person.
            allergens: Allergies to add: any of the 14, "nuts", "shellfish", or a food.
            diets: Diets to add, such as "vegetarian".
            dislikes: Foods to leave out.
            likes: What ranks every list, such as "Korean", "spicy" or "less salt".
            drop: Allergies, diets, dislikes or likes to take off.
            settings: Other fields of the profile to set, such as `health=0.5`.
        """
        edit = ProfileEdit(
            each(allergens), each(diets), each(dislikes), each(drop), settings, each(likes)
        )
        session = self._session(user, may_add=edit.adds)
        if edit.adds or edit.drop:
            session.edit_profile(edit)
        portrait = session.app.questions.portrait(session.user)
        return record(rows.profile_row(session.user, session.profile(), portrait))

    def get_encoder(self) -> int:
        """Download the sentence encoder for `ask`, index the recipes, and count those indexed."""
        meaning = self._session("me").app.meaning
        meaning.download()
        return meaning.index()

    def cooked(self, recipe: Id, day: date | str | None = None, user: Who = "me") -> str:
        """Record a meal on a `day`, which is today by default. A new `user` is added."""
        on = None if day is None else pd.Timestamp(day).date()
        return self._adding(user, lambda session: session.cooked(id_of(recipe), on))

    def history(self, user: Who = "me") -> pd.DataFrame:
        """List the meals that were recorded, the latest first."""
        session = self._session(user)
        return table(
            map(rows.meal_row, session.app.history.meals(session.eaters)), rows.MEAL_COLUMNS
        )

    @property
    def plan(self) -> PlanMethods:
        """The plan's commands are its methods, as in `app.plan.new(days=5)`."""
        return PlanMethods(self._planning_session)

    @property
    def shopping(self) -> ShoppingMethods:
        """Call it for the list. Ticks and the pantry are its methods."""
        return ShoppingMethods(self._planning_session)

    def _planning_session(self) -> Session:
        """It seats whoever a plan is for, so it is kept apart from the sessions of fixed tables."""
        return self._sessions.setdefault((), Session(self._application()))

    def search(self, text: str = "", user: Who = "me", limit: int = 50) -> pd.DataFrame:
        """Find up to `limit` recipes by name, ingredient or tag. `conflicts` is about `user`."""
        cookbook = self._application().cookbook
        cards = cookbook.search(text, self._session(user).eaters, limit=limit)
        return table(map(rows.page_row, map(cookbook.page_of, cards)), rows.COLUMNS["recipes"])

    def show(
        self,
        recipe: Id,
        user: Who = "me",
        *,
        servings: float | None = None,
        units: Literal["metric", "us"] | None = None,
    ) -> "pd.Series[Any]":
        """Give one recipe, with its nutrition, scores and allergens.

        Args:
            recipe: An id or a name.
            user: Whose profile its `conflicts` are with.
            servings: Scale its ingredients to so many.
            units: Convert them to these units.
        """
        if units not in (None, "metric", "us") or (servings is not None and not 0 < servings < 1e4):
            raise UsageError('units is "metric" or "us", and servings is a positive number.')
        cookbook = self._application().cookbook
        card = replace(self._session(user).card(id_of(recipe)), units=units)
        return record(rows.page_row(cookbook.scaled(cookbook.page_of(card), servings)))

    def teach(self, word: str, food: str) -> str:
        """Say what `word` means in recipes: a `food`, or "no food". Gives the food's name."""
        return self._application().foods.teach(word, food)

    def unknown_words(self, limit: int = 20) -> "pd.DataFrame":
        """List up to `limit` unknown words by how many recipes each hides, with a guess."""
        words = self._application().cookbook.unknown_words(limit)
        return table(map(asdict, words), UnknownWord.__struct_fields__)

    def why_not(self, recipe: Id, user: Who = "me") -> "pd.Series[Any]":
        """Give a recipe's rank, and what keeps it out of the list."""
        return _answer(self._session(user).why_not(id_of(recipe)))

    def compare(self, recipe: Id, other: Id, user: Who = "me") -> "pd.Series[Any]":
        """Say why one of `recipe` and `other` ranks above the other."""
        return _answer(self._session(user).compare(id_of(recipe), id_of(other)))

    def what_if(self, recipe: Id, stars: float | None, user: Id = "me") -> "pd.Series[Any]":
        """Show how the list would change with these `stars`, or with none. Nothing is saved."""
        return _answer(self._session(user).what_if(id_of(recipe), stars))

    def healthier(self, recipe: Id, user: Who = "me") -> "pd.Series[Any]":
        """Find healthier recipes of the same kind."""
        return _answer(self._session(user).healthier(id_of(recipe)))

    def substitute(self, food: str, recipe: Id | None = None, user: Who = "me") -> pd.DataFrame:
        """List what can replace a food, in general or in one recipe."""
        found = self._session(user).substitute(food, None if recipe is None else id_of(recipe))
        return table(
            rows.substitutes_row(found)["options"],
            rows.SUBSTITUTE_COLUMNS,
        )

    def adapt(
        self, recipe: Id, changes: str = "", user: Who = "me", *, save: bool = False
    ) -> "pd.Series[Any]":
        """Rewrite a recipe, as in `adapt("lasagne", "vegan, with less salt")`."""
        session = self._session(user)
        adaptation = session.adapt(id_of(recipe), changes)
        saved = session.save_adapted(adaptation).recipe if save else None
        return record(rows.adaptation_row(adaptation, saved))

    def similar(self, recipe: Id, user: Who = "me") -> "pd.Series[Any]":
        """Find recipes like this one."""
        return _answer(self._session(user).similar(id_of(recipe)))

    def pantry(self, foods: Iterable[str], user: Who = "me") -> "pd.Series[Any]":
        """Say what can be cooked with these `foods`, and what is missing."""
        return _answer(self._session(user).pantry(each(foods)))


def _answer(answer: "Answer") -> "pd.Series[Any]":
    return record(rows.answer_row(answer))
