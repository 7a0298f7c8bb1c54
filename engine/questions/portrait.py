"""What do you know about me? Each taste names the ratings behind it, so it can be corrected."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from engine.cards import Card
from engine.food.table import foods_by_name
from engine.marks import PLAIN_FOOD, Mark, marks_of
from engine.questions.answer import Answer
from engine.sentences.phrases import counted, listed
from engine.traits import TRIFLE
from store.records import DISLIKED_STARS, LIKED_STARS, Profile

_MOST_TASTES = 8
_NOUNS = ("dish", "noun", "food", "main food")
_MOST_NAMED = 3
_LEAST_RATINGS = 2


class Leaning(Struct, frozen=True):
    subject: str  # such as "Korean dishes", "soups" or "mushrooms"
    liked: bool
    ratings: int  # that point this way
    out_of: int  # all their ratings of such recipes
    recipes: list[str]  # ids
    names: list[str]

    @property
    def text(self) -> str:
        verb = "liked" if self.liked else "gave low ratings to"
        names = listed(self.names, most=_MOST_NAMED)
        share = f"{self.ratings:,} of {self.out_of:,}"
        return f"{self.subject[0].upper()}{self.subject[1:]}: you {verb} {share} ({names})."


def leanings(rated: Sequence[Card]) -> list[Leaning]:
    """Find the traits that several ratings agree on, the likes first."""
    stars = {
        c.key: c.rating.stars for c in rated if c.rating and c.rating.stars and not c.rating.ignored
    }
    groups: defaultdict[str, dict[int, float]] = defaultdict(dict)
    cards = {card.key: card for card in rated if card.key in stars}
    subjects, wider = dict[str, str](), defaultdict[str, set[str]](set)
    for key, card in cards.items():
        for mark in marks_of(card.name, card.facts).marks:
            if _is_a_taste(mark):
                groups[mark.word][key] = max(groups[mark.word].get(key, 0), mark.weight)
                subjects[mark.word] = mark.word + " dishes" * (mark.role not in _NOUNS)
                wider[mark.word] |= mark.wider

    def among(liked: bool) -> list[Leaning]:
        fitting = {
            k for k, s in stars.items() if (s >= LIKED_STARS if liked else s <= DISLIKED_STARS)
        }
        agreeing = {
            trait: keys
            for trait, group in groups.items()
            if len(keys := [key for key in group if key in fitting]) >= _LEAST_RATINGS
            and 3 * len(keys) >= 2 * len(group)
        }
        # "Asian" adds nothing to "Korean" where it names at most one more recipe.
        implied = {
            (word, len(keys) + more)
            for trait, keys in agreeing.items()
            for word in wider[trait]
            for more in range(1 + (len(keys) > _LEAST_RATINGS))
        }
        strengths = {
            trait: sum(groups[trait][key] for key in keys)
            for trait, keys in agreeing.items()
            if (trait, len(keys)) not in implied
        }
        return [
            Leaning(
                subjects[trait],
                liked,
                len(agreeing[trait]),
                len(groups[trait]),
                [cards[key].id for key in agreeing[trait]],
                [cards[key].name for key in agreeing[trait]],
            )
            for trait in sorted(strengths, key=lambda t: (-strengths[t], t))[:_MOST_TASTES]
        ]

    return among(liked=True) + among(liked=False)


def _is_a_taste(mark: Mark) -> bool:
    """Leave out seasonings, pantry foods, and words that fit most dishes."""
    if mark.role != "food":
        return mark.weight > TRIFLE
    food = foods_by_name().get(mark.word)
    return mark.weight >= PLAIN_FOOD and not (food and "seasoning" in food.roles)


def portrait(profile: Profile, rated: Sequence[Card]) -> Answer:
    settings: dict[str, Sequence[str]] = {
        "Allergies": [*profile.allergens, *profile.allergic_to],
        "Diet": profile.diets,
        "Dislikes": [food for food in profile.dislikes if food not in profile.allergic_to],
    }
    lines = [f"{label}: {listed(values)}." for label, values in settings.items() if values]
    lines = lines or ["You have set no allergies, diet or dislikes."]
    if profile.likes:
        lines.append(f"You prefer: {listed(profile.likes)}.")
    if profile.health is not None:
        lines.append(f"Your health weight is {profile.health:g}.")
    lines.append(f"You have rated {counted(len(rated), 'recipe')}.")
    tastes = leanings(rated)
    lines += [taste.text for taste in tastes]
    ignored = [card for card in rated if card.rating and card.rating.ignored]
    if ignored:
        lines.append(f"Not used, as you asked: {listed([card.name for card in ignored])}.")
    details = {"ratings": len(rated), "tastes": tastes, "ignored": [card.id for card in ignored]}
    return Answer("\n".join(lines), details)
