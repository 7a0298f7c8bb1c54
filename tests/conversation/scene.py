"""The setting in which phrasings are tried, shared by the tests and the benchmark."""

from pathlib import Path

from engine.application.session import Session
from engine.conversation import Conversation
from engine.food.words import data_lines
from store.records import Profile

ON_SCREEN = ("Moussaka", "Minestrone", "Hummus", "Pot Roast")


def labelled(name):
    """Pairs of a heading and a sentence under it."""
    pairs = []
    for line in data_lines(Path(__file__).with_name(name)):
        if line.startswith("["):
            heading = line.strip("[]")
        else:
            pairs.append((heading, line))
    return pairs


def seated(app, user):
    """A conversation with someone who has two ratings, and an allergy to undo."""
    conversation = Conversation(Session(app, user, may_add=True))
    conversation.session.rate("Lasagne", 5)
    conversation.session.rate("Chicken Biryani", 4)
    app.people.save_profile(user, Profile())
    conversation.session.change_profile(lambda _: Profile(allergens=("sesame",)))
    ids = [app.cookbook.card(name).id for name in ON_SCREEN]
    conversation.look_at(ids, ids[0])
    return conversation


def stored(app, user):
    """All that is stored about a person, as a set of short statements."""
    people = app.people
    facts = {
        f"{card.name} {'ignored' if card.rating.ignored else f'{card.rating.stars or 0:g}'}"
        for card in people.rated(user)
    }
    for mark in ("saved", "dismissed"):
        facts |= {f"{card.name} {mark}" for card in people.marked(user, mark)}
    profile = people.profile(user)
    for field in ("allergens", "diets", "dislikes"):
        facts |= {f"{field} {value}" for value in getattr(profile, field)}
    return facts


def change(before, after):
    """In the words of the headings of orders.txt."""
    gained, lost = sorted(after - before), sorted(before - after)
    if gained:
        field = gained[0].split()[0]
        return ", ".join([gained[0], *(fact.removeprefix(f"{field} ") for fact in gained[1:])])
    return f"{lost[0].rpartition(' ')[0]} unrated" if lost else "nothing"


def names(reply):
    return [card.name for card in reply.recipes]


def allergens(card):
    return {finding.allergen for finding in card.facts.allergens}
