"""This answers "why?" and the questions that follow it, for people who eat together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.application.lists import Lists
from engine.application.rendering import Renderer
from engine.application.tables import NOT_PERSONAL, Tables
from engine.application.views import Answer, Card, Citation, Explanation, Why
from engine.catalog import Indices
from engine.directory import Directory
from engine.explainers.base import Style
from engine.explainers.evidence import Cited
from engine.explainers.narrator import Wording
from engine.groups.evidence import cite, decisive_ratings, own_advice, stances
from engine.groups.third_person import about
from engine.groups.wording import (
    crowds_stars,
    limits_held,
    limits_of,
    on_its_merits,
    possessive,
)
from engine.questions.context import marked
from engine.questions.what_if import list_change
from engine.sentences.conflicts import left_out
from engine.sentences.phrases import (
    listed,
    ordinal,
    sentence,
    short_name,
    stars,
    you_or_name,
)
from store.database import Database
from store.errors import NotFoundError
from store.records import ME, Filters, Person

_COUNTERFACTUAL = "counterfactual"
_A_CROWD = 10  # raters; fewer may be the table's own people


class TableReasons:
    """It is made for one question, about one table's list under the filters in force."""

    def __init__(
        self,
        db: Database,
        directory: Directory,
        lists: Lists,
        tables: Tables,
        table: Person,
        filters: Filters,
    ) -> None:
        self._directory, self._lists, self._tables = directory, lists, tables
        self._table, self._filters = table, filters
        self._group = tables.ranking(table, filters)
        self._renderer = Renderer(db, Wording(sodium=table.profile.sodium))

    def why(self, recipe: str, styles: Sequence[Style[Any]]) -> Why:
        """Each style speaks for each member in turn, but the counterfactual covers them all."""
        card, row = self._locate(recipe)
        rows, group = np.array([row]), self._group
        voices = [member for member in group.members if member.has_ratings] or group.members[:1]
        own = {
            member.id: self._renderer.why(
                member.id, card, own_advice(member, rows, styles)[0], styles
            )
            for member in voices
        }
        first = own[voices[0].id]
        lead, line = self._lead(card, row), first.nutrition_line
        explanations = [_joined(own, place, self._table.id, line) for place in range(len(styles))]
        citations = {
            style: [_attributed(who, each) for who in own for each in own[who].citations[style]]
            for style in first.citations
        }
        for place, each in enumerate(explanations):
            if each.style == _COUNTERFACTUAL:
                explanations[place], citations[each.style] = self._counterfactual(each, card, row)
        best = max(explanations, key=_authority)
        if best.explained:
            ending = [self._fall(best, lead)] if best.style == _COUNTERFACTUAL else []
            leading = replace(best, best=True, text=" ".join([lead, *ending, line]))
            explanations[explanations.index(best)] = leading
        parts = {"explanations": explanations, "citations": citations}
        return replace(first, rank=group.rank(row), lead=lead, **parts)

    def why_not(self, recipe: str) -> Answer:
        card, row = self._locate(recipe)
        rank = self._group.rank(row)
        details: dict[str, object] = {"recipe": card.id, "rank": rank}
        if rank is None:
            cause, text = self._closed(card, card.name)
            return Answer(text, details | {"cause": cause})
        if rank <= self._group.size:
            text = f"{card.name} is in the list: it is {ordinal(rank)}."
            return Answer(text, details | {"cause": "listed"})
        [views] = stances(self._group, np.array([row]))
        wording, ranks = self._tables.wording(card.key), self._ranks(row)
        if against := wording.meanings([each for each in views if each.would_hate]):
            cause, said = "low rating", f"Someone would likely dislike it. {' '.join(against)}"
        else:
            places = [f"{ordinal(at)} for {you_or_name(who)}" for who, at in ranks.items()]
            cause, said = "outscored", f"Others suit everyone better: it comes {listed(places)}."
        text = self._learned(f"{card.name} is {ordinal(rank)} for your table. {said}")
        return Answer(text, details | {"cause": cause, "ranks": ranks})

    def compare(self, recipe: str, other: str) -> Answer:
        pair = [self._locate(recipe), self._locate(other)]
        ranks = [self._group.rank(row) for _, row in pair]
        details: dict[str, object] = {
            "ranks": dict(zip([c.id for c, _ in pair], ranks, strict=True))
        }
        said = [
            f"{card.name} is {ordinal(rank)} for your table."
            if rank
            else self._closed(card, card.name)[1]
            for (card, _), rank in zip(pair, ranks, strict=True)
        ]
        if all(ranks):
            own, others = (self._ranks(row) for _, row in pair)
            for (card, _), wins in zip(pair, (int.__lt__, int.__gt__), strict=True):
                if fans := [you_or_name(who) for who in own if wins(own[who], others[who])]:
                    said.append(f"{card.name} suits {listed(fans)} better.")
        return Answer(self._learned(" ".join(said)) if all(ranks) else " ".join(said), details)

    def what_if(self, recipe: str, given: float | None) -> Answer:
        """The rating that is imagined is the first person's."""
        card, _ = self._locate(recipe)
        imagined = self._lists.stars_in_use(self._table) | {card.key: given}
        if given is None:
            del imagined[card.key]
        groups = self._group, self._tables.imagining(self._group, self._table, imagined)
        before, after = (self._cards(group.top(group.size)) for group in groups)
        return list_change(card, given, before, after, self._group.size, self._learned)

    def _lead(self, card: Card, row: int) -> str:
        group, rank = self._group, self._group.rank(row)
        [views], wording = stances(group, np.array([row])), self._tables.wording(card.key)
        meanings = wording.meanings(views)
        if rank is None:
            return " ".join([self._closed(card, "This")[1], *meanings])
        is_listed = rank <= group.size
        said = [] if is_listed else [f"This is {ordinal(rank)} for your table."]
        limits = self._limits(row) if is_listed else ""
        suited = [each.id for each in self._table.eaters if is_listed and limits_of([each])]
        silence = wording.silence(views, suited)
        if not any(each.has_ratings for each in views):
            said += [NOT_PERSONAL, *meanings, limits]
        elif not meanings:
            is_filtered = is_listed and self._filters != Filters()
            said += [on_its_merits(card, is_filtered) * is_listed, limits, silence]
        elif (card.crowd_simulated or card.crowd_count >= _A_CROWD) and (
            crowd := crowds_stars(card)
        ):
            # The stars of simulated raters bring the one mention of them.
            told = meanings if card.crowd_simulated else [self._learned(" ".join(meanings))]
            said += [*told, silence, sentence(crowd), limits]
        else:
            said += [self._learned(" ".join(meanings)), silence, limits]
        return " ".join(filter(None, [*said, self._tables.fairness(group) * is_listed]))

    def _fall(self, counterfactual: Explanation, lead: str) -> str:
        """The style's own reason names every rating, which is too much after the `lead`."""
        numbers: dict[str, Any] = counterfactual.evidence
        count = sum(map(len, numbers["removed"].values()))
        whose = listed([*map(possessive, numbers["removed"])])
        fall = f"it would fall to {ordinal(numbers['rank_without'])}."
        if count > 1:
            return f"Without {count} of {whose} ratings, {fall}"
        name = short_name(self._directory.card(counterfactual.because[0], self._table).name)
        if name in lead:
            return f"Without {whose} rating of {name}, {fall}"
        return f"It also owes its place to {whose} rating of {name}, without which {fall}"

    def _limits(self, row: int) -> str:
        """Name whose limits left out recipes that would have come before this one."""
        unlimited = self._tables.unlimited(self._table, self._filters)
        ahead = unlimited.top(min((unlimited.rank(row) or 1) - 1, self._group.size))
        keys, eaters = self._group.model.recipe_keys[ahead].tolist(), self._table.eaters
        left_out = {
            person.id: [card.key for card in self._directory.cards(keys, person) if card.conflicts]
            for person in eaters
        }
        return limits_held(eaters, left_out)

    def _counterfactual(
        self, blank: Explanation, card: Card, row: int
    ) -> tuple[Explanation, list[Citation]]:
        group = self._group
        if not (found := decisive_ratings(group, row)):
            is_listed = (group.rank(row) or group.size + 1) <= group.size
            text = "No small set of ratings was found without which it would leave the list."
            text = text if is_listed else "It is not in the list, so it cannot drop out of it."
            nothing = {"explained": False, "because": [], "weak": True, "link": None}
            return replace(blank, text=text, reason=text, evidence={}, **nothing), []
        removed: dict[str, list[Cited]] = {
            group.members[place].id: [cite(group.members[place], at) for at in positions]
            for place, positions in found[0].items()
        }
        wording, name_of = self._tables.wording(card.key), self._renderer.name_of
        cited = [(who, each) for who, own in removed.items() for each in own]
        citations = [_attributed(who, Citation(*name_of(c.recipe), c.stars)) for who, c in cited]
        text = wording.fall(removed, found[1], group.size)
        ids = {who: [name_of(each.recipe)[0] for each in own] for who, own in removed.items()}
        return replace(
            blank,
            explained=True,
            weak=False,
            because=list(dict.fromkeys(each.id for each in citations)),
            text=self._learned(text),
            reason=text,
            evidence={"top": group.size, "rank_without": found[1], "removed": ids},
            link=link.text if (link := wording.link_to(cited[0][1].recipe)) else None,
        ), citations

    def _closed(self, card: Card, subject: str) -> tuple[str, str]:
        """Give the cause that a recipe has no place at all, as a word and as a sentence."""
        for person in () if card.conflicts else self._table.eaters:
            [own], who = self._directory.cards([card.key], person), you_or_name(person.id)
            if own.rating:
                given = own.rating.stars
                did = f"gave it {stars(given)}" if given else f"{self._renderer.cooked} it"
                return "rated", f"{subject} is not in the list, because {who} {did} already."
            if own.mark == "dismissed":
                return "dismissed", f"{subject} is left out, because {who} set it aside."
        is_eaten = (card.last_eaten or card.twin_eaten) and not card.conflicts
        return "eaten" if is_eaten else "filter", left_out(card, subject)

    def _ranks(self, row: int) -> dict[str, int]:
        group = self._group
        ranks = {member.id: group.rank_for(at, row) for at, member in enumerate(group.members)}
        return {who: rank for who, rank in ranks.items() if rank}

    def _learned(self, text: str) -> str:
        return marked(self._group.model, text)

    def _locate(self, recipe: str) -> tuple[Card, int]:
        card = self._directory.card(recipe, self._table)
        if not len(rows := self._group.model.rows([card.key])):
            raise NotFoundError(f"{card.name} was removed. Import it again to bring it back.")
        return card, rows.item()

    def _cards(self, rows: Indices) -> list[Card]:
        return self._directory.cards(self._group.model.recipe_keys[rows].tolist(), self._table)


def _joined(own: dict[str, Why], place: int, user: str, nutrition_line: str) -> Explanation:
    """Join what one style says from each person's ratings, with those who have evidence first."""
    said = {who: why.explanations[place] for who, why in own.items()}
    said = dict(sorted(said.items(), key=lambda pair: (pair[1].weak, not pair[1].explained)))
    cited = (each for why in own.values() for some in why.citations.values() for each in some)
    names = {short_name(each.name) for each in cited}
    reason = " ".join(about(who, each.reason, names) for who, each in said.items())
    return replace(
        next(iter(said.values())),
        user=user,
        because=list(dict.fromkeys(id_ for each in said.values() for id_ in each.because)),
        text=f"{reason} {nutrition_line}",
        evidence={"people": {who: each.evidence for who, each in said.items()}},
        best=False,
        reason=reason,
    )


def _authority(explanation: Explanation) -> tuple[bool, ...]:
    """Styles that test the model lead, and the one that covers everyone's ratings comes first."""
    return not explanation.weak, explanation.style == _COUNTERFACTUAL, explanation.style == "lire"


def _attributed(person: str, citation: Citation) -> Citation:
    return citation if person == ME else replace(citation, name=f"{citation.name} ({person})")
