"""Reads a wish about dishes. Its days and counts come off, and the clause reader gets the rest."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.application.session import Session
from engine.conversation.names import RecipeNames
from engine.conversation.planning.counts import DINNERS, HowOften, how_often
from engine.conversation.planning.days import NamedDays
from engine.conversation.planning.pieces import HARM
from engine.conversation.planning.runs import run_in
from engine.conversation.planning.seating import ALWAYS, When
from engine.conversation.reading.clauses import clauses_of
from engine.conversation.reading.exclusions import exclusions_in
from engine.conversation.reading.phrases import phrases_of
from engine.conversation.reading.reader import reader_for
from engine.conversation.reading.requests import read_request
from engine.conversation.reading.stances import Stance
from engine.matching.request import NO_REQUEST, Part, Request, protects
from engine.matching.terms import Term
from engine.matching.wishes import Avoid, Want
from engine.planning.days import Days
from engine.planning.wishes import DishWish, PlanWish, is_firm

_EACH_DAY = re.compile(
    rf"\b(?:(?:every|each) ?{DINNERS}|daily|all week|the whole week|throughout)\b"
)
FILLER = re.compile(
    rf"\b(?:(?:this|next|the|for the|during the) week|week|please|{DINNERS}"
    rf"|(?:per|a) (?:serving|portion|person)|per {DINNERS}"
    r"|would be (?:good|nice|great|lovely)"
    r"|some ?time|at some point|(?:should|must|has to|have to"
    r"|needs? to) be"
    r"|(?:no repeats|nothing|different) (?:from|to|of) last week|(?:in|from) the (?:freezer|fridge)"
    r"|(?<=use )the rest of|keep (?:it|them|things)|keep|varied|variety)\b"
)
_LET_US = re.compile(
    r"^ *(?:(?:let'?s|we'll|can we) (?:have|do)|have(?= an? )|make it|is|are|will be|to be)\b"
)
_ONCE = re.compile(r"\b(?:do ?n[o']t|never|no need to) repeat\b(?= \w)")
_A_PLAIN_NO = re.compile(r"(?:no|without|skip|not? any)(?: (?:fish|seafood|shellfish|or|and))+")


class DishReader:
    def __init__(self, session: Session, others: Sequence[str]) -> None:
        app, self._others = session.app, others
        self._reader, self._names = reader_for(app.foods.knowledge), RecipeNames(app, session.user)
        self.unheeded: list[str] = []

    def read(
        self, text: str, named: list[NamedDays], has_guest: bool = False, when: When = ALWAYS
    ) -> Iterator[DishWish]:
        """`text` is the wish without its days."""
        text = _ONCE.sub("at most once", text)
        # Cooks leave fish out by choice. Any other allergen may be meant as one, and is kept so.
        is_taste = not (has_guest or when.person) and bool(_A_PLAIN_NO.fullmatch(text.strip()))
        for wish in self._dish_wishes(text, named, has_guest, is_sometimes=bool(when.person)):
            is_harm = wish.protects_for_good and HARM.search(text)
            yield replace(wish, is_taste=is_taste, **(ALWAYS if is_harm else when)._asdict())

    def runs(self, piece: str, before: PlanWish | None) -> list[PlanWish]:
        if not (run := run_in(piece)):
            return []
        limit = DishWish(NO_REQUEST, most=run.most, per_week=True, in_a_row=run.in_a_row)
        if run.sameness:
            return [replace(limit, sameness=trait) for trait in run.sameness]
        if run.rest:
            parts = self._parts(run.rest)[0]
            return [replace(limit, request=Request.of(parts))] if parts else []
        if isinstance(before, DishWish) and before.is_counted and before.request:
            return [replace(limit, request=before.request)]
        return [replace(limit, sameness=trait) for trait in ("main_ingredient", "kind")]

    def _dish_wishes(
        self, text: str, named: list[NamedDays], has_guest: bool, is_sometimes: bool
    ) -> Iterator[DishWish]:
        text, each_day = _EACH_DAY.subn(" ", text)
        days, text = days_of(named), " ".join(text.split()).strip(" ,:")
        text = re.sub(r" (?:at some point|some ?time)$", "", text)
        text = re.sub(r"\b(?:a )?(?:big |proper |nice )?roast(?: dinner)?$", "a roast", text)
        is_dish = self._is_a_dish(text)
        often = None if has_guest or is_dish else how_often(text)
        text, is_nowhere_else = re.subn(r" only$", "", text) if days else (text, 0)
        parts, harmful = self._parts(often.rest if often else text)
        if not has_guest:  # An allergy does not come and go with the day.
            yield from (DishWish(Request.of([part])) for part in harmful)
            parts = [part for part in parts if part not in harmful]
        if not parts:
            return
        firm = [part for part in parts if is_firm(part)]
        is_choice = text.startswith("use ") or any(
            each.is_choice or each.is_excepted for each in named
        )
        if often:
            yield _counted(parts, days, often)
        elif not firm or each_day or (days and not is_choice) or text.startswith(("only", "all ")):
            yield from _apart(parts, days)
        elif days or is_sometimes or re.match(r"(?:an?|something) ", text):
            yield DishWish(Request.of(parts), days, least=1)
        else:
            is_stock = re.search(r"\b(?:and|use)\b|,", text) and not re.search(r"\bwith\b", text)
            for some in ([part] for part in firm) if is_stock else [firm]:
                yield DishWish(Request.of(some), least=1)
            yield from _apart([part for part in parts if part not in firm], days)
        if is_nowhere_else and firm and days.weekdays:
            others = tuple(day for day in range(7) if day not in days.weekdays)
            yield DishWish(Request.of(firm), Days(others), most=0)
        for each in named if firm and not each_day else ():
            if each.is_excepted:
                yield DishWish(Request.of(firm), each.days, most=0)

    def _is_a_dish(self, text: str) -> bool:
        return " " in text and self._names.is_name(text) and not self._reader.vocabulary.term(text)

    def _parts(self, text: str) -> tuple[list[Part], list[Part]]:
        """Give the text's limits and wishes, and those of them that come of an allergy."""
        if self._is_a_dish(text):
            return [Want((Term("words", text),))], []
        text = " ".join(FILLER.sub(" ", _LET_US.sub("", text)).split()).strip(" ,:")
        phrases = phrases_of(clauses_of(self._reader.read(text, None, self._others)))
        parts, unheeded = read_request(phrases, self._reader.vocabulary)
        harmful: list[Part] = [
            found.limit for found in exclusions_in(phrases) if found.phrase.stance is Stance.HARM
        ]
        for found in exclusions_in(phrases):
            # A doubted allergen stays out. For any other food, a guess could invert the wish.
            if found.phrase.stance is Stance.DOUBT and not protects(found.limit):
                parts = [part for part in parts if part != found.limit]
                unheeded.append(found.word)
        loose = {part: words for part in parts if (words := _loose_words(part))}
        words = [word for own in loose.values() for word in own]
        parts = [part for part in parts if part not in loose]
        if words == text.split() and loose and self._names.is_dish(text):
            return [Want((Term("words", text),))], []
        self.unheeded += [*words, *unheeded]
        return parts, harmful


def _loose_words(part: Part) -> list[str]:
    terms = part.terms if isinstance(part, Want) else [part.term] if isinstance(part, Avoid) else []
    return [term.name for term in terms if term.kind == "words"]


def days_of(named: list[NamedDays]) -> Days:
    """Days that are excepted are taken from the others, or from the whole week."""
    weekdays = {day for each in named if not each.is_excepted for day in each.days.weekdays}
    dates = {day for each in named if not each.is_excepted for day in each.days.dates}
    for each in filter(lambda each: each.is_excepted, named):
        left_out = {*each.days.weekdays, *(day.weekday() for day in each.days.dates)}
        weekdays = (weekdays if weekdays or dates else set(range(7))) - left_out
    return Days(tuple(sorted(weekdays)), tuple(sorted(dates)))


def _apart(parts: list[Part], days: Days) -> Iterator[DishWish]:
    """Each limit is a wish of its own, so that a conflict can name it alone."""
    request = Request.of(parts)
    yield from (DishWish(Request((limit,)), days) for limit in request.limits)
    if request.wishes:
        yield DishWish(Request((), request.wishes), days)


def _counted(parts: list[Part], days: Days, often: HowOften) -> DishWish:
    """ "Fish twice" is no more than twice, but "vegetarian twice" may be more often."""
    is_floor = often.is_bare and not any(map(is_firm, parts)) and bool(often.least)
    most = None if is_floor else often.most
    return DishWish(Request.of(parts), days, often.least, most, often.per_week)
