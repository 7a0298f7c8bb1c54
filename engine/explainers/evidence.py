"""What each explainer finds. Recipes are named by their key in the store.

Counts of people are those of the last fit, and leave out the person who asks.
"""

from typing import Literal

from msgspec import Struct

from engine.explainers.styles import Style

MOST_CITED = 3
DEEPEST_EXACT_RANK = 100
FEW_PEOPLE = 5
_POOR_FIT = 0.5


class Evidence(Struct, array_like=True, gc=False):
    pass


class Cited(Evidence):
    recipe: int
    stars: float | None


class SharedFoods(Evidence):
    cited: Cited
    foods: list[str]  # never staples; the most distinctive first


class SharedFans(Evidence):
    cited: Cited
    people: int  # who liked the cited recipe
    both: int  # and this one too
    could_be_chance: bool = False  # judged for the first link alone


class Rule(Evidence):
    antecedents: list[Cited]
    people: int  # who liked every antecedent
    both: int  # and this recipe too
    population: int  # everyone whom the rule was mined from
    fans: int  # those of them who liked this recipe
    could_be_chance: bool

    @property
    def lift(self) -> float:
        return (self.both / self.people) / (self.fans / self.population)


class Pull(Evidence):
    cited: Cited
    weight: float  # what the surrogate says that this rating adds to the score
    share: float  # of all that the person's ratings add


class Surrogate(Evidence):
    supporting: list[Pull]  # strongest first
    opposing: list[Pull]
    fit: float  # the share of the black box's variation that the surrogate accounts for


class Counterfactual(Evidence):
    removed: list[Cited]
    rank: int | None  # None when it is lower than any rank that we state
    # How the strongest of those ratings is tied to the recipe, in terms that a cook knows.
    foods: list[str]
    fans: SharedFans | None


class Placement(Evidence):
    """Where a recipe stands, and what put it there apart from single ratings."""

    rank: int | None  # None when it is filtered out, rated or dismissed
    list_size: int
    newcomer: bool  # they have rated nothing at all
    ratings: int  # the person's that were used
    likes: int
    fans: int
    population: int
    simulated: Literal["none", "some", "all"]  # of the other people
    taste_counts: bool  # false when the ranking is by health alone
    moved_by_ratings: bool
    listed_without_ratings: bool
    healthy: bool  # by any standard, in a ranking where health counts
    lifted_by_health: bool  # it is listed, and by taste alone it would not be
    lifted_by_filters: bool


class Reasons(Evidence):
    placement: Placement
    content: list[SharedFoods]
    collaborative: list[SharedFans]
    global_rule: Rule | None
    local_rule: Rule | None
    lire: Surrogate | None
    counterfactual: Counterfactual | None = None
    best: Style | None = None

    def cited(self, style: Style) -> list[Cited]:
        """The person's ratings that a style rests on, strongest first."""
        match style:
            case "content":
                return [link.cited for link in self.content]
            case "collaborative":
                return [link.cited for link in self.collaborative]
            case "global-rules":
                return self.global_rule.antecedents if self.global_rule else []
            case "local-rules":
                return self.local_rule.antecedents if self.local_rule else []
            case "lire":
                return [pull.cited for pull in self.lire.supporting] if self.lire else []
            case "counterfactual":
                return self.counterfactual.removed if self.counterfactual else []

    def is_weak(self, style: Style) -> bool:
        """One ingredient, few people, an overlap that could be chance, or a poor surrogate."""
        match style:
            case "content":
                return len({food for link in self.content for food in link.foods}) < 2
            case "lire":
                return not self.lire or self.lire.fit < _POOR_FIT
            case "counterfactual":
                return not self.counterfactual
            case "collaborative":
                counts: SharedFans | Rule | None = next(iter(self.collaborative), None)
            case _:
                counts = self.global_rule if style == "global-rules" else self.local_rule
        return not counts or counts.both < FEW_PEOPLE or counts.could_be_chance


class Advice(Evidence):
    recipe: int
    score: float
    reasons: Reasons
