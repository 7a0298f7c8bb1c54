"""Words one recipe's evidence, style by style."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct, field

from engine.explainers.evidence import (
    DEEPEST_EXACT_RANK,
    MOST_CITED,
    Cited,
    Reasons,
    Rule,
    SharedFans,
    assured_share,
)
from engine.explainers.styles import Style
from engine.sentences.phrases import (
    counted,
    listed,
    ordinal,
    ratings_phrase,
    rounded_ratio,
    stars,
    whole,
)
from engine.sentences.templates import TEMPLATES
from store.records import LIKED_STARS

_FEW_PEOPLE = 5
_POOR_FIT = 0.5
_CROWDS = {
    "none": ("other person", "other people"),
    "some": ("other rater (real or simulated)", "other raters (real or simulated)"),
    "all": ("simulated rater", "simulated raters"),
}


class Wording(Struct, frozen=True):
    templates: Mapping[str, str] = field(default_factory=lambda: TEMPLATES)
    mark_simulated: bool = True


class Said(Struct, frozen=True):
    text: str
    numbers: dict[str, object] = {}


class Narrator:
    """`name_of` gives the (id, name) of a recipe's key."""

    def __init__(
        self, reasons: Reasons, name_of: Callable[[int], tuple[str, str]], wording: Wording
    ) -> None:
        self._reasons, self._standing = reasons, reasons.standing
        self._name_of, self._templates = name_of, wording.templates
        self._simulated = reasons.standing.simulated if wording.mark_simulated else "none"

    def reason(self, style: Style) -> Said:
        """What this style alone has to say, or why it has nothing."""
        if not self._reasons.cited(style):
            return Said(self._nothing(style))
        match style, self._reasons:
            case "global-rules", Reasons(global_rule=Rule() as rule):
                return self._rule("global_rule", rule)
            case "local-rules", Reasons(local_rule=Rule() as rule):
                return self._rule("local_rule", rule)
            case "content", _:
                return self._content()
            case "collaborative", _:
                return self._collaborative()
            case "lire", _:
                return self._surrogate()
        return self._counterfactual()

    def lead(self, best: Said | None) -> Said:
        """The answer to a bare "why?": the best style's reason, and any cause that is no rating."""
        reasons, best = self._reasons, best or Said("")
        if not reasons.counterfactual:
            return _joined([self.causes(), best])
        tie = self._tie() if reasons.best == "counterfactual" else Said("")
        return _joined([best, tie, self.causes()])

    def causes(self) -> Said:
        """What put it where it is, other than particular ratings."""
        standing = self._standing
        if standing.rank is None:
            return Said("")
        top = standing.list_size
        if standing.rank > top:
            text = self._say("unlisted", rank=ordinal(standing.rank), top=top)
            return Said(text, {"rank": standing.rank, "top": top})
        impersonal = self._impersonal_cause()
        popular = bool(impersonal and standing.fans and standing.taste_counts)
        names = [
            impersonal,
            "cause_popular" * popular,
            "cause_healthy"
            * bool(impersonal and standing.healthy and not standing.lifted_by_health),
            "cause_health" * standing.lifted_by_health,
            "cause_filters" * standing.lifted_by_filters,
        ]
        said = [
            self._say(name, top=top, people=self._people(standing.fans)) for name in names if name
        ]
        return Said(" ".join(said), {"top": top, "fans": standing.fans} if said else {})

    def headline(self) -> str:
        """A few words for a list."""
        reasons, standing = self._reasons, self._standing
        if reasons.best and not self._impersonal_cause():
            first = reasons.cited(reasons.best)[0]
            foods = next((link.foods for link in reasons.content if link.cited == first), [])
            if len(foods) > 1:
                return self._say("short_foods", foods=listed(foods[:2]), recipe=self._name(first))
            return self._say("short_rating", rating=self._ratings([first]))
        if standing.fans and standing.taste_counts:
            return self._say("short_popular", people=self._people(standing.fans))
        return self._say("short_healthy" if standing.healthy else "short_variety")

    def _impersonal_cause(self) -> str:
        standing = self._standing
        if not standing.ratings:
            return "cause_new" if standing.fans and standing.taste_counts else "cause_new_alone"
        if self._reasons.counterfactual:
            return ""
        if not standing.moved_by_ratings:
            return "cause_unmoved"
        return "cause_anyway" if standing.listed_without_ratings else ""

    def _nothing(self, style: Style) -> str:
        standing = self._standing
        if not standing.ratings:
            return self._say("no_ratings")
        if not standing.likes:
            return self._say("no_likes")
        if style == "counterfactual" and not 0 < (standing.rank or 0) <= standing.list_size:
            return self._say("counterfactual_unlisted", top=standing.list_size)
        name = style.replace("-rules", "_rule")
        return self._say(f"{name}_none", crowd=_CROWDS[self._simulated][1])

    def _content(self) -> Said:
        links = self._reasons.content
        said = [
            self._say("content_more" if place else "content", foods=listed(link.foods),
                      recipe=self._name(link.cited), stars=stars(link.cited.stars))
            for place, link in enumerate(links)
        ]  # fmt: skip
        if len({food for link in links for food in link.foods}) == 1:
            said.append(self._say("content_weak"))
        shared = [self._about(link.cited) | {"shared": link.foods} for link in links]
        return Said(" ".join(said), {"links": shared})

    def _collaborative(self) -> Said:
        first, *others = links = self._reasons.collaborative
        fans, population = self._standing.fans, self._standing.population
        rule = Rule([first.cited], first.people, first.both, population, fans)
        lift = rounded_ratio(rule.lift)
        said = [self._fans("collaborative", first, self._people(first.people), lift=f"{lift:,g}")]
        said += [
            self._fans("collaborative_more", link, self._people(link.people, again=True))
            for link in others
        ]
        counts = [
            self._about(link.cited) | {"people": link.people, "both": link.both} for link in links
        ]
        numbers = {"links": counts, "lift": lift, "fans": fans, "population": population}
        return Said(" ".join(said + self._doubts(rule)), numbers)

    def _fans(self, template: str, link: SharedFans, people: str, **more: str) -> str:
        name, given = self._name(link.cited), stars(link.cited.stars)
        return self._say(
            template, recipe=name, stars=given, people=people, both=f"{link.both:,}", **more
        )

    def _rule(self, template: str, rule: Rule) -> Said:
        names = [self._name(cited) for cited in rule.antecedents]
        given = [f"{cited.stars:g}" for cited in rule.antecedents]
        alike = len(given) > 1 and len(set(given)) == 1
        lift = rounded_ratio(rule.lift)
        text = self._say(
            template,
            recipes="both " * (len(names) == 2) + listed(names),
            stars=f"{given[0]} stars each" if alike else f"{listed(given)} stars",
            people=self._people(rule.people) if template == "global_rule" else f"{rule.people:,}",
            neighbours=self._people(rule.population),
            both=f"{rule.both:,}",
            lift=f"{lift:,g}",
        )
        numbers = {
            "antecedents": [self._about(cited) for cited in rule.antecedents],
            "people": rule.people,
            "both": rule.both,
            "fans": rule.fans,
            "population": rule.population,
            "confidence": round(rule.both / rule.people, 4),
            "lift": lift,
        }
        return Said(" ".join([text, *self._doubts(rule)]), numbers)

    def _doubts(self, rule: Rule) -> list[str]:
        if rule.both < _FEW_PEOPLE:
            return [
                self._say("few_people", crowd=_CROWDS[self._simulated][1].removeprefix("other "))
            ]
        if assured_share(rule.both, rule.people) <= rule.fans / rule.population:
            return [self._say("small_lift")]
        return []

    def _surrogate(self) -> Said:
        surrogate = self._reasons.lire
        assert surrogate is not None
        main, smaller = surrogate.supporting[:MOST_CITED], surrogate.supporting[MOST_CITED:]
        shares = [f"{round(100 * pull.share)}%" for pull in main]
        shares[0] += " of the pull"
        pulls = [
            f"{self._name(pull.cited)} ({stars(pull.cited.stars)}, {share})"
            for pull, share in zip(main, shares, strict=True)
        ]
        said = [self._say("lire", pulls=listed(pulls))]
        if smaller:
            said.append(
                self._say("lire_more", recipes=listed([self._name(p.cited) for p in smaller]))
            )
        if low := [p.cited for p in surrogate.opposing if 0 < (p.cited.stars or 0) < LIKED_STARS]:
            said.append(self._say("lire_against", ratings=self._ratings(low)))
        if surrogate.fit < _POOR_FIT:
            said.append(self._say("lire_weak"))
        weights = [
            self._about(pull.cited) | {"weight": pull.weight, "percent": round(100 * pull.share)}
            for pull in surrogate.supporting + surrogate.opposing
        ]
        return Said(" ".join(said + self._learned()), {"weights": weights, "fit": surrogate.fit})

    def _counterfactual(self) -> Said:
        found = self._reasons.counterfactual
        assert found is not None
        ratings = self._ratings(found.removed)
        numbers: dict[str, object] = {"removed": [self._about(cited) for cited in found.removed]}
        numbers["rank_without"] = found.rank
        if found.rank:
            text = self._say("counterfactual", ratings=ratings, rank=ordinal(found.rank))
        else:
            numbers["rank_beyond"] = depth = max(DEEPEST_EXACT_RANK, self._standing.list_size)
            text = self._say("counterfactual_far", ratings=ratings, depth=depth)
        return Said(" ".join([text, *self._learned()]), numbers)

    def _tie(self) -> Said:
        found = self._reasons.counterfactual
        assert found is not None
        if found.fans and len(found.foods) < 2:
            text = self._fans("tie_fans", found.fans, self._people(found.fans.people))
            return Said(text, {"people": found.fans.people, "both": found.fans.both})
        if found.foods:
            name = self._name(found.removed[0])
            text = self._say("tie_foods", foods=listed(found.foods), recipe=name)
            return Said(text, {"shared": found.foods})
        return Said("")

    def _ratings(self, cited: Sequence[Cited]) -> str:
        return ratings_phrase([(self._name(each), each.stars) for each in cited])

    def _people(self, count: int, *, again: bool = False) -> str:
        if again and self._simulated == "none":
            return f"{count:,}"
        return counted(count, *_CROWDS[self._simulated])

    def _learned(self) -> list[str]:
        return [] if self._simulated == "none" else [self._say("learned_from_simulated")]

    def _name(self, cited: Cited) -> str:
        return self._name_of(cited.recipe)[1]

    def _about(self, cited: Cited) -> dict[str, object]:
        id_, name = self._name_of(cited.recipe)
        return {"recipe": id_, "name": name, "stars": whole(cited.stars)}

    def _say(self, template: str, **fields: object) -> str:
        return self._templates[template].format_map(fields)


def _joined(parts: Sequence[Said]) -> Said:
    numbers = {name: value for part in parts for name, value in part.numbers.items()}
    return Said(" ".join(part.text for part in parts if part.text), numbers)
