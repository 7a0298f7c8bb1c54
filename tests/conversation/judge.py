"""Judges whole answers by the dishes listed and the words said. The benchmark uses it too.

A batch has a conversation to a paragraph, and a turn to a line: `text => check; check`.

    no X       nothing that can now be listed has, or may have, this allergen, food or kind of dish
    keeps X    something that can now be listed has it
    has X      the first dish has this food, or is of this kind
    diet D     every listed dish fits the diet
    max M N    every listed dish has at most N minutes, or of a field of its nutrition
    count N    N dishes are listed
    says A|B   the reply has one of these, in any case
    never A|B  the reply has none of these, and does not decline
    answers    it does not decline
    list, declines, changes

A turn is wrong if it changes data without `changes`. Turns that still go wrong are comments.
"""

from functools import lru_cache
from itertools import compress
from pathlib import Path

from engine.application.session import Session
from engine.conversation import Conversation
from engine.conversation.answers.tastes import has_term
from engine.matching.request import Request
from store.records import ALLERGENS, Profile

BATCHES = Path(__file__).with_name("batches")
HOUSEHOLD = {
    "Priya": Profile(diets=("vegetarian",)),
    "Leo": Profile(allergens=("peanuts", "sesame")),
}


def conversations(name):
    text = (BATCHES / f"{name}.txt").read_text(encoding="utf-8")
    for paragraph in text.split("\n\n"):
        lines = [line for line in paragraph.splitlines() if line and not line.startswith("#")]
        turns = [line.split(" => ") for line in lines]
        if turns:
            yield [(said, checks.split("; ")) for said, checks in turns]


def judged(app, name):
    """Yield each turn's text, its reply, and the checks that it failed."""
    for person, profile in HOUSEHOLD.items():
        app.people.add(person)
        app.people.save_profile(person, profile)
    for turns in conversations(name):
        talk = Conversation(session := Session(app))
        for text, checks in turns:
            reply = talk.ask(text)
            failed = [check for check in checks if not _holds(session, reply, check)]
            yield (
                text,
                reply,
                failed + ["unasked change"] * (reply.changed and "changes" not in checks),
            )
        session.earlier_request = None
        while session.undo().changed:
            pass


def has(app, card, name, *, by_title=True):
    if name in ALLERGENS:
        return any(finding.allergen == name for finding in card.facts.allergens)
    vocabulary = app.finder.vocabulary
    terms = _terms(app, name)
    is_named = name in card.name.lower() and (by_title or not terms)
    return is_named or any(has_term(vocabulary, card, term) for term in terms)


@lru_cache(1)
def _catalog(app):
    keys = app.models.load(app.models.current()).recipe_keys.tolist()
    return app.directory.cards(keys, app.directory.person("me"))


@lru_cache(1)
def _terms(app, name):
    return app.finder.vocabulary.find(name)


def _holds(session, reply, check):
    kind, _, rest = check.partition(" ")
    app, cards = session.app, reply.recipes
    if kind in ("no", "keeps"):
        person = app.directory.person(session.eaters)
        allowed = app.finder.assess(Request(session.request.limits), person).allowed
        listable = [*cards, *compress(_catalog(app), allowed)]
        return any(has(app, card, rest, by_title=False) for card in listable) == (kind == "keeps")
    if kind == "has":
        return bool(cards) and any(has(app, cards[0], name) for name in rest.split("|"))
    if kind == "diet":
        return bool(cards) and not any(
            c.diet == rest for x in cards for c in x.facts.diet_conflicts
        )
    if kind == "max":
        field, most = rest.split()
        figures = [getattr(c if field == "minutes" else c.facts.nutrition, field) for c in cards]
        return bool(cards) and all(figure <= float(most) for figure in figures)
    said = any(words in reply.text.lower() for words in rest.lower().split("|"))
    return {
        "count": lambda: len(cards) == int(rest),
        "says": lambda: said,
        "never": lambda: not said and reply.intent != "unknown",
        "answers": lambda: reply.intent != "unknown",
        "list": lambda: bool(cards),
        "declines": lambda: reply.intent == "unknown" and not cards,
        "changes": lambda: reply.changed,
    }[kind]()
