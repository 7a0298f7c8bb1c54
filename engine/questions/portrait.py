"""What do you know about me? Each taste names the ratings behind it, so it can be corrected."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from engine.cards import Card
from engine.questions.answer import Answer
from engine.sentences.phrases import counted, listed
from store.records import DISLIKED_STARS, LIKED_STARS, Profile

_MOST_TASTES = 5
_MOST_NAMED = 3
_LEAST_RATINGS = 2


class Leaning(Struct, frozen=True):
    subject: str  # a food or a course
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
        return f"{self.subject.capitalize()}: you {verb} {share} ({names})."


def leanings(rated: Sequence[Card]) -> list[Leaning]:
    """Courses, and then foods, that several ratings agree on."""
    stars = {
        c.key: c.rating.stars for c in rated if c.rating and c.rating.stars and not c.rating.ignored
    }
    cards = [card for card in rated if card.key in stars]

    def among(subjects_of: Callable[[Card], Iterable[str]], liked: bool) -> list[Leaning]:
        groups: defaultdict[str, list[Card]] = defaultdict(list)
        for card in cards:
            for subject in subjects_of(card):
                groups[subject].append(card)
        found = []
        for subject, group in groups.items():
            agreeing = [
                card
                for card in group
                if (stars[card.key] >= LIKED_STARS if liked else stars[card.key] <= DISLIKED_STARS)
            ]
            if len(agreeing) >= _LEAST_RATINGS and 3 * len(agreeing) >= 2 * len(group):
                ids, names = [card.id for card in agreeing], [card.name for card in agreeing]
                found.append(Leaning(subject, liked, len(agreeing), len(group), ids, names))
        return sorted(found, key=lambda each: (-each.ratings, each.subject))[:_MOST_TASTES]

    def course(card: Card) -> list[str]:
        return [f"{card.facts.course}s"] if card.facts.course else []

    def foods(card: Card) -> list[str]:
        return [food for food in card.facts.foods if food not in card.facts.staples]

    return [
        each for liked in (True, False) for kind in (course, foods) for each in among(kind, liked)
    ]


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
