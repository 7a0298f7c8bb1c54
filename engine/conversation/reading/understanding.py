"""Decides what a sentence asks for."""

from collections import defaultdict
from dataclasses import dataclass

from engine.conversation.reading.classifier import classifier
from engine.conversation.reading.orders import clear_order, with_stars
from engine.conversation.reading.tokens import Tokens, has
from engine.conversation.reply import Intent

_ACTS: dict[Intent, str] = {
    "recommend": "recommend",
    "search": "search pantry",
    "refine": "refine more relax filters",
    "show": "show standing again",
    "ingredients": "ingredients contains",
    "steps": "steps",
    "time": "time",
    "nutrition": "nutrition",
    "allergens": "allergens",
    "rate": "rate cooked unrate save unsave dismiss",
    "why": "why further",
    "why_not": "why_not",
    "compare": "compare",
    "what_if": "what_if",
    "healthier": "healthier",
    "similar": "similar",
    "profile": "portrait ratings shelf liking restrict unrestrict ignore heed",
    "how_it_works": "how",
    "undo": "undo",
    "help": "help repeat",
    "chat": "hello thanks bye identity yes no",
    "unknown": "unknown",
}
INTENTS = {act: intent for intent, acts in _ACTS.items() for act in acts.split()}
# Each of these gives a list, so doubt about which one is no reason to decline.
_LISTING = ("recommend", "search", "refine")
_LEAST_CHANCE = 0.35
_SURE = 0.6
_MAY_FOLLOW_AN_ORDER = frozenset({
    "recommend", "search", "pantry", "similar", "healthier", "allergens", "contains", "why_not",
    "nutrition", "more", "refine",
})  # fmt: skip


@dataclass(frozen=True)
class Reading:
    act: str
    tokens: Tokens
    is_order: bool = False  # only then may it change anything
    then: "Reading | None" = None


def understand(tokens: Tokens) -> Reading:
    tokens = with_stars(tokens)
    if order := clear_order(tokens, _is_request):
        then = Reading(_act(order.request)[0], order.request) if order.request else None
        return Reading(order.act, order.tokens, True, then)
    return Reading(_act(tokens)[0], tokens)


def _is_request(clause: Tokens) -> bool:
    act, chance = _act(clause)
    if act == "refine" and (clause[0].word == "not" or not has(clause, "<thing>", "<minutes>")):
        return False
    return act in _MAY_FOLLOW_AN_ORDER and chance >= _SURE


def _act(tokens: Tokens) -> tuple[str, float]:
    if not any(token.word[:1].isalnum() for token in tokens):
        return "help" if has(tokens, "?") else "unknown", 1.0
    chances = classifier().chances(tokens)
    families: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for act, chance in chances.items():
        families["list" if INTENTS[act] in _LISTING else INTENTS[act]][act] = chance
    best = max(families.values(), key=lambda acts: sum(acts.values()))
    chance = sum(best.values())
    return max(best, key=best.__getitem__) if chance >= _LEAST_CHANCE else "unknown", chance
