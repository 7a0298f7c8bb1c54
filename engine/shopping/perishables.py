"""Some foods are usually left over, and soon spoil, so a week does well to use them twice."""

from collections.abc import Sequence

from engine.food.knowledge import FoodKnowledge
from engine.food.table import load_table
from engine.shopping.products import CHILLED, PRODUCE, aisle_of, product_of

_SECTIONS = ("fresh herbs", "greens", "milk and cream", "mushrooms", "berries")
_HALF_USED = frozenset({
    "spring onions", "celery", "cucumber", "leeks", "fennel", "bean sprouts", "green beans",
    "cherry tomatoes", "broccoli", "cauliflower", "coconut milk", "feta", "ricotta", "mozzarella",
    "cream cheese", "tofu", "passata", "radishes",
})  # fmt: skip


def is_perishable(name: str) -> bool:
    food = load_table().foods.get(name)
    if food is None or "staple" in food.roles:
        return False
    if food.section in _SECTIONS:
        return aisle_of(name) in (PRODUCE, CHILLED)
    return name in _HALF_USED


def perishables_in(lines: Sequence[str], knowledge: FoodKnowledge) -> set[str]:
    """Dried basil and frozen spinach keep, and are bought in other aisles than the fresh ones."""
    return {
        parsed.name
        for parsed in map(knowledge.parse, lines)
        if parsed.name and is_perishable(parsed.name)
        if product_of(parsed).aisle == aisle_of(parsed.name)
    }
