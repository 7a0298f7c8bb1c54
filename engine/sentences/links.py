"""Says what some recipes have in common, if that is enough to mention."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.sentences.phrases import listed
from engine.traits import TRIFLE, Trait, group_of

_LEAST_STRENGTH, _CLEAR_STRENGTH = 1.0, 1.2
_MOST_FOODS = 2
_ALL = {2: "both", 3: "all three", 4: "all four"}
_MAINS = "mains"


class Link(NamedTuple):
    text: str  # a clause, such as "both are Indian curries with lentils"
    strength: float
    is_faint: bool = False  # It has only small things, as "comfort food with tomatoes" does.
    is_close: bool = False  # They are one kind of dish, or have one main food.

    @property
    def short(self) -> str:
        return self.text if " made with " in self.text else self.text.partition(" with ")[0]


def link_between(recipes: Sequence[Mapping[Trait, float]]) -> Link | None:
    """A trait counts only if every recipe has it, and only as much as it does in the least."""
    shared = {trait: weight for trait, weight in recipes[0].items() if weight}
    for other in recipes[1:]:
        shared = {t: min(weight, other[t]) for t, weight in shared.items() if t in other}
    if sum(shared.values()) < _LEAST_STRENGTH:
        return None
    if are_apart := len({group_of(each) for each in recipes} - {""}) > 1:
        # That a cake and a meat pie are both baked, or both pies, is true and persuades nobody.
        shared = {t: w for t, w in shared.items() if w > _LEAST_STRENGTH and t.role != "noun"}
    ranked = telling(shared)

    def best(role: str, count: int = 1) -> list[Trait]:
        return [trait for trait in ranked if trait.role == role][:count]

    adjectives = best("flavour") + best("method") + best("cuisine")
    if len(adjectives) > 2:
        adjectives.remove(min(adjectives, key=shared.__getitem__))
    chosen = adjectives + best("protein") + best("noun") + best("food", _MOST_FOODS)
    strength = sum(shared[trait] for trait in chosen)
    if strength < _LEAST_STRENGTH:
        return None
    if sum(shared[trait] for trait in chosen if shared[trait] > TRIFLE) >= _CLEAR_STRENGTH:
        chosen = [t for t in chosen if shared[t] > TRIFLE or t in best("food") + best("protein")]
    is_faint = are_apart or all(shared[trait] < _LEAST_STRENGTH for trait in chosen)
    kinds = (shared[trait] for trait in chosen if trait.role in ("noun", "protein", "food"))
    is_close = not is_faint and max(kinds, default=0) >= _CLEAR_STRENGTH
    text = f"{_ALL.get(len(recipes), 'all')} are {_phrase(chosen)}"
    return Link(text, strength, is_faint, is_close)


def _phrase(traits: list[Trait]) -> str:
    words = [trait.word for trait in traits if trait.role != "food" and trait.word != _MAINS]
    foods = listed([trait.word for trait in traits if trait.role == "food"])
    if not words:
        return f"made with {foods}"
    if not any(trait.role == "noun" and trait.word != _MAINS for trait in traits):
        words.append("dishes")
    return " ".join(words).replace("sweet baked dishes", "sweet bakes") + f" with {foods}" * bool(
        foods
    )


def telling(traits: Mapping[Trait, float]) -> list[Trait]:
    """Order traits by weight, less those that go without saying beside another."""
    implied = {word for trait in traits for word in trait.wider}
    return sorted((t for t in traits if t.word not in implied), key=lambda trait: -traits[trait])
