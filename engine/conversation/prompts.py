"""This module finds what a person might ask next."""

from engine.application.session import Session
from engine.conversation.memory import Memory
from store.text import fold

_SHOWN = 4
_ABOUT_A_RECIPE = {
    "why": "Why this one?",
    "healthier": "Anything healthier like it?",
    "ingredients": "What are the ingredients?",
    "similar": "Anything similar?",
    "allergens": "Any allergens?",
    "steps": "How do I make it?",
    "nutrition": "How much salt is in it?",
    "time": "How long does it take?",
}
_OPENINGS = ("What should I cook?", "Something quick with chicken", "What do you know about me?")
_COMPLETED = (
    *_OPENINGS, *_ABOUT_A_RECIPE.values(), "Why the second one?", "Why not the ", "Tell me more",
    "Compare 1 and 2", "What if I gave it 2 stars?", "How does this work?", "Clear filters",
    "Show my ratings", "Show my saved recipes", "Save that", "Not this one", "Undo", "Help",
    "I have eggs, spinach and feta", "I'm allergic to ", "Under 30 minutes", "Find ",
)  # fmt: skip
_BEFORE_A_RECIPE = (
    "why not", "why", "show", "show me", "find", "give", "rate", "save", "compare", "make", "in",
    "like", "about", "gave", "than", "for", "does", "is", "made",
)  # fmt: skip
_BEFORE_A_FOOD = ("with", "no", "without", "have", "to", "hate", "and")


def suggestions(session: Session, memory: Memory) -> list[str]:
    """Never a change, which one careless key could then make."""
    last = memory.last_reply.intent if memory.last_reply else None
    found = ["Tell me more"] * (last == "why")
    found += ["Next step"] * memory.is_cooking
    if memory.last_reply and memory.last_reply.changed:
        found += _OPENINGS[::2]
    if memory.focus:
        found += [text for intent, text in _ABOUT_A_RECIPE.items() if intent != last][:3]
    elif len(memory.listed) > 1:
        found += ["Why the first one?", "Compare 1 and 2", "Which is the healthiest?"]
    found += ["Clear filters"] * bool(session.request)
    return list(dict.fromkeys([*found, *_OPENINGS, "How does this work?"]))[:_SHOWN]


def complete(session: Session, memory: Memory, prefix: str) -> str | None:
    """Give the whole text, starting with the prefix as it was typed."""
    app, user, lower = session.app, session.user, prefix.lower()
    if not fold(prefix):
        return None
    for text in (*suggestions(session, memory), *_COMPLETED):
        if text.lower().startswith(lower) and len(text) > len(prefix):
            return prefix + text[len(prefix) :]
    words = lower.split(" ")
    for start in range(max(1, len(words) - 5), len(words)):
        begun = " ".join(words[start:])
        lead = [word for word in words[:start] if word != "the"][-2:]
        if len(begun) < 2 or not lead:
            continue
        names = []
        if lead[-1] in _BEFORE_A_RECIPE or " ".join(lead) in _BEFORE_A_RECIPE:
            names += [card.name for card in app.cookbook.search(begun, user, limit=20)]
        if lead[-1] in _BEFORE_A_FOOD or lead[-1].endswith(","):
            names += sorted(
                (n for n in app.foods.knowledge.names() if n.startswith(begun)), key=len
            )
        for name in names:
            if name.lower().startswith(begun):
                return prefix + name[len(begun) :].lower() if len(name) > len(begun) else None
    return None
