"""Decides what each clause says of the things that it names: wanted, refused, harmful and so on.

A food is wanted only on positive evidence. Where there is none, its stance is DOUBT, and it is left
out. So a phrasing that nobody foresaw costs a recipe or two, and never brings an allergen.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.conversation.reading.clauses import Clause
from engine.conversation.reading.patterns import finds, fits, opening, spans
from engine.conversation.reading.tokens import Token, Tokens, has


class Stance(Enum):
    WANT = auto()  # "something with rice"
    HAVE = auto()  # "I've got half a cabbage"
    LIKE = auto()  # "I love spicy food"
    ASK = auto()  # "does it have nuts?"
    ALLOW = auto()  # "I don't mind mushrooms"
    LESS = auto()  # "not too sweet"
    SKIP = auto()  # "had chicken yesterday"
    REFUSE = auto()  # "no onions"
    DISLIKE = auto()  # "mushrooms are gross"
    DOUBT = auto()  # "peanuts and Sam are a bad mix"
    HARM = auto()  # "he has an epipen for peanuts"


WANTING = (Stance.WANT, Stance.HAVE, Stance.LIKE)
LEAVING_OUT = (Stance.SKIP, Stance.REFUSE, Stance.DISLIKE, Stance.DOUBT, Stance.HARM)
_IDIOMS = {"want": Stance.WANT, "have": Stance.HAVE, "skip": Stance.SKIP, "allow": Stance.ALLOW}
_FOODS = ("<food>", "<dish>")
FEARED = frozenset({"tree nuts", "peanuts", "crustaceans", "molluscs", "sesame"})
KNOWN_OBJECTS = (
    "<food>", "<dish>", "<cuisine>", "<mood>", "<method>", "<equipment>", "<nutrient>", "<course>",
    "<diet>",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Phrase:
    """A phrase is a run of a clause's words that share one stance."""

    stance: Stance
    tokens: Tokens
    clause: Clause

    @property
    def foods(self) -> list[Token]:
        return [token for token in self.tokens if token.kind == "food"]


def phrases_in(clause: Clause, *, is_wary: bool = False) -> Iterator[Phrase]:
    """Where the text hints at harm, it is wary, and takes nothing for a figure of speech."""
    tokens = clause.tokens
    if fits(tokens, "@allowance") and not clause.has_question_mark:
        yield Phrase(Stance.ALLOW, tokens, clause)
        return
    if not is_wary and (idiom := _as_an_idiom(clause)):
        yield idiom
        return
    is_asked = clause.asks_about_something
    for span in reversed(list(spans(tokens, "@ruled_out_food"))):
        is_free = finds(tokens[span.start : span.stop], "free|less $, <term=equipment>")
        stance = (Stance.ASK if is_asked else Stance.REFUSE) if is_free else Stance.HARM
        yield Phrase(stance, tokens[span.start : span.stop], clause)
        tokens = [*tokens[: span.start], *tokens[span.stop :]]
    if is_asked and not finds(tokens, "@harm"):
        yield Phrase(Stance.ASK, tokens, clause)
    elif tokens:
        yield from _around_a_refusal(tokens, clause, is_asked)


def _as_an_idiom(clause: Clause) -> Phrase | None:
    """Of "I wouldn't say no to a curry", only the curry is kept."""
    tokens = clause.tokens
    for name, stance in _IDIOMS.items():
        if fits(tokens, f"@filler* @idiom_{name} @filler|tonight|today|right_now|lately*"):
            named = list(spans(tokens, "@wished"))
            if stance is Stance.ALLOW or not named:
                return Phrase(stance, tokens, clause)
            span = max(named, key=lambda span: (has(tokens[span[-1] :][:1], *_FOODS), span.start))
            return Phrase(stance, tokens[span.start : span.stop], clause)
    return None


def as_a_statement(phrase: Phrase) -> Iterator[Phrase]:
    """Read a question again, once it turns out to ask for a list: "possible without an oven?"."""
    if phrase.stance is not Stance.ASK:
        yield phrase
    elif finds(phrase.tokens, "<without>|no @determiner* <term>|<nutrient>"):
        yield from _around_a_refusal(phrase.tokens, phrase.clause, is_asked=False)
    else:
        is_wish = not finds(phrase.tokens, "@refusal, <allergen>")
        yield replace(phrase, stance=Stance.WANT) if is_wish else phrase


def _around_a_refusal(tokens: Tokens, clause: Clause, is_asked: bool) -> Iterator[Phrase]:
    harmless = {index for span in spans(tokens, "@no_refusal") for index in span}
    cue = next((s for s in spans(tokens, "@refusal") if s[-1] not in harmless), None)
    if cue is None:
        yield from _unrefused(tokens, clause)
        return
    head, tail = tokens[: cue.start], tokens[cue.start :]
    is_asked_for = opening(head, "@request") or fits(tail, "@going_without")
    if fits(tokens[cue.stop :], "@empty_refusal") and not is_asked_for:
        yield Phrase(_refusing(tokens, clause), tokens, clause)
        return
    if is_asked:
        yield Phrase(Stance.ASK, head, clause)
    elif finds(tokens, "@refused_subject") and not has(tail, *KNOWN_OBJECTS):
        start = next(spans(tokens, "@refused_subject")).start
        head, tail = tokens[:start], tokens[start:]
        yield from _unrefused(head, clause) if head else ()
    elif has(head, *KNOWN_OBJECTS) or opening(head, "@request <any>"):
        yield from _unrefused(head, clause)
    else:
        tail = tokens
    end = _end_of_refusal(tail, len(tail) - len(tokens) + cue.stop)
    yield Phrase(_refusing(tail[:end], clause), tail[:end], clause)
    if rest := tail[end:]:
        for phrase in _around_a_refusal(rest, clause, is_asked):
            is_unsure = phrase.stance in WANTING and any(f.is_allergen for f in phrase.foods)
            yield replace(phrase, stance=Stance.DOUBT) if is_unsure else phrase


def _end_of_refusal(tokens: Tokens, start: int) -> int:
    """A refusal runs to the end of its clause, unless the request plainly takes up again."""
    for index in range(start + 1, len(tokens)):
        before, token = tokens[index - 1], tokens[index]
        is_served = before.is_allergen and (token.kind == "course" or token.is_dish)
        follows_a_name = has([before], *KNOWN_OBJECTS, "<other>", "<technique>")
        resumes = follows_a_name and opening(tokens[index:], "@after_a_refusal")
        # "Non-alcoholic cocktails" and "no time on breakfast" refuse no cocktail and no breakfast.
        is_scoped = tokens[start - 1].word == "non" or opening(tokens[index:], "on|for <course>")
        is_scoped = is_scoped or (
            token.kind == "food" and finds(tokens[:index], "wait|oops not <food> $")
        )  # In "wait not spinach kale", the speaker corrects a slip.
        if is_served or is_scoped or (resumes and has(tokens[start:index], *KNOWN_OBJECTS)):
            return index
    return len(tokens)


def _refusing(tokens: Tokens, clause: Clause) -> Stance:
    if finds(tokens, "@harm, @possible_harm") and (has(tokens, "<food>") or finds(tokens, "@harm")):
        return Stance.HARM
    if finds(tokens, "@cutting_down") and not finds(tokens, "<allergen>"):
        return Stance.LESS
    if finds(tokens, "@dislike, @distaste"):
        return Stance.DISLIKE
    is_for_today = finds(tokens, "@not_today, @eaten_lately, tonight|today|again")
    return Stance.SKIP if is_for_today and not has(clause.tokens, "<others>") else Stance.REFUSE


def _unrefused(tokens: Tokens, clause: Clause) -> Iterator[Phrase]:
    stance = _evidence(tokens, clause)
    if stance not in WANTING:
        yield Phrase(stance, tokens, clause)
        return
    loose = [t for n, t in enumerate(tokens) if t.allergens and not _is_tied(tokens, n)]
    loose = [] if loose and _is_innocent(tokens) else loose
    yield Phrase(stance, [token for token in tokens if token not in loose], clause)
    is_harm = finds(tokens, "@possible_harm")
    yield Phrase(Stance.HARM if is_harm else Stance.DOUBT, loose, clause)


def _evidence(tokens: Tokens, clause: Clause) -> Stance:
    names = has(tokens, "<food>", "<dish>")
    is_request = bool(opening(tokens, "@request"))
    if finds(tokens, "@harm"):
        return Stance.HARM
    is_at_risk = names and (not is_request or finds(tokens, "<allergen>"))
    if is_at_risk and finds(tokens, "@possible_harm") and not finds(tokens, "@no_refusal"):
        return Stance.HARM
    if finds(tokens, "@judged_badly"):
        return Stance.REFUSE
    if finds(tokens, "@excess") and not has(tokens, "<food>"):
        return Stance.LESS
    if (
        opening(tokens, "@stock")
        and names
        and not finds(tokens, "@distaste, @verdict $, have <other> on|with|from|against")
    ):
        return Stance.HAVE
    if not is_request and names and opening(tokens, "@eaten_lately"):
        return Stance.SKIP
    if opening(tokens, "@liking") and not opening(tokens, "@filler* @wisher would"):
        return Stance.LIKE
    if is_request:
        return Stance.WANT
    if names and finds(tokens, "@distaste"):
        return Stance.DISLIKE
    if names and finds(tokens, "@verdict") and not finds(tokens, "@no_refusal"):
        return Stance.REFUSE
    if finds(tokens, "@request_within") and not finds(tokens, "<allergen>"):
        return Stance.WANT
    is_relative = clause.joint == " " and opening(tokens, "where|which|i|we|you")
    is_bare = fits(tokens, "@noun_phrase") or (is_relative and not finds(tokens, "<allergen>"))
    if clause.has_question_mark and has(tokens, "or") and not finds(tokens, "<allergen>"):
        return Stance.WANT  # "Wholemeal or white flour?" offers a choice.
    # A soup is no allergen, and a slip of grammar is no refusal.
    foods = [token for token in tokens if token.kind == "food"]
    is_at_stake = any(x.allergens or not x.is_dish or finds(tokens, "@weary") for x in foods)
    return Stance.WANT if is_bare or not is_at_stake or _is_innocent(tokens) else Stance.DOUBT


def _is_innocent(tokens: Tokens) -> bool:
    """Tell whether no word could carry a warning. A named or feared allergen never passes."""
    is_grave = any(t.is_allergen or FEARED.intersection(t.allergens) for t in tokens)
    return not is_grave and fits(tokens, "@innocent_word+") and finds(tokens, "@seeking_word")


def _is_tied(tokens: Tokens, index: int) -> bool:
    """Tell whether a food that carries an allergen is what the request around it asks for."""
    food, before, after = tokens[index], tokens[:index], tokens[index + 1 :]
    if food.is_dish or finds([food], "@never_wanted"):
        return food.is_dish
    is_verb = any(token.kind == "other" and token.word.endswith(("s", "ing")) for token in before)
    is_described = not before or (fits(before, "@describing") and not is_verb)
    is_governed = finds(before, "@governed $") and not finds(before, "@unknown_verb $")
    if not (is_described or is_governed):
        return not food.is_allergen and not finds(before, "@verdict, <other> $, @someone_else")
    if food.is_allergen and finds(before, "@unknown_warning $") and not finds(before, "@liking $"):
        return False
    if food.is_allergen and after and not opening(after, "@after_an_allergen"):
        return False
    return not opening(after, "@more_items* away|out|off|far")
