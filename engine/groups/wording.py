"""These sentences say what a recipe means for each person at a table."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.explainers.evidence import Cited
from engine.groups.evidence import MemberEvidence
from engine.sentences.links import Link
from engine.sentences.phrases import listed, ordinal, sentence, short_name, stars, you_or_name
from store.records import ME, Person

_WELL_RATED = 3.5
_UNLINKED = ", which counts in its favour although the two have little in common"
_NOTHING_AGAINST = "Nobody's ratings speak against it."
_PRONOUNS = r"\b(?P<before>(?:for|to|with|like|than|of|compare) )?(?P<pronoun>you|yours?)\b"
_THIRD_PERSON = {"you": "they", "your": "their", "yours": "theirs"}


@dataclass(frozen=True)
class TableWording:
    """`name_of` gives a recipe's name by its key, and `link_to` what it shares with this one."""

    name_of: Callable[[int], str]
    link_to: Callable[[int], Link | None]

    def headline(self, stances: Sequence[MemberEvidence], card: Card) -> str:
        """Say in a few words whom a recipe is for, for a list."""
        whom: dict[str, list[str]] = {}
        links = []
        for each in stances:
            lift, link = self._lift(each)
            if each.would_hate:
                what = "may dislike it"
            elif lift:
                what = f"{'liked' if lift.stars else 'cooked'} {self.name_of(lift.recipe)}"
            else:
                what = f"asked for {listed(each.likes)}" * bool(each.likes)
            if what:
                whom.setdefault(what, []).append(you_or_name(each.person))
                links.append(None if each.would_hate else link)
        said = "; ".join(f"{listed(people)} {what}" for what, people in whom.items())
        if len(whom) == 1 and links[0]:
            said += f": {links[0]}"
        return (sentence(said) or by_the_crowd(card) or _NOTHING_AGAINST).removesuffix(".")

    def meanings(self, stances: Sequence[MemberEvidence]) -> list[str]:
        """Say what it means to those with evidence. People with the same share a sentence."""
        whom: dict[str, list[str]] = {}
        telling = [each for each in stances if self._is_telling(each)]
        # Beside a plain reason, the name of an unrelated dish would only puzzle.
        vague = [s for s in stances if telling and s not in telling and s.lifts and not s.push]
        for each in sorted(stances, key=lambda stance: stance not in telling):
            what = self._in_common(each, telling) or self._meaning(each)
            if what and each not in vague:
                whom.setdefault(what, []).append(you_or_name(each.person))
        said = [f"{listed(people)} {what}" for what, people in whom.items()]
        if whose := listed([possessive(each.person) for each in vague if self._meaning(each)]):
            said.append(f"{whose} ratings count in its favour too")
        return [*map(sentence, said)]

    def _in_common(self, stance: MemberEvidence, stances: Sequence[MemberEvidence]) -> str:
        """Name once a dish that several people liked, with different stars."""
        lifts = {s.person: self._lift(s) for s in stances if not (s.own or s.likes or s.push)}
        lift, link = lifts.get(stance.person, (None, None))
        if not lift:
            return ""
        given = [own.stars for own, _ in lifts.values() if own and own.recipe == lift.recipe]
        if None in given or len(set(given)) < 2:
            return ""
        return f"gave {self.name_of(lift.recipe)} {listed([f'{n:g}' for n in given])} stars: {link}"

    def silence(self, stances: Sequence[MemberEvidence]) -> str:
        """Name those whose ratings say nothing of it, and those who have none."""
        silent = [each for each in stances if not self._meaning(each)]
        whose = listed([possessive(each.person) for each in silent if each.has_ratings])
        clauses = [f"{whose} ratings say little about it"] * bool(whose)
        if new := [each.person for each in silent if not each.has_ratings]:
            verb = "has" if len(new) == 1 and new[0] != ME else "have"
            clauses.append(f"{listed([*map(you_or_name, new)])} {verb} rated nothing yet")
        return sentence(", and ".join(clauses))

    def fall(self, removed: Mapping[str, Sequence[Cited]], rank: int, size: int) -> str:
        ratings = [
            f"{possessive(person)} rating{'s' * (len(cited) > 1)} of "
            + listed([self.name_of(each.recipe) for each in cited])
            for person, cited in removed.items()
        ]
        return (
            f"Without {listed(ratings)}, it would fall to {ordinal(rank)}, out of the top {size}."
        )

    def _lift(self, stance: MemberEvidence) -> tuple[Cited | None, str | None]:
        """Of the ratings that lift it most, the first with a clear link tells a cook the most."""
        linked = [(cited, link) for cited in stance.lifts if (link := self.link_to(cited.recipe))]
        if not linked:
            return (stance.lifts[0] if stance.is_clear else None), None
        cited, link = min(linked, key=lambda pair: pair[1].is_faint)
        return cited, link.text

    def _is_like(self, cited: Cited) -> bool:
        link = self.link_to(cited.recipe)
        return link is not None and link.is_close

    def _is_telling(self, stance: MemberEvidence) -> bool:
        links = (self.link_to(cited.recipe) for cited in stance.lifts)
        return bool(stance.own or stance.likes or any(each and not each.is_faint for each in links))

    def _meaning(self, stance: MemberEvidence) -> str:
        """It follows the person's name."""
        if stance.own:
            return f"gave it {stars(stance.own.stars)}" if stance.own.stars else "cooked it before"
        (lift, link), push = self._lift(stance), stance.push
        if push and not (stance.would_hate or self._is_like(push)):
            push = None
        clauses = [f"asked for {listed(stance.likes)}"] * bool(stance.likes)
        if lift:
            clauses.append(self._gave(lift) + (f": {link}" if link else _UNLINKED))
        if push and clauses:
            low = f"{stars(push.stars)} for {self.name_of(push.recipe)}"
            return (
                f"{', and '.join(clauses)}, but it is held back by "
                f"{'your' if stance.person == ME else 'their'} {low}"
            )
        return f"{self._gave(push)}, which counts against it" if push else ", and ".join(clauses)

    def _gave(self, cited: Cited) -> str:
        name = self.name_of(cited.recipe)
        return f"gave {name} {stars(cited.stars)}" if cited.stars else f"cooked {name}"


def possessive(person: str) -> str:
    return "your" if person == ME else f"{person}'s"


def by_the_crowd(card: Card) -> str:
    """Give what there is to go by when nobody's own ratings speak for a dish."""
    said = []
    if card.crowd_mean and card.crowd_mean >= _WELL_RATED:
        raters = "simulated raters" if card.crowd_simulated else "other raters"
        said.append(f"{raters} give it {card.crowd_mean:.1f} stars")
    if card.facts.scores.is_healthy:
        said.append(f"it is a healthy choice, of grade {card.facts.scores.grade}")
    return sentence(", and ".join(said))


def limits_of(eaters: Sequence[Person], left_out: Mapping[str, Sequence[str]] = {}) -> str:
    """List people with their limits, and with any recipes that those left out of a list."""
    held = []
    for person in eaters:
        own = person.profile
        foods = dict.fromkeys((*own.allergens, *own.allergic_to, *own.dislikes))
        if limits := ", ".join([*own.diets, *[f"no {listed([*foods], 'or')}"] * bool(foods)]):
            if names := left_out.get(person.id):
                names = [*map(short_name, names)]
                limits += f", which left out {listed(names, most=1 if names[2:] else None)}"
            held.append(f"{you_or_name(person.id)} ({limits})")
    return listed(held)


def limits_held(eaters: Sequence[Person], left_out: Mapping[str, Sequence[str]] = {}) -> str:
    return (limits := limits_of(eaters, left_out)) and f"It suits {limits}."


def lost_out(people: Sequence[str]) -> str:
    if not people:
        return ""
    names = listed([*map(you_or_name, people)])
    verb = "counts" if len(people) == 1 and people[0] != ME else "count"
    return sentence(f"{names} {verb} for more, because recent meals suited the others better")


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

    # Few names have a pronoun, and each other set of them is another pattern to compile.
    at_risk = (name for name in names if re.search(_PRONOUNS, name, re.I))
    kept = [f"(?-i:{re.escape(name)})" for name in sorted(at_risk, key=len, reverse=True)]
    return f"For {person}: {re.sub('|'.join([*kept, _PRONOUNS]), turned, text, flags=re.I)}"
