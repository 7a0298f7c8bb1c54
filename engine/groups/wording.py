"""These sentences say what a recipe means for each person at a table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.explainers.evidence import Cited
from engine.groups.evidence import MemberEvidence
from engine.sentences.links import Link
from engine.sentences.phrases import counted, joined, listed, ordinal, sentence, stars, you_or_name
from store.records import ME, Person

_WELL_RATED = 3.5
_ORDINARY_LINK = 0.6  # One link serves several people from this share of the best one's strength.
_PLAIN_LINK, _MOST_LINKS = 2.5, 2
_UNLINKED = ", which counts in its favour, though it is a different sort of dish"
_UNOPPOSED = "nothing in {} ratings speaks against it"
_NOTHING_AGAINST = "Nobody's ratings speak against it."


@dataclass(frozen=True)
class TableWording:
    """`name_of` gives a recipe's name by its key, and `link_to` what some share with this one."""

    name_of: Callable[[int], str]
    link_to: Callable[..., Link | None]
    cooked: str

    def headline(self, stances: Sequence[MemberEvidence], card: Card) -> str:
        """Say in a few words whom a recipe is for, for a list."""
        whom: dict[str, list[str]] = {}
        links = []
        for each in stances:
            lift, link = self._lift(each)
            if each.would_hate:
                what = "may dislike it"
            elif lift:
                what = f"{'liked' if lift.stars else self.cooked} {self.name_of(lift.recipe)}"
            else:
                what = f"asked for {listed(each.likes)}" * bool(each.likes)
            if what:
                whom.setdefault(what, []).append(you_or_name(each.person))
                links.append(link.text if link and not each.would_hate else None)
        said = "; ".join(f"{listed(people)} {what}" for what, people in whom.items())
        if len(whom) == 1 and links[0]:
            said += f": {links[0]}"
        return (sentence(said) or by_the_crowd(card) or _NOTHING_AGAINST).removesuffix(".")

    def meanings(self, stances: Sequence[MemberEvidence]) -> list[str]:
        """Say what it means to those with evidence. People with one link share a sentence."""
        likers, others = self._likers(stances), []
        if len(said := self._together(likers)) > _MOST_LINKS:
            likers = sorted(likers, key=lambda each: -_strength(self._lift(each)[1]))[:_MOST_LINKS]
            said = self._together(likers)
        for each in stances:
            is_told = each in likers
            if what := self._besides(each, is_told):
                said.append(f"{you_or_name(each.person)} {what}")
            elif not is_told and self._lift(each)[0]:
                others.append(possessive(each.person))
        if others:
            said.append(f"{listed(others)} ratings count in its favour too")
        return [*map(sentence, said)]

    def _likers(self, stances: Sequence[MemberEvidence]) -> list[MemberEvidence]:
        """Beside a plain reason, the name of an unrelated dish would only puzzle."""
        lifted = [(s, found[1]) for s in stances if not s.own and (found := self._lift(s))[0]]
        clear = [stance for stance, link in lifted if link and not link.is_faint]
        close = [s for s, link in lifted if link and not link.is_faint and _is_plain(link)]
        if close:
            return close
        if clear or not lifted or any(each.own or each.likes for each in stances):
            return clear
        return [max(lifted, key=lambda pair: _strength(pair[1]))[0]]

    def _together(self, likers: Sequence[MemberEvidence]) -> list[str]:
        """Name each one's liked dish once, and its link."""
        whom: dict[int, dict[str, Cited]] = {}
        for each in likers:
            if lift := self._lift(each)[0]:
                whom.setdefault(lift.recipe, {})[you_or_name(each.person)] = lift
        gave = {key: self._all_gave(lifts) for key, lifts in whom.items()}
        links = {key: self.link_to(key) for key in whom}
        if len(whom) > 1 and (joint := self.link_to(*whom)) and not joint.is_faint:
            best = max(link.strength for link in links.values() if link)
            if joint.strength >= _ORDINARY_LINK * best:
                *first, last = gave.values()
                return [f"{', '.join(first)}, and {last}: {joint.text}"]
        endings = {key: f": {link.text}" if link else _UNLINKED for key, link in links.items()}
        for key in (key for key, people in whom.items() if len(people) > 1):
            endings[key] = endings[key].replace(": both", ": both recipes")  # and not both people
        closest_first = sorted(whom, key=lambda key: -_strength(links[key]))
        return [gave[key] + endings[key] for key in closest_first]

    def _all_gave(self, lifts: Mapping[str, Cited]) -> str:
        first, *others = lifts.values()
        if all(each.stars == first.stars for each in others):
            return f"{listed([*lifts])} {self._gave(first)}"
        return f"{listed([*lifts])} liked {self.name_of(first.recipe)}"

    def silence(self, stances: Sequence[MemberEvidence], suited: Collection[str] = ()) -> str:
        """Name those whose ratings say nothing of it. Of a newcomer, `suited` is enough to say."""
        silent = [s for s in stances if not (self._besides(s, False) or self._lift(s)[0])]
        whose = listed([possessive(each.person) for each in silent if each.has_ratings])
        # Beside someone else's reason, what matters is that these have nothing against it.
        is_unopposed = len(silent) < len(stances) and not any(each.push for each in silent)
        said = _UNOPPOSED if is_unopposed else "{} ratings say little about it"
        clauses = [said.format(whose)] * bool(whose)
        if new := [s.person for s in silent if not s.has_ratings and s.person not in suited]:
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

    def _lift(self, stance: MemberEvidence) -> tuple[Cited | None, Link | None]:
        """Of the ratings that lift it most, the one with the best link tells a cook the most."""
        linked = [(cited, link) for cited in stance.lifts if (link := self.link_to(cited.recipe))]
        if not linked:
            return (stance.lifts[0] if stance.is_clear else None), None
        return max(linked, key=lambda pair: (not pair[1].is_faint, pair[1].worth))

    def _besides(self, stance: MemberEvidence, is_told: bool) -> str:
        """Say what it means to someone apart from the dishes they liked. It follows their name."""
        if stance.own:
            given = stance.own.stars
            return f"gave it {stars(given)}" if given else f"{self.cooked} it before"
        push, likes = stance.push, listed([f'"{like}"' for like in stance.likes])
        clauses = [f"asked for {likes}, which it fits"] * bool(likes)
        link = push and self.link_to(push.recipe)
        if push and (stance.would_hate or (link and link.is_kin)):
            clauses.append(f"{self._gave(push)}, which holds it back")
            clauses[0] = "also " * is_told + clauses[0]
        return ", but ".join(clauses)

    def _gave(self, cited: Cited) -> str:
        name = self.name_of(cited.recipe)
        return f"gave {name} {stars(cited.stars)}" if cited.stars else f"{self.cooked} {name}"


def _strength(link: Link | None) -> float:
    return link.worth if link else 0


def _is_plain(link: Link) -> bool:
    return link.is_close or link.strength >= _PLAIN_LINK


def possessive(person: str) -> str:
    return "your" if person == ME else f"{person}'s"


def crowds_stars(card: Card) -> str:
    if not card.crowd_mean or card.crowd_mean < _WELL_RATED:
        return ""
    raters = counted(card.crowd_count, "simulated rater" if card.crowd_simulated else "other rater")
    return f"it has {card.crowd_mean:.1f} stars from {raters}"


def by_the_crowd(card: Card) -> str:
    """Give what there is to go by when nobody's own ratings speak for a dish."""
    scores = card.facts.scores
    healthy = f"it is a healthy choice, of grade {scores.grade}" * scores.is_healthy
    return sentence(", and ".join(filter(None, [crowds_stars(card), healthy])))


def on_its_merits(card: Card, is_filtered: bool) -> str:
    return joined([by_the_crowd(card), "It fits your filters." * is_filtered])


def limits_of(eaters: Sequence[Person]) -> str:
    """List people with their limits."""
    held = []
    for person in eaters:
        own = person.profile
        foods = dict.fromkeys((*own.allergens, *own.allergic_to, *own.dislikes))
        if limits := ", ".join([*own.diets, *[f"no {listed([*foods], 'or')}"] * bool(foods)]):
            held.append(f"{you_or_name(person.id)} ({limits})")
    return listed(held)


def limits_held(eaters: Sequence[Person], left_out: Mapping[str, Collection[int]] = {}) -> str:
    """`left_out` has, for each person, the recipes that would have come first but for them."""
    if not (limits := limits_of(eaters)):
        return ""
    if not (count := len({key for keys in left_out.values() for key in keys})):
        return f"It suits {limits}."
    limiting = [person for person, keys in left_out.items() if keys]
    dishes = counted(count, "other dish was", "other dishes were")
    return f"It suits {limits}, and {dishes} left out for {listed([*map(you_or_name, limiting)])}."


def lost_out(people: Sequence[str]) -> str:
    if not people:
        return ""
    names = listed([*map(you_or_name, people)])
    verb = "counts" if len(people) == 1 and people[0] != ME else "count"
    return sentence(f"{names} {verb} for more, because recent meals suited the others better")
