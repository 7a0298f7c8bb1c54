"""These sentences say what a recipe means for each person at a table."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from engine.explainers.evidence import Cited
from engine.groups.evidence import Stance
from engine.sentences.phrases import listed, ordinal, stars, you_or_name
from store.records import ME, Profile

_MOST_NAMED = 2
_PRONOUNS = r"\b(?P<before>(?:for|to|with|like|than|of|compare) )?(?P<pronoun>you|yours?)\b"
_THIRD_PERSON = {"you": "they", "your": "their", "yours": "theirs"}


@dataclass(frozen=True)
class TableWording:
    """`name_of` gives a recipe's name by its key, and `link_to` what it shares with this one."""

    name_of: Callable[[int], str]
    link_to: Callable[[int], str | None]

    def headline(self, stances: Sequence[Stance]) -> str:
        """Say in a few words whom a recipe is for, for a list."""
        parts, has_room = [], sum(bool(each.lift or each.likes) for each in stances) == 1
        for each in stances:
            who = you_or_name(each.person)
            if each.would_hate:
                parts.append(f"{who} may dislike it")
            elif each.lift:
                verb = "liked" if each.lift.stars else "cooked"
                link = self.link_to(each.lift.recipe) if has_room else None
                name = self.name_of(each.lift.recipe)
                parts.append(f"{who} {verb} {name}: {link}" if link else f"{who} {verb} {name}")
            elif each.likes:
                parts.append(f"{who} asked for {listed(each.likes)}")
        return _sentence("; ".join(parts) or "something different for everyone").removesuffix(".")

    def stance(self, stance: Stance) -> str:
        who, whose = you_or_name(stance.person), possessive(stance.person)
        if stance.own:
            given = stance.own.stars
            return _sentence(
                f"{who} gave it {stars(given)}" if given else f"{who} cooked it before"
            )
        clauses = []
        if stance.lift:
            link = self.link_to(stance.lift.recipe)
            clauses.append(f"{who} {self._gave(stance.lift)}" + (f": {link}" if link else ""))
        if stance.likes:
            likes = f"{whose} stated {'like' if len(stance.likes) == 1 else 'likes'}"
            clauses.append(f"it meets {likes} ({listed(stance.likes)})")
        said = ", and ".join(clauses)
        if stance.push:
            against = f"{who} {self._gave(stance.push)}, which counts against it"
            said = f"{said}, though {against}" if said else against
        if said:
            return _sentence(said)
        if stance.has_ratings:
            return _sentence(f"nothing in {whose} ratings speaks much for or against it")
        return unrated([stance.person])

    def fall(self, removed: Mapping[str, Sequence[Cited]], rank: int, size: int) -> str:
        ratings = [
            f"{possessive(person)} rating{'s' * (len(cited) > 1)} of "
            + listed([self.name_of(each.recipe) for each in cited])
            for person, cited in removed.items()
        ]
        return (
            f"Without {listed(ratings)}, it would fall to {ordinal(rank)}, out of the top {size}."
        )

    def _gave(self, cited: Cited) -> str:
        name = self.name_of(cited.recipe)
        return f"gave {name} {stars(cited.stars)}" if cited.stars else f"cooked {name}"


def possessive(person: str) -> str:
    return "your" if person == ME else f"{person}'s"


def unrated(people: Sequence[str]) -> str:
    verb = "has" if len(people) == 1 and people[0] != ME else "have"
    return _sentence(f"{listed([*map(you_or_name, people)])} {verb} no ratings to go by")


def limits_kept(person: str, profile: Profile, names: Sequence[str]) -> str:
    """Say that a recipe keeps to one person's limits, and name any that those left out above it."""
    allergies = [*profile.allergens, *profile.allergic_to]
    dislikes = [food for food in profile.dislikes if food not in allergies]
    limits = listed([*profile.diets, *(f"no {food}" for food in (*allergies, *dislikes))])
    left_out = f", which left out {listed(names, most=_MOST_NAMED)}" * bool(names)
    return limits and f"It keeps to {possessive(person)} limits ({limits}){left_out}."


def lost_out(people: Sequence[str]) -> str:
    if not people:
        return ""
    names = listed([*map(you_or_name, people)])
    verb = "counts" if len(people) == 1 and people[0] != ME else "count"
    return _sentence(f"{names} {verb} for more, because recent meals suited the others better")


def about(person: str, text: str, names: Collection[str]) -> str:
    """Turn sentences to a person into sentences about them. Recipes' `names` stay as they are."""
    if person == ME:
        return f"For you: {text}"

    def turned(match: re.Match[str]) -> str:
        if not (pronoun := match["pronoun"]):
            return match[0]
        is_object = match["before"] and pronoun == "you"
        word = "them" if is_object else _THIRD_PERSON[pronoun.lower()]
        return (match["before"] or "") + (word.capitalize() if pronoun.istitle() else word)

    kept = [f"(?-i:{re.escape(name)})" for name in sorted(names, key=len, reverse=True) if name]
    return f"For {person}: {re.sub('|'.join([*kept, _PRONOUNS]), turned, text, flags=re.I)}"


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
