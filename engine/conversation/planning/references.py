"""A planned dinner may be named by its day or by its place in the list. This tells which it is."""

import re
from collections.abc import Sequence
from datetime import date

from engine.application.session import Session
from engine.application.views import PlannedMeal
from engine.conversation.planning.counts import COUNT, DINNERS, count_of
from engine.conversation.planning.days import days_in, one_day, tidy
from engine.food.words import key_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_PLACES = re.compile(
    rf"\b(?:the (?P<end>first|last|next) (?P<count>{COUNT})(?<!one)(?: {DINNERS}| ones)?"
    rf"|the (?P<place>{'|'.join(_ORDINALS)}|last)(?: one| {DINNERS})?(?= |,|$)"
    r"|(?:(?:number|day|#) ?|(?<=swap )|(?<=swap \d and )|(?<=change )|(?<=keep ))"
    r"(?P<number>\d\d?))(?![\w-])"
)
_DINNER = re.compile(r" (?:dinner|meal|recipe|dish|one|supper)\b")
_A_QUESTION = re.compile(r"(?:what|how|is|does|can i (?:see|have|get)|show)\b")
_SOME_WORDS = re.compile(r"\bthe (?=([\w-]+(?: [\w-]+){0,5}))")


def with_places_as_days(text: str, listed: Sequence[date]) -> str:
    """Turn "the second one" and "the last two days" into the dates that they stand for."""

    def dates(said: re.Match[str]) -> str:
        if said["count"]:
            count = count_of(said["count"])
            days = listed[-count:] if said["end"] == "last" else listed[:count]
        elif said["place"] == "last":
            days = listed[-1:]
        else:
            at = _ORDINALS.index(said["place"]) if said["place"] else int(said["number"]) - 1
            days = listed[at : at + 1]
        return " and ".join(map(str, days)) or said[0]

    return _PLACES.sub(dates, text)


def with_dinners_as_days(text: str, meals: Sequence[PlannedMeal], shown: Sequence[str]) -> str:
    """`shown` are the ids of the recipes in the last reply."""
    days = {meal.card.id: meal.day for meal in meals}
    is_whole = [meal.card.id for meal in meals] == list(shown)
    listed = [meal.day for meal in meals] if is_whole else [days[x] for x in shown if x in days]
    dated = with_places_as_days(text, listed)
    while (further := _with_a_dish_as_its_day(dated, meals)) != dated:
        dated = further
    return dated


def _with_a_dish_as_its_day(text: str, meals: Sequence[PlannedMeal]) -> str:
    """Turn "the risotto" into its date, if just one dinner has those words in its name."""
    names = {meal.day: set(key_of(meal.card.name)) for meal in meals if not meal.leftovers_of}
    for said in _SOME_WORDS.finditer(text):
        words = said[1].split()
        for count in range(len(words), 0, -1):
            own = set(key_of(phrase := " ".join(words[:count])))
            days = [day for day, name in names.items() if own and own <= name]
            if len(days) == 1 and words[count - 1] not in ("with", "and", "in", "on"):
                again = rf"(?: (?:on|for) {days[0]:%A}\b)?".lower()
                return re.sub(f"the {re.escape(phrase)}{again}", str(days[0]), text, count=1)
    return text


def planned_dish_in(session: Session, text: str, is_the_subject: bool) -> tuple[str, str] | None:
    """Of "how long does Thursday's take?", give the dish's id, and the text with "it" for it.

    Just after the plan was spoken of, any day in a question stands for its dinner.
    """
    said, today = tidy(text), date.today()
    is_asked = is_the_subject and bool(_A_QUESTION.match(said))
    if not (is_asked or re.search(r"(?:day|night)'s", said)):
        return None
    for each in days_in(said, today, lists=False):
        dinner = _DINNER.match(said, each.end)
        is_its = said[: each.end].endswith("'s")
        is_one_day = len(each.days.weekdays) == 1 or (is_its and each.days.dates)
        if is_one_day and (is_asked or (is_its and (dinner or said.startswith("how")))):
            before = re.sub(r"\bon $", "in ", said[: each.start])
            for meal in session.plan.meals(one_day(each.days, session.plan.days(), today), 1):
                return meal.card.id, f"{before}it{said[dinner.end() if dinner else each.end :]}"
    return None
