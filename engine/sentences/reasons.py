"""Words one recipe's evidence, style by style."""

from engine.explainers.evidence import (
    DEEPEST_EXACT_RANK,
    FEW_PEOPLE,
    MOST_CITED,
    Cited,
    Reasons,
    Rule,
)
from engine.explainers.styles import Style
from engine.sentences.phrases import (
    listed,
    ordinal,
    rounded_ratio,
    stars,
)
from engine.sentences.voice import Passage, Voice
from store.records import LIKED_STARS


class StyleNarrator(Voice):
    def reason(self, style: Style) -> Passage:
        """What this style alone has to say, or why it has nothing."""
        if not self._reasons.cited(style):
            return Passage(self._nothing(style))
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

    def _nothing(self, style: Style) -> str:
        placement = self._placement
        if not placement.ratings:
            return self._say("no_ratings" if placement.newcomer else "no_ratings_in_use")
        if not placement.likes:
            return self._say("no_likes")
        if style == "counterfactual" and not 0 < (placement.rank or 0) <= placement.list_size:
            return self._say("counterfactual_unlisted", top=placement.list_size)
        if not placement.population and style not in ("content", "lire", "counterfactual"):
            return self._say("no_crowd")
        name = style.replace("-rules", "_rule")
        return self._say(f"{name}_none", crowd=self._crowd)

    def _content(self) -> Passage:
        links = self._reasons.content
        said = [
            self._say("content_more" if place else "content", foods=listed(link.foods),
                      recipe=self._name(link.cited), stars=stars(link.cited.stars))
            for place, link in enumerate(links)
        ]  # fmt: skip
        if self._reasons.is_weak("content"):
            said.append(self._say("content_weak"))
        shared = [self._about(link.cited) | {"shared": link.foods} for link in links]
        return Passage(" ".join(said), {"links": shared})

    def _collaborative(self) -> Passage:
        first, *others = links = self._reasons.collaborative
        fans, population = self._placement.fans, self._placement.population
        rule = Rule(
            [first.cited], first.people, first.both, population, fans, first.could_be_chance
        )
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
        return Passage(" ".join(said + self._doubts(rule)), numbers)

    def _rule(self, template: str, rule: Rule) -> Passage:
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
        return Passage(" ".join([text, *self._doubts(rule)]), numbers)

    def _doubts(self, rule: Rule) -> list[str]:
        if rule.both < FEW_PEOPLE:
            return [self._say("few_people", crowd=self._crowd.removeprefix("other "))]
        if rule.could_be_chance:
            return [self._say("small_lift")]
        return []

    def _surrogate(self) -> Passage:
        surrogate = self._reasons.lire
        assert surrogate is not None
        main, smaller = surrogate.supporting[:MOST_CITED], surrogate.supporting[MOST_CITED:]
        shares = [f"{round(100 * pull.share)}%" for pull in main]
        shares[0] += " of the pull"
        pulls = [
            f"{self._name(pull.cited)} ({self._given(pull.cited)}, {share})"
            for pull, share in zip(main, shares, strict=True)
        ]
        said = [self._say("lire", pulls=listed(pulls))]
        if smaller:
            names = [f"{self._name(p.cited)} ({self._given(p.cited)})" for p in smaller]
            said.append(self._say("lire_more", recipes=listed(names)))
        if low := [p.cited for p in surrogate.opposing if 0 < (p.cited.stars or 0) < LIKED_STARS]:
            said.append(self._say("lire_against", ratings=self._ratings(low)))
        if self._reasons.is_weak("lire"):
            said.append(self._say("lire_weak"))
        weights = [
            self._about(pull.cited) | {"weight": pull.weight, "percent": round(100 * pull.share)}
            for pull in surrogate.supporting + surrogate.opposing
        ]
        return Passage(" ".join(said + self._learned()), {"weights": weights, "fit": surrogate.fit})

    def _counterfactual(self) -> Passage:
        found = self._reasons.counterfactual
        assert found is not None
        ratings = self._ratings(found.removed)
        numbers: dict[str, object] = {"removed": [self._about(cited) for cited in found.removed]}
        numbers["rank_without"] = found.rank
        if found.rank:
            text = self._say("counterfactual", ratings=ratings, rank=ordinal(found.rank))
        else:
            numbers["rank_beyond"] = depth = max(DEEPEST_EXACT_RANK, self._placement.list_size)
            text = self._say("counterfactual_far", ratings=ratings, depth=depth)
        return Passage(" ".join([text, *self._learned()]), numbers)

    def _given(self, cited: Cited) -> str:
        return stars(cited.stars) if cited.stars else "cooked without stars"

    def _learned(self) -> list[str]:
        return [] if self._simulated == "none" else [self._say("learned_from_simulated")]
