"""Decides what a text asks for: by its order, a pattern, its phrases or the classifier."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.conversation.reading import lexicon
from engine.conversation.reading.classifier import classifier
from engine.conversation.reading.clauses import Clause, clauses_of
from engine.conversation.reading.orders import clear_order, with_stars
from engine.conversation.reading.patterns import finds, fits, opening
from engine.conversation.reading.phrases import phrases_of
from engine.conversation.reading.stances import LEAVING_OUT, WANTING, Phrase, Stance
from engine.conversation.reading.tokens import Token, Tokens, has

# Each of these gives a list, so doubt about which one is no reason to decline.
LISTING = ("recommend", "search", "pantry", "refine")
_FAMILIES = (
    (*LISTING, "more", "relax", "filters"), ("show", "standing", "again"), ("why", "further"),
    ("ingredients", "contains", "allergens"), ("hello", "thanks", "bye", "identity", "yes", "no"),
    ("rate", "unrate", "save", "unsave", "dismiss"),
    ("portrait", "ratings", "shelf", "liking", "restrict", "unrestrict", "ignore", "heed"),
)  # fmt: skip
_FAMILY_OF = {act: family[0] for family in _FAMILIES for act in family}
# An act is ruled out by the lack of any word that could be its subject.
_NEEDS = {
    "nutrition": "<nutrient>|<nutrition>|<healthy>|<unhealthy>|<calories>|health|diet|weight",
    "pantry": "<thing>|<other>|have|fridge",
}
_NOT_ABOUT_A_RECIPE = (
    *LISTING, "unknown", "relax", "filters", "more", "help", "repeat", "hello", "thanks", "bye",
    "identity", "yes", "no",
)  # fmt: skip
_LEAST_CHANCE = 0.3

Join = Callable[[Tokens], Tokens]


@dataclass(frozen=True)
class Reading:
    act: str
    tokens: Tokens  # The names of foods and dishes are joined into things.
    phrases: Sequence[Phrase] = ()
    is_order: bool = False  # Only then may it change anything.
    then: "Reading | None" = None
    own: Sequence[Clause] = ()  # These clauses are the order, or matched the act's pattern.

    @property
    def words(self) -> list[Token]:
        """Return the tokens as patterns take them, with nothing joined."""
        return _run(list(dict.fromkeys(phrase.clause for phrase in self.phrases)))


def understand(tokens: Tokens, join: Join, *, is_cooking: bool = False) -> Reading:
    tokens = with_stars(tokens)
    clauses = clauses_of(tokens)
    phrases = phrases_of(clauses)
    if order := clear_order(clauses, phrases):
        asked = [phrase for phrase in phrases if phrase.clause in order.request]
        then = _read(_run(order.request), order.request, asked, join, False) if asked else None
        said = [phrase for phrase in phrases if phrase not in asked]
        return Reading(order.act, join(_run(order.clauses)), said, True, then, order.clauses)
    return _read(tokens, clauses, phrases, join, is_cooking)


def _run(clauses: Sequence[Clause]) -> list[Token]:
    return [token for clause in clauses for token in (*clause.tokens, Token("."))]


def _read(
    tokens: Tokens, clauses: list[Clause], phrases: list[Phrase], join: Join, is_cooking: bool
) -> Reading:
    if is_cooking:
        phrases = [_at_the_stove(phrase) for phrase in phrases]
    reading = Reading("unknown", join(tokens), phrases)
    reading = _by_pattern(reading, clauses, is_cooking) or replace(
        reading, act=_by_classifier(reading, clauses, join, is_cooking)
    )
    if reading.act not in _NOT_ABOUT_A_RECIPE or is_cooking:
        return reading
    reread = [_in_doubt(phrase) for phrase in phrases]
    if reading.act in LISTING:  # "What uses up carrots?" turns out to be a request.
        return replace(reading, phrases=[_as_a_request(phrase) for phrase in reread])
    is_off_topic = reading.act == "unknown" and finds(_run(clauses), "@off_topic")
    if is_off_topic or not any(
        p.stance in LEAVING_OUT and finds(p.tokens, "<allergen>") for p in reread
    ):
        return reading
    return replace(reading, act="refine", phrases=reread)


def _by_pattern(reading: Reading, clauses: list[Clause], is_cooking: bool) -> Reading | None:
    for prefix in ("cooking", "act") if is_cooking else ("act",):
        for act in lexicon.rules_named(prefix):
            own = [c for c in clauses if opening(c.tokens, f"@filler* @{prefix}_{act}")]
            if own and (act not in LISTING or _is_about_food(reading.phrases)):
                return replace(reading, act=act, own=own)
    is_asked = any(clause.is_question for clause in clauses)
    is_ready = not clauses and fits(reading.tokens, "@ready")
    if is_cooking and (is_ready or (not is_asked and _reports_progress(reading.phrases))):
        return replace(reading, act="next_step", own=clauses)
    return None


def _by_classifier(reading: Reading, clauses: list[Clause], join: Join, is_cooking: bool) -> str:
    """A cook reports on the last step before asking, so only their last question is classified."""
    asked = [clause for clause in clauses if clause.is_question][-1:] if is_cooking else []
    act = _checked(
        _classified(join(_run(asked)) if asked else reading.tokens), clauses, reading.phrases
    )
    is_elsewhere = finds(reading.words, "<elsewhere>, <outing>, help")
    return "technique" if asked and act in ("unknown", "help") and not is_elsewhere else act


def _at_the_stove(phrase: Phrase) -> Phrase:
    """A cook who says "the butter is melting" speaks of the recipe, and refuses nothing."""
    is_report = phrase.stance in (Stance.DOUBT, Stance.SKIP) and not finds(
        phrase.tokens, "<others>, @negation"
    )
    is_sure = not finds(phrase.tokens, "<allergen>") or finds(phrase.tokens, "@done_with_a_food")
    return replace(phrase, stance=Stance.ASK) if is_report and is_sure else phrase


def _as_a_request(phrase: Phrase) -> Phrase:
    is_wish = phrase.stance is Stance.ASK and not finds(phrase.tokens, "@refusal, <allergen>")
    return replace(phrase, stance=Stance.WANT) if is_wish else phrase


def _in_doubt(phrase: Phrase) -> Phrase:
    """A question lets an allergen be named only if it turns out to be about a recipe."""
    is_unexplained = phrase.stance is Stance.ASK and finds(phrase.tokens, "<allergen>")
    is_general = finds(phrase.clause.tokens, "@general_question")
    return replace(phrase, stance=Stance.DOUBT) if is_unexplained and not is_general else phrase


def _reports_progress(phrases: Sequence[Phrase]) -> bool:
    """ "I added the milk" and "the skillet is hot" ask for the next step."""
    return not any(
        phrase.stance in (Stance.HARM, Stance.REFUSE, Stance.DISLIKE)
        or opening(phrase.tokens, "@request")
        or finds(phrase.tokens, "@not_progress")
        for phrase in phrases
    ) and any(finds(phrase.tokens, "@progress") for phrase in phrases)


def _classified(tokens: Tokens) -> str:
    if not any(token.word[:1].isalnum() for token in tokens):
        return "help" if has(tokens, "?") else "unknown"
    families: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for act, chance in classifier().chances(tokens).items():
        if act not in _NEEDS or finds(tokens, _NEEDS[act]):
            families[_FAMILY_OF.get(act, act)][act] = chance
    best = max(families.values(), key=lambda acts: sum(acts.values()))
    return max(best, key=best.__getitem__) if sum(best.values()) >= _LEAST_CHANCE else "unknown"


def _checked(act: str, clauses: list[Clause], phrases: Sequence[Phrase]) -> str:
    """The classifier sees no clauses, so what they plainly say overrules it."""
    is_asked = any(clause.asks_about_something for clause in clauses)
    stances = {phrase.stance for phrase in phrases if _has_content(phrase)}
    tokens = _run(clauses)
    if act in ("rate", "dismiss") and finds(tokens, "@about_a_recipe"):
        return act
    if stances == {Stance.ALLOW} and not is_asked:
        return "allow"
    if act == "unknown" and stances <= {Stance.DOUBT} and finds(tokens, "@off_topic"):
        return act
    if act in ("restrict", "unrestrict") and finds(tokens, "@about_the_profile"):
        return act
    rules_out = not stances.isdisjoint((*LEAVING_OUT, Stance.LESS))
    is_statement = not is_asked and not finds(tokens, "<similar>, like <it>, <alternative>")
    if (
        is_statement
        and Stance.HAVE in stances
        and act in ("contains", "allergens", "ingredients", "unknown")
    ):
        return "pantry"
    if act == "relax" and not rules_out:
        return act
    if act == "refine" or (is_statement and rules_out and act not in LISTING):
        return "recommend" if any(map(_asks_afresh, phrases)) else "refine"
    if act in LISTING or (act == "more" and not stances):
        return act
    if act in ("restrict", "unrestrict", "relax", "liking", "unknown", "more"):
        is_sought = finds(tokens, "a|an|some <any>? <any>? recipe|recipes|dish")
        is_off_topic = (is_asked or finds(tokens, "@off_topic")) and not is_sought
        is_wanted = _is_about_food(phrases) and not is_off_topic
        return "recommend" if is_wanted else "unknown"
    return act


def _asks_afresh(phrase: Phrase) -> bool:
    """ "A Thai curry" is a new request, and "make it Thai" adds to the one in force."""
    is_added = finds(phrase.clause.tokens, "@addition")
    return phrase.stance in WANTING and finds(phrase.tokens, "@new_request") and not is_added


def _has_content(phrase: Phrase) -> bool:
    if phrase.stance is Stance.HARM:
        return not finds(phrase.clause.tokens, "@not_a_food_allergy")
    return finds(phrase.tokens, "<food>|<dish>|<term>|<diet>|<nutrient>|<minutes>|<calories>")


def _is_about_food(phrases: Sequence[Phrase]) -> bool:
    tokens = [token for phrase in phrases for token in phrase.tokens]
    is_cooked = finds(tokens, "recipe|recipes|dish|homemade, at home") or not finds(
        tokens, "@eating_out"
    )
    return finds(tokens, "@about_food") and is_cooked
