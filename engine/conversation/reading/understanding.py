"""Decides what a text asks for: by its order, a pattern, or else a guess."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from engine.conversation.reading import lexicon
from engine.conversation.reading.clauses import Clause, clauses_of, run_of
from engine.conversation.reading.guessing import CHAT, LISTING, guessed, is_about_food
from engine.conversation.reading.orders import clear_order, with_stars
from engine.conversation.reading.patterns import finds, fits, opening
from engine.conversation.reading.phrases import phrases_of
from engine.conversation.reading.stances import LEAVING_OUT, Phrase, Stance, as_a_statement
from engine.conversation.reading.tokens import Token, Tokens

_NOT_ABOUT_A_RECIPE = (*LISTING, *CHAT, "unknown", "relax", "filters", "more", "help", "repeat")

Join = Callable[[Tokens], Tokens]


class Setting(Enum):
    """What the person has before them. Each value names the rules that apply, in order."""

    LIST = ("act",)
    RECIPE = ("act", "recipe")  # The last answer was about one recipe.
    STOVE = ("cooking", "act", "recipe")  # They are following its steps.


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
        return run_of(list(dict.fromkeys(phrase.clause for phrase in self.phrases)))


def understand(tokens: Tokens, join: Join, setting: Setting = Setting.LIST) -> Reading:
    tokens = with_stars(tokens)
    clauses = clauses_of(tokens)
    phrases = phrases_of(clauses)
    if order := clear_order(clauses, phrases):
        asked = [phrase for phrase in phrases if phrase.clause in order.request]
        words = run_of(order.request)
        then = _read(words, order.request, asked, join, Setting.LIST) if asked else None
        said = [phrase for phrase in phrases if phrase not in asked]
        return Reading(order.act, join(run_of(order.clauses)), said, True, then, order.clauses)
    return _read(tokens, clauses, phrases, join, setting)


def _read(
    tokens: Tokens, clauses: list[Clause], phrases: list[Phrase], join: Join, setting: Setting
) -> Reading:
    if setting is Setting.STOVE:
        phrases = [_at_the_stove(phrase, clauses) for phrase in phrases]
    reading = Reading("unknown", join(tokens), phrases)
    reading = _by_pattern(reading, clauses, setting) or replace(
        reading, act=_by_guess(reading, clauses, join, setting)
    )
    if reading.act not in _NOT_ABOUT_A_RECIPE or setting is Setting.STOVE:
        return reading
    reread = [_in_doubt(phrase) for phrase in phrases]
    if reading.act in LISTING:  # "What uses up carrots?" turns out to be a request.
        return replace(reading, phrases=[each for x in reread for each in as_a_statement(x)])
    reread = [_unexplained(phrase) for phrase in reread]
    is_off_topic = reading.act == "unknown" and finds(run_of(clauses), "@off_topic")
    if is_off_topic or not any(
        p.stance in LEAVING_OUT and finds(p.tokens, "<allergen>") for p in reread
    ):
        return reading
    return replace(reading, act="refine", phrases=reread)


def _by_pattern(reading: Reading, clauses: list[Clause], setting: Setting) -> Reading | None:
    for prefix in setting.value:
        for act in lexicon.rules_named(prefix):
            own = [c for c in clauses if opening(c.tokens, f"@filler* @{prefix}_{act}")]
            if own and (act != "recommend" or is_about_food(reading.words)):
                return replace(reading, act=act, own=own)
    is_asked = any(clause.is_question or clause.has_question_mark for clause in clauses)
    is_ready = not clauses and fits(reading.tokens, "@ready")
    reports = not is_asked and _reports_progress(reading.phrases)
    if setting is Setting.STOVE and (is_ready or reports):
        return replace(reading, act="next_step", own=clauses)
    return None


def _by_guess(reading: Reading, clauses: list[Clause], join: Join, setting: Setting) -> str:
    """With a recipe before them, a question that nothing else answers is looked up in it."""
    asked = [clause for clause in clauses if clause.is_question or clause.has_question_mark]
    # Greetings, and a cook's report on the last step, would only distract the classifier.
    others = run_of([clause for clause in clauses if clause not in asked[-1:]])
    is_preamble = setting is Setting.STOVE or fits(others, "@small_talk+")
    tokens = join(run_of(asked[-1:])) if asked and is_preamble else reading.tokens
    act, words = guessed(tokens, clauses, reading.phrases), reading.words
    if finds(words, "<outing>|help, <elsewhere>") and not finds(words, "timer"):
        return act
    if setting is Setting.STOVE:
        rules_out = any(phrase.stance in LEAVING_OUT for phrase in reading.phrases)
        is_idle = act in LISTING and not (rules_out or finds(words, "@another_dish"))
        return "look_up" if is_idle or (act in ("unknown", "help") and clauses) else act
    is_open, is_pointed_at = setting is Setting.RECIPE, finds(words, "@pointing_at_a_recipe")
    is_detail = (
        finds(words, "<place>") or is_open + is_pointed_at + finds(words, "@of_the_kitchen") > 1
    )
    return "look_up" if act == "unknown" and asked and is_detail else act


def _at_the_stove(phrase: Phrase, clauses: list[Clause]) -> Phrase:
    """A cook who says "the butter is melting" speaks of the recipe, and refuses nothing."""
    tokens = phrase.clause.tokens
    is_unsure = phrase.stance in (Stance.DOUBT, Stance.SKIP)
    is_report = is_unsure and not finds(phrase.tokens, "<others>, @negation")
    is_chore = phrase.stance is Stance.REFUSE and finds(tokens, "@chore")
    is_sure = not finds(phrase.tokens, "<allergen>") or (
        any(finds(clause.tokens, "@done_with_a_food") for clause in clauses)
        and not finds(tokens, "me|my|<others>")
    )
    return replace(phrase, stance=Stance.ASK) if (is_report or is_chore) and is_sure else phrase


def _in_doubt(phrase: Phrase) -> Phrase:
    """A question lets an allergen be named only if it turns out to be about a recipe."""
    is_unexplained = phrase.stance is Stance.ASK and finds(phrase.tokens, "<allergen>")
    is_general = finds(phrase.clause.tokens, "@general_question")
    return replace(phrase, stance=Stance.DOUBT) if is_unexplained and not is_general else phrase


def _unexplained(phrase: Phrase) -> Phrase:
    """An allergen on its own asks for nothing in a text that turns out to be no request."""
    is_bare = phrase.stance is Stance.WANT and finds(phrase.tokens, "<allergen>")
    return replace(phrase, stance=Stance.DOUBT) if is_bare else phrase


def _reports_progress(phrases: Sequence[Phrase]) -> bool:
    """ "I added the milk" and "the skillet is hot" ask for the next step."""
    return not any(
        phrase.stance in LEAVING_OUT
        or opening(phrase.tokens, "@request")
        or finds(phrase.tokens, "@not_progress")
        for phrase in phrases
    ) and any(finds(phrase.tokens, "@progress") for phrase in phrases)
