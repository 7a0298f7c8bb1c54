"""Decides what a text asks for: by its order, a pattern, or else a guess."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce

from engine.conversation.reading import lexicon
from engine.conversation.reading.asks import asks_in
from engine.conversation.reading.classifier import LISTING
from engine.conversation.reading.clauses import Clause, clauses_of, run_of
from engine.conversation.reading.guessing import CHAT, Guess, checked, classified, is_about_food
from engine.conversation.reading.orders import clear_order, with_stars
from engine.conversation.reading.patterns import finds, fits, opening
from engine.conversation.reading.phrases import phrases_of
from engine.conversation.reading.stances import FEARED, LEAVING_OUT, Phrase, Stance, as_a_statement
from engine.conversation.reading.tokens import Token, Tokens

_NOT_ABOUT_A_RECIPE = (*LISTING, *CHAT, "unknown", "relax", "filters", "more", "help", "repeat")
# With a recipe in view, these may name a food in any way: "the rice is still hard".
_ABOUT_ITS_FOODS = (
    "look_up",
    "substitute",
    "tools",
    "doneness",
    "contains",
    "adapt",
    "missing",
    "ingredients",
    "temperature",
)
_OF_ONE_RECIPE = ("look_up", "tools", "doneness", "temperature", "quality", "keeping")
_OF_A_LIST = ("more", "compare", "show", "pick", "not_that")
_NEEDING_A_SUBJECT = (*_OF_ONE_RECIPE, "steps", "pairing", "show", "substitute")
_ABOUT_ANY_FOOD = ("define", "why_so_many", "why_that_taste")
_MOST_ASKS = 4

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
    then: "Reading | None" = None  # The same text goes on to ask this.
    own: Sequence[Clause] = ()  # These clauses are the order, or matched the act's pattern.

    @property
    def chain(self) -> list["Reading"]:
        return [self, *(self.then.chain if self.then else ())]

    @property
    def words(self) -> list[Token]:
        """Return the tokens as patterns take them, with nothing joined."""
        return run_of(list(dict.fromkeys(phrase.clause for phrase in self.phrases)))


def understand(tokens: Tokens, join: Join, setting: Setting = Setting.LIST) -> Reading:
    tokens = with_stars(tokens)
    if finds(tokens, "<stars>"):  # Whoever rates a dish asks for no further step.
        setting = Setting.LIST
    clauses = clauses_of(tokens)
    phrases = phrases_of(clauses)
    if order := clear_order(clauses, phrases):
        asked = [phrase for phrase in phrases if phrase.clause in order.request]
        words = run_of(order.request)
        then = _each(words, order.request, asked, join, Setting.LIST) if asked else None
        said = [phrase for phrase in phrases if phrase not in asked]
        return Reading(order.act, join(run_of(order.clauses)), said, True, then, order.clauses)
    return _each(tokens, clauses, phrases, join, setting)


def _each(
    tokens: Tokens, clauses: list[Clause], phrases: list[Phrase], join: Join, setting: Setting
) -> Reading:
    """Read "is it vegan, and how long does it take?" as two questions, if each makes sense."""
    asks = asks_in(clauses)
    readings = [
        _read(run_of(ask), ask, [p for p in phrases if p.clause in ask], join, setting)
        for ask in (asks if 1 < len(asks) <= _MOST_ASKS else ())
    ]
    acts = {reading.act for reading in readings}
    is_one_request = any(reading.act in LISTING for reading in readings[:-1])
    if len(acts) < 2 or is_one_request or not acts.isdisjoint((*CHAT, "unknown", "help", "again")):
        return _read(tokens, clauses, phrases, join, setting)
    return reduce(lambda later, earlier: replace(earlier, then=later), reversed(readings))


def _read(
    tokens: Tokens, clauses: list[Clause], phrases: list[Phrase], join: Join, setting: Setting
) -> Reading:
    if setting is Setting.STOVE:
        phrases = [_at_the_stove(phrase, clauses) for phrase in phrases]
    reading = Reading("unknown", join(tokens), phrases)
    reading = _by_pattern(reading, clauses, setting) or _by_guess(reading, clauses, join, setting)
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
    if setting is Setting.STOVE:  # A cook reports on one step, and then asks about the next.
        clauses = [x for x in clauses if x.is_question or x.has_question_mark] or clauses
    for prefix in setting.value:
        for act in lexicon.rules_named(prefix):
            own = [c for c in clauses if opening(c.tokens, f"@filler* @{prefix}_{act}")]
            if own and (act != "recommend" or is_about_food(reading.words)):
                return replace(reading, act=act, own=own)
    is_ready = setting is Setting.STOVE and not clauses and fits(reading.tokens, "@ready")
    return replace(reading, act="next_step") if is_ready else None


def _by_guess(reading: Reading, clauses: list[Clause], join: Join, setting: Setting) -> Reading:
    """With a recipe before them, a question that nothing else answers is looked up in it."""
    asked = [clause for clause in clauses if clause.is_question or clause.has_question_mark]
    # Greetings, and a cook's report on the last step, would only distract the classifier.
    others = run_of([clause for clause in clauses if clause not in asked[-1:]])
    is_cooking, words = setting is Setting.STOVE, reading.words
    is_preamble = is_cooking or fits(others, "@small_talk+")
    tokens = join(run_of(asked[-1:])) if asked and is_preamble else reading.tokens
    barred = _barred(words, setting, bool(asked)) + CHAT * finds(words, "<stars>")
    guess = classified(tokens, barred)
    is_filler = not clauses and fits(reading.tokens, "@filler ...")
    if is_filler and guess.act not in (*CHAT, "next_step"):
        return replace(reading, act="yes")
    trusted = _ABOUT_ANY_FOOD + _ABOUT_ITS_FOODS * (setting is not Setting.LIST or bool(asked))
    is_harm = any(phrase.stance is Stance.HARM for phrase in reading.phrases)
    if guess == ("medical", True) and (asked or is_harm):
        return replace(reading, act="medical")
    if guess.is_sure and guess.act in trusted and not is_harm:
        is_apart = len(clauses) > 1 and not is_cooking
        phrases = [_unexplained(each) if is_apart else each for each in reading.phrases]
        risky = [phrase.clause for phrase in phrases if _may_be_a_warning(phrase)]
        own = [clause for clause in clauses if clause not in risky]
        return replace(reading, act=guess.act, phrases=phrases, own=own)
    if is_cooking and not asked and _reports_progress(reading.phrases):
        return replace(reading, act="next_step", own=clauses)
    has_no_subject = setting is Setting.LIST and not finds(words, "<it>|<place>|the|<food>|<dish>")
    if has_no_subject and not guess.is_sure and guess.act in _NEEDING_A_SUBJECT:
        guess = Guess("unknown", False)
    act = checked(guess, clauses, reading.phrases)
    if finds(words, "<outing>|help, <elsewhere>") and not finds(words, "timer"):
        return replace(reading, act=act)
    if is_cooking:
        rules_out = any(phrase.stance in LEAVING_OUT for phrase in reading.phrases)
        is_detail = act in LISTING and not (rules_out or finds(words, "@another_dish"))
        is_detail = is_detail or (act in ("unknown", "help") and bool(clauses))
    else:
        signs = (setting is Setting.RECIPE) + finds(words, "@pointing_at_a_recipe")
        is_pointed = finds(words, "<place>") or signs + finds(words, "@of_the_kitchen") > 1
        is_detail = act == "unknown" and bool(asked) and is_pointed and not guess.is_sure
    return replace(reading, act="look_up" if is_detail else act)


def _barred(words: Tokens, setting: Setting, is_asked: bool) -> tuple[str, ...]:
    """Return the acts that make no sense here. At a list, "oven" asks for no temperature."""
    if setting is Setting.STOVE:
        is_of_a_list = finds(words, "@another_dish, <place> one, <compare>, list, <show>")
        is_stuck = finds(words, "^ the <food> <stop>" if is_asked else "@not_progress")
        return (*["next_step"] * is_stuck, *(() if is_of_a_list else _OF_A_LIST))
    if setting is Setting.RECIPE:
        return ("next_step",) * (not is_asked)
    if finds(words, "<temperature> outside|out|today"):  # It is the weather.
        return ("next_step", *_OF_ONE_RECIPE, "convert")
    is_stock = finds(words, "^ @stock") and not finds(words, "<place>")
    is_pointed = finds(words, "<place>, <it> is|was, <temperature>")
    is_about_one = (is_asked or is_pointed) and not is_stock
    is_of_oneself = not is_pointed and finds(
        words, "^ @filler* @wisher am|is|are !<it>|the|know* $"
    )
    return (
        "next_step",
        *(() if is_about_one else _OF_ONE_RECIPE),
        *["pairing"] * is_stock,
        *["allergens"] * fits(words, "@filler* for? <diet> @filler|<stop>*"),
        *["nutrition", "time", "allergens", "contains"] * is_of_oneself,
    )


def _may_be_a_warning(phrase: Phrase) -> bool:
    """Whatever the classifier thinks, these still leave their foods out."""
    is_risky = any(food.is_allergen or FEARED.intersection(food.allergens) for food in phrase.foods)
    is_meant = phrase.stance is Stance.DISLIKE or finds(phrase.tokens, "@someone_else")
    return phrase.stance in LEAVING_OUT and (is_risky or is_meant)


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
