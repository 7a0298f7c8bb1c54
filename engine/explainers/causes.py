"""Words what put a recipe on a list apart from ratings: fans, health, filters and stated likes."""

from dataclasses import dataclass

from engine.explainers.narrator import Narrator
from engine.sentences.phrases import joined, listed, ordinal


@dataclass(frozen=True)
class OtherCauses:
    narrator: Narrator
    is_cited: bool  # Some rating lifts the recipe.
    is_decided: bool  # Without a few ratings, it leaves the list.
    is_linked: bool

    @property
    def main(self) -> str:
        """Name the template of the cause that leads, unless the ratings do."""
        placement = self.narrator.placement
        if placement.likes_met and (
            not self.is_cited or placement.lifted_by_likes > self.is_decided
        ):
            return "cause_stated"
        if not placement.ratings and not placement.newcomer:
            return "cause_none_in_use"
        if not placement.ratings:
            return "cause_new" if placement.fans and placement.taste_counts else "cause_new_alone"
        if self.is_decided:
            return ""
        if not placement.moved_by_ratings:
            return "cause_unmoved"
        # Where few recipes pass, most would be listed anyway, and the ratings still order them.
        is_personal = placement.filtered and self.is_linked
        return "cause_anyway" if placement.listed_without_ratings and not is_personal else ""

    def sentences(self) -> list[str]:
        """Name what put the recipe where it is, other than ratings. The first may be blank."""
        placement, top = self.narrator.placement, self.narrator.placement.list_size
        if not placement.is_listed:
            return [self.narrator.say("unlisted", rank=ordinal(placement.rank or 0), top=top)]
        impersonal = self.main
        is_general = impersonal and impersonal != "cause_stated"
        names = [
            "cause_stated_too" * bool(placement.likes_met and impersonal != "cause_stated"),
            "cause_popular" * bool(is_general and placement.fans and placement.taste_counts),
            "cause_healthy"
            * bool(is_general and placement.healthy and not placement.lifted_by_health),
            ("cause_health" if placement.healthy else "cause_less_unhealthy")
            * placement.lifted_by_health,
            "cause_filters" * placement.lifted_by_filters,
        ]
        fields = {
            "people": self.narrator.people(placement.fans),
            "likes": listed(placement.likes_met),
        }
        first = impersonal and self.narrator.say(impersonal, top=top, **fields)
        return [first, *(self.narrator.say(name, top=top, **fields) for name in names if name)]

    def alone(self) -> tuple[str, str]:
        """Give the whole reason, where no rating lifts the recipe."""
        cause, *more = self.sentences()
        if self.main == "cause_unmoved" and self.narrator.placement.is_listed:
            return self._with_merits("cause_merits_alone") or cause, ""
        is_new = self.main == "cause_new_alone" and self.narrator.placement.is_listed
        return cause, joined(more) or self.narrator.say("cause_new_next") * is_new

    def anyway(self, plain: str) -> str:
        """Say what would list the recipe without any ratings."""
        return self._with_merits("cause_merits") or plain

    def on_its_merits(self) -> str:
        """Say the same first, where no rating of a similar dish lifts it."""
        return self._with_merits("cause_merits_first")

    def in_part(self) -> str:
        """Say the same where ratings are needed too, but of unlike dishes."""
        return self._with_merits("cause_merits_partly")

    def _with_merits(self, template: str) -> str:
        placement, say = self.narrator.placement, self.narrator.say
        merits = [
            say("merit_fans", fans=self.narrator.fans(placement.fans))
            * bool(placement.fans and placement.taste_counts),
            say("merit_grade") * placement.healthy,
            say("merit_filters") * placement.lifted_by_filters,
            say("merit_likes", likes=listed(placement.likes_met)) * bool(placement.likes_met),
            say("merit_health") * (placement.lifted_by_health and not placement.healthy),
        ]
        said = listed([*filter(None, merits)])
        return said and say(template, merits=said, top=placement.list_size)
