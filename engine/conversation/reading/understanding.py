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
    "allergens": "allergens has_allergen",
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
# An act is ruled out by the lack of any word that could be its subject.
_NEEDS = {
    "nutrition": """<nutrient> <nutrition> <healthy> <unhealthy> <calories> health diet diabetic
        weight""",
    "restrict": """<allergic> <allergy> <allergens> <hate> <blame> <diet> <free> <profile> diet not
        no never always permanently ill sick hives kill react rash swell upsets worst vile
        restrictions""",
    "pantry": "<thing> <other> have fridge",
}
_LEAST_CHANCE = 0.3
_SURE = 0.5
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
    act = _act(tokens)[0]
    return Reading("unrestrict" if act == "restrict" and _denies(tokens) else act, tokens)


def _denies(tokens: Tokens) -> bool:
    """ "Not vegan" and "don't hate olives", unlike "can't eat eggs"."""
    return any(
        token.word in ("not", "no", "never")
        and has(tokens[n + 1 : n + 5], "<allergic>", "<allergy>", "<diet>", "<hate>")
        for n, token in enumerate(tokens)
    )


def _is_request(clause: Tokens, order: str) -> bool:
    act, chance = _act(clause)
    if order == "rate" and act in ("refine", "search", "pantry"):  # "3 stars, too much garlic"
        return False
    if act == "refine" and (clause[0].word == "not" or not has(clause, "<thing>", "<minutes>")):
        return False
    return act in _MAY_FOLLOW_AN_ORDER and chance >= _SURE


def _act(tokens: Tokens) -> tuple[str, float]:
    if not any(token.word[:1].isalnum() for token in tokens):
        return "help" if has(tokens, "?") else "unknown", 1.0
    chances = classifier().chances(tokens)
    lacking = [act for act, needs in _NEEDS.items() if not has(tokens, *needs.split())]
    chances = {act: chance for act, chance in chances.items() if act not in lacking}
    families: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for act, chance in chances.items():
        families["list" if INTENTS[act] in _LISTING else INTENTS[act]][act] = chance
    best = max(families.values(), key=lambda acts: sum(acts.values()))
    chance = sum(best.values())
    return max(best, key=best.__getitem__) if chance >= _LEAST_CHANCE else "unknown", chance
