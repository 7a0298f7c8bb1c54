"""Reads wishes for a plan. The classifier tells each piece's kind, and slots give the rest."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import dropwhile

from msgspec.structs import replace

from engine.application.session import Session
from engine.conversation.planning import seating
from engine.conversation.planning.classifier import classifier
from engine.conversation.planning.counts import count_of, how_often
from engine.conversation.planning.days import NamedDays, days_in
from engine.conversation.planning.dish_wishes import FILLER, DishReader, days_of
from engine.conversation.planning.examples import WISHES, frame, padding
from engine.conversation.planning.familiarity import familiarity_wish
from engine.conversation.planning.leftovers import read_leftovers
from engine.conversation.planning.marking import THINGS, Word, marked
from engine.conversation.planning.pieces import HARM, Piece, pieces_of
from engine.conversation.planning.runs import speaks_of_order
from engine.conversation.planning.slots import is_framed, own_words
from engine.planning.days import Days
from engine.planning.wishes import (
    DishWish,
    Leftovers,
    NoDinner,
    PlanWish,
    Servings,
    WishReading,
    is_soft,
)
from store.records import ME

_LASTING = re.compile(r"\b(?:always|every week|from now on|as a rule|for good|in future)\b")
_OTHERWISE = re.compile(
    r"\b(?:otherwise|(?:on )?(?:the )?other (?:days|nights)|(?:for )?the rest of the (?:week|time))"
    r"|^ ?(?:the )?rest (?!of)(?:(?:can|should) be |are |all )?"
)
_I = frozenset({"i", "me", "myself", "im", "ill", "my own"})
_LEAST_SCORE = -0.3  # Below it, a piece is given to the clause reader, which names what it misses.
_OF_PEOPLE = ("away", "present", "only")
_OF_A_DAY = (*_OF_PEOPLE, "no_dinner", "guests", "leftovers")  # They take the day named before.
_SET_A_SCENE = ("story", "guests", "special")  # What follows is about their day.
# The clause reader is given these words for a kind, with the things that the piece names.
_RESTATED = {"stock": "use {}", "fewer": "less {}", "none": "no {}"}
_WE = re.compile(r"(?:we|everyone|everybody)\b(?! but| except)")
_ONE_PERSON = re.compile(r"\b(?:he|she|him|her(?= out))\b")
_AGAIN = re.compile(r"(?:none|no more|not any) of (?:that|those|it)\b")
_REFUSAL = re.compile(r"\b(?:no|not|never|without|avoid|nothing|less)\b|n't(?! last| keep)")


def read_wishes(session: Session, texts: Iterable[str]) -> WishReading:
    reader, said, lasting = WishReader(session), dict[PlanWish, str](), list[PlanWish]()
    for text in texts:
        stories, count = [], len(said)
        for piece in pieces_of(text, date.today()):
            words, is_lasting = _LASTING.subn(" ", piece.text)
            piece = piece._replace(text=" ".join(words.split()))
            wishes = _for_the_rest(reader, piece.text, list(said)) or reader.read(
                piece, next(reversed(said), None)
            )
            said |= dict.fromkeys(wishes, piece.text)
            lasting += wishes if is_lasting else []
            stories += [piece.text] * (reader.kind == "story")
        reader.unheeded += stories if len(said) == count else []
    # "No cooking on Tuesday, just leftovers" still has a dinner.
    reheated = [NoDinner(wish.days) for wish in said if isinstance(wish, Leftovers)]
    said = {wish: words for wish, words in said.items() if wish not in reheated}
    return WishReading(said, lasting, list(dict.fromkeys(reader.unheeded)))


def _for_the_rest(reader: "WishReader", words: str, before: list[PlanWish]) -> list[PlanWish]:
    """Read a wish for the dinners that the earlier wishes leave, by their days or their counts."""
    if not _OTHERWISE.search(words):
        return []
    dishes = [each for each in before if isinstance(each, DishWish)]
    if taken := {day for each in dishes for day in each.days.weekdays}:
        others = Days(tuple(day for day in range(7) if day not in taken))
        return reader.read(Piece(_OTHERWISE.sub(f" {others.label.lower()} ", words), ""))
    if not (count := sum(each.least or 0 for each in dishes)):
        return []
    return [
        replace(wish, least=count, per_week=True, is_all_but=True)
        if isinstance(wish, DishWish) and not (wish.protects_for_good or is_soft(wish))
        else wish
        for wish in reader.read(Piece(_OTHERWISE.sub(" ", words), ""))
    ]


class WishReader:
    """It remembers the last piece, whose days and people the next one may share."""

    def __init__(self, session: Session) -> None:
        everyone = dict.fromkeys((*session.eaters, *session.app.directory.household()))
        others = [each for each in everyone if each != ME]
        self._dishes, self._vocabulary = DishReader(session, others), session.app.finder.vocabulary
        self._names = {each.lower(): each for each in others if not each.isdigit()}
        self._people = self._names | dict.fromkeys(_I, session.user)
        self._last_days, self._last_people = "", list[str]()
        self.kind, self.unheeded = "", self._dishes.unheeded

    def read(self, piece: Piece, before: PlanWish | None = None) -> list[PlanWish]:
        known = len(self.unheeded)
        when, text = seating.read_condition(piece.text, self._people)
        words, last_kind = self._marked(text), self.kind
        self.kind = self._kind(text, words)
        if self.kind == "dish" and speaks_of_order(text) and not HARM.search(text):
            wishes = self._dishes.runs(text, before)
        else:
            if (
                piece.link
                and not days_in(text, date.today())
                and self._shares(piece, last_kind, words)
            ):
                words = self._marked(text := f"{text} {self._last_days}")
            named = days_in(text, date.today())
            self._last_days = " ".join(text[each.start : each.end] for each in named)
            wishes = self._of_its_kind(text, words, named, when)
        # "So none of that" only says again what has been read.
        is_idle = self.kind == "story" or (piece.link == "reason" and before and _AGAIN.match(text))
        if not wishes and not is_idle and FILLER.sub("", text).strip():
            self.unheeded[known:] = [piece.text]
        return wishes

    def _marked(self, text: str) -> list[Word]:
        return marked(text, self._vocabulary, self._names)

    def _kind(self, text: str, words: list[Word]) -> str:
        scores = classifier(WISHES).scores(words)
        first, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        # A refusal is never a second guess, since it could be the opposite of the wish.
        ranked = (first, *(kind for kind in others if kind not in _RESTATED))
        likely = (kind for kind in ranked if scores[kind] >= _LEAST_SCORE)
        kind = next((kind for kind in likely if _accounts_for(kind, text, words)), "dish")
        if kind in _OF_PEOPLE and speaks_of_order(text):
            return "dish"
        if kind == "no_dinner" and (_ONE_PERSON.search(text) or words[0].text in self._names):
            return "away"  # The others still eat.
        return "no_dinner" if kind == "away" and _WE.match(text) else kind

    def _shares(self, piece: Piece, last_kind: str, words: list[Word]) -> bool:
        """Where it is in doubt, a food is refused on every day."""
        if piece.link == "reason" or self.kind in _OF_A_DAY:
            return True
        if self.kind == "servings":
            return last_kind in _SET_A_SCENE or not piece.text.startswith(("for", "serves"))
        return last_kind in _SET_A_SCENE and not any(word.mark == "food" for word in words)

    def _of_its_kind(
        self, text: str, words: list[Word], named: list[NamedDays], when: seating.When
    ) -> list[PlanWish]:
        kind, days, bare = self.kind, days_of(named), text
        for each in reversed(named):
            bare = f"{bare[: each.start]} {bare[each.end :]}"
        bare = " ".join(bare.split()).strip(" ,:")
        people = [self._people[x] for x in map(_name, words) if x in self._people]
        people = self._last_people = list(dict.fromkeys(people)) or self._last_people
        own = own_words(words, frame(WISHES, kind))
        count = next(
            (count_of(x.text) for x in own if x.mark == "count" and "." not in x.text), None
        )
        if kind in _OF_PEOPLE:
            return seating.attendance(kind, people, set(self._people.values()), days)
        if kind in ("leftovers", "batch"):
            return read_leftovers(text, words, is_batch=kind == "batch")
        if kind in ("favourites", "untried"):
            return [familiarity_wish(bare, days, is_known=kind == "favourites")]
        if kind in ("no_dinner", "story"):
            return [NoDinner(days)] if days and kind == "no_dinner" else []
        if kind == "guests" or (kind == "servings" and count):
            total = seating.guests_in(bare, count)
            seats, _ = seating.read_servings(bare, days) if kind == "guests" else ([], "")
            seats = seats or [Servings(days, total, is_extra=kind == "guests")]
            return [*seats, *self._dishes.read(_about_food(words, kind), named, kind == "guests")]
        seats, bare = seating.read_servings(bare, days)
        if kind in _RESTATED:
            things = [word.text for word in own if word.mark not in ("", "count")]
            bare = _RESTATED[kind].format((" and " if kind == "stock" else " or ").join(things))
        elif kind not in ("dish", "servings"):
            bare = kind.removesuffix(" on weekdays")
            named = days_in(kind, date.today()) or named
        return [*seats, *self._dishes.read(bare, named, when=when)]


def _accounts_for(kind: str, text: str, words: list[Word]) -> bool:
    """No food, diet, refusal or allergy is passed over as a part of some other kind of wish."""
    said = frame(WISHES, kind)
    if kind == "dish" or not is_framed(words, said):
        return kind == "dish"
    marks = {word.mark for word in own_words(words, said)}
    if HARM.search(text) or (kind == "stock" and _REFUSAL.search(FILLER.sub("", text))):
        return kind == "guests"
    if kind in _RESTATED:
        return bool(marks - {"", "count"}) and not how_often(text if kind != "stock" else "")
    if kind in ("guests", "servings", "leftovers", "batch"):
        return True
    is_bought = kind == "no_dinner" and re.search(r"take.?(?:away|out)|deliver|order", text)
    return bool(is_bought) or marks.isdisjoint(THINGS if kind in _OF_A_DAY else (*THINGS, "term"))


def _name(word: Word) -> str:
    return word.text.removesuffix("'s") if word.mark == "person" else word.plain


def _about_food(words: list[Word], kind: str) -> str:
    """Give what a wish for guests or servings says besides: "two vegan guests" are vegan."""
    marks = {word.mark for word in own_words(words, frame(WISHES, kind))}
    if marks.isdisjoint((*THINGS, "term")) and not any(HARM.search(x.text) for x in words):
        return ""
    seats = frame(WISHES, kind) - padding() - {"allergy"}
    kept = [
        x.text
        for x in words
        if x.mark not in ("day", "count") and (x.plain not in seats or x.mark == "diet")
    ]
    return " ".join(dropwhile(lambda word: word.replace("'", "") in padding(), kept))
