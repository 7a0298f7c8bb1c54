"""Reads what a sentence asks of the plan or the list: the classifier's act, and its slots.

The classifier only proposes. Whether a change was clearly asked for is settled by rule.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.conversation.planning import examples
from engine.conversation.planning.classifier import NO_VIEW, classifier
from engine.conversation.planning.marking import THINGS, Word
from engine.conversation.planning.slots import is_framed, own_words

# An act is proposed only if the sentence has at least so many days, or something to act on.
_DAYS_NEEDED = {
    "day": 1, "move": 1, "unkeep": 1, "keep_only": 1, "clear": 1, "set": 1, "double": 1,
}  # fmt: skip
_NEED_A_THING = frozenset({
    "why_not", "which", "drop", "more", "fewer", "none", "remove", "tick", "untick", "look",
    "stock", "use_up", "run_out",
})  # fmt: skip
_WORDS_NEEDED = {
    "new": r"plan|menu|week|fortnight|days?\b|nights|dinners|meals|suppers|schedule|rota",
    "add": r"^(?!.*\b(?:something|ideas?|to cook|what else)\b)",
    "redraw": r"^(?!what(?:'?s| is| are| am) (?:on|for|we|i)\b)",
    "day": r"^(?!how (?:long|much|do))",
    "keep_only": r"\b(?:except|but|apart|only|just|rest|others?|else)\b",
    "clear_all": r"\b(?:plan|menu|week|schedule|all|everything|lot|thing|dinners|meals)\b",
    "tick_all": r"\b(?:all|everything|lot|rest|shop|shopping)\b",
    "drop": r"\b(?:wish|rule|forget|mind|thing|limit|requirement|any ?more|longer|after all)\b",
}
_CHANGE_NOTHING = frozenset({
    "show", "remaining", "day", "why", "why_not", "which", "suits", "chart", "wishes", "saved",
    "calendar", "shift", "list", "left", "look", "export", "cost", "pantry", "leave",
})  # fmt: skip
_LEAST_SCORE, _LEAST_TO_ASK = -0.65, -0.45
_SURE_SCORE, _SURE_LEAD, _BENEFIT_OF_THE_DOUBT = -0.25, 0.2, 0.55
_NAMES_A_TOPIC = re.compile(
    r"\b(?:shopping|grocer\w+|to buy|meal ?plan|the plan|(?:this|next) week)\b"
)

_QUESTION = re.compile(
    r"(?:^|[,.] )(?:(?:what|how)(?! about)|why|when|which|is|are|was|did|does|should"
    r"|(?:do|have|will|would) (?:i|we|they|it))\b"
)
_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|might|thinking|wonder\w*|not sure (?:if|whether)|suppose)\b"
)
_FORBIDDING = re.compile(
    r"\b(?:do ?n[o']?t|not|never|stop)(?: (?:want|need|you|me|to|ever))* (?:add|put|remove|delete"
    r"|take|tick|cross|clear|wipe|cancel|move|swap|change|replace|redo|plan|make)\b"
)
_A_STORE = re.compile(r"pantry|cupboard|larder|staple|stock|list|at home|the house|on hand|\bin$")
_A_PAST_MEAL = re.compile(r"(?:i|we) (?:had|made|cooked|ate|tried) [^,]*$")
_SAID_BY_FORBIDDING = ("keep", "stock", "wish")
_JOINTS = frozenset({"and", "then", "but", ",", ".", ";", "!"})
_MOST_JOINTS, _MOST_WORDS = 6, 12
_OF_AN_ITEM = re.compile(r"\b(?:add|tick|cross|remove|off)\b")
_PLAIN_VERBS = {"add": "add", "remove": "remove", "delete": "remove"}
_ANOTHER_PLACE = re.compile(r"\b(?:to|from|on|in|into|off|for|as|filters?|ratings?|limits?)\b")
_TO_THE_LIST = re.compile(r" (?:to|on) (?:the|my|our) list\W*$")
_THE_LIST_ALONE = re.compile(r"(?:(?:show|give|read|see|view)(?: me)? )?(?:the|my|our) list\W*")
_OUR_WORDS = re.compile(r"plan|menu|\bweek\b|dinners|meals|nights|list|shop|grocer|pantry")


@dataclass(frozen=True)
class Order:
    act: str
    text: str
    words: Sequence[Word]
    is_clear: bool  # Otherwise a change must be confirmed first.

    @property
    def topic(self) -> str:
        return examples.topic_of(self.act)

    @property
    def changes(self) -> bool:
        return self.act not in _CHANGE_NOTHING

    @property
    def frame(self) -> frozenset[str]:
        return examples.frame(self.topic, self.act)

    @property
    def is_question(self) -> bool:
        return bool(_QUESTION.search(self.text))


def orders_in(text: str, view: str, mark: Callable[[str], list[Word]]) -> list[Order]:
    """A sentence may give several: "take wine off the list and add beer"."""
    words = mark(text)
    if _is_other_talk(text, words, view):
        return []
    whole = _order(text, words, view)
    is_a_swap = whole and whole.act == "move" and sum(x.mark == "day" for x in words) == 2
    if whole and (is_a_swap or whole.act in ("new", "keep_only", "again")):
        return [whole]
    for at in [at for at, word in enumerate(words[:-1]) if word.text in _JOINTS][:_MOST_JOINTS]:
        verb = next((x for x in words[at + 1 :] if x.plain not in examples.padding()), None)
        if not at or not verb or verb.mark in (*THINGS, "count"):
            continue
        first = _order(text[: words[at].start], words[:at], view)
        if not (first and first.is_clear and first.changes):
            continue
        rest = orders_in(text[words[at].end :].strip(), first.topic, mark)
        if first.act == "clear" and rest and not any(x.mark == "day" for x in rest[0].words):
            return [first]  # What follows is the reason: "we're getting a curry in".
        if rest and all(map(_stands_alone, rest)) and _differ(first, rest[0]):
            return [first, *rest]
    return [whole] if whole else []


def _stands_alone(order: Order) -> bool:
    """The "take it off" of "I don't need milk, so take it off" is no second order."""
    has_object = any(word.mark == "day" for word in order.words) or own_words(
        order.words, order.frame
    )
    return (
        order.is_clear
        and order.act != "day"
        and bool(has_object or order.act in ("again", "list", "show"))
    )


def _differ(first: Order, second: Order) -> bool:
    is_a_second_day = first.topic == "plan" and second.words[0].mark != "day"
    return first.act != second.act or (is_a_second_day and first.act != "wish")


def _order(text: str, words: Sequence[Word], view: str) -> Order | None:
    scores = classifier(view).scores(words)
    if view == "shopping" and (plain := _plain_act(text, words)):
        scores[plain] = max(scores.values()) + 1
    own_score = scores[examples.OTHER]
    # The classifier saw far more of other talk than is likely here.
    is_likely = view != NO_VIEW or _NAMES_A_TOPIC.search(text) or _names_a_weekday(words)
    scores[examples.OTHER] -= _BENEFIT_OF_THE_DOUBT * bool(is_likely)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    possible = (
        act for act in ranked if act == examples.OTHER or _has_slots(act, text, words, view)
    )
    act, runner_up = next(possible), next(possible)
    score = scores[act]
    if act == examples.OTHER or score < _LEAST_SCORE:
        return None
    if act in _CHANGE_NOTHING:
        return Order(act, text, words, is_clear=True)
    if score < _LEAST_TO_ASK or (_FORBIDDING.search(text) and act not in _SAID_BY_FORBIDDING):
        return None
    is_sure = (
        score >= max(_SURE_SCORE, own_score - _SURE_LEAD)
        and score - scores[runner_up] >= _SURE_LEAD
    )
    # "Is milk on the list? If not, add it" and "what shall we eat this week?" are orders.
    may_ask = act == "new" or (act == "add" and " if " in text)
    is_open = _HEDGE.search(text) or (_QUESTION.search(text) and not may_ask)
    return Order(act, text.strip(), words, is_sure and not is_open)


def _plain_act(text: str, words: Sequence[Word]) -> str | None:
    """With the list in view, "add" and "delete" are about it, unless they name another place."""
    if _THE_LIST_ALONE.fullmatch(text):
        return "list"
    verb = next((x.plain for x in words if x.plain not in examples.padding()), "")
    text = _TO_THE_LIST.sub("", text)
    is_elsewhere = _ANOTHER_PLACE.search(text) or any(word.mark == "day" for word in words)
    return None if is_elsewhere else _PLAIN_VERBS.get(verb)


def _is_other_talk(text: str, words: Sequence[Word], view: str) -> bool:
    """A long sentence has some word of every act, so it must show in another way what it is for."""
    if sum(word.text[0].isalnum() for word in words) <= _MOST_WORDS or _OUR_WORDS.search(text):
        return False
    is_of_a_day = view == "plan" and any(word.mark == "day" for word in words)
    return not (is_of_a_day or (view == "shopping" and _OF_AN_ITEM.search(text)))


def _names_a_weekday(words: Sequence[Word]) -> bool:
    return any(word.days.weekdays for word in words)


def _has_slots(act: str, text: str, words: Sequence[Word], view: str) -> bool:
    if act in ("wish", "set", "day") and _A_PAST_MEAL.match(text):
        return False
    if act == "stock" and view != "shopping" and not _A_STORE.search(text):
        return False  # "We always have salmon" may be a complaint.
    if act in _WORDS_NEEDED and not re.search(_WORDS_NEEDED[act], text):
        return False
    if sum(word.mark == "day" for word in words) < _DAYS_NEEDED.get(act, 0):
        return False
    frame = examples.frame(examples.topic_of(act), act)
    # With their topic in view, "got the onions" and "pho on Friday" need no telling word.
    is_terse = (view, act) in (("shopping", "tick"), ("shopping", "add"), ("plan", "set"))
    if not (is_terse or act == "wish" or act in _CHANGE_NOTHING or is_framed(words, frame)):
        return False
    return act not in _NEED_A_THING or bool(own_words(words, frame))
