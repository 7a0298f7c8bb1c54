"""Tells how a recipe uses an ingredient, since an egg in a cake is not an egg in an omelette."""

import re

from engine.food.parsed import ParsedLine
from store.records import Recipe, RecipeFacts

_BY_TITLE = {
    "whipped eggs": r"meringue|pavlova|mousse|macaron|angel food|tiramisu|royal icing",
    "whole eggs": r"shakshuka|(?:boiled|poached|fried|baked|devill?ed|scotch|steamed|pickled) egg"
    r"|benedict|huevos|egg (?:drop|salad|sandwich|mayo)|oyakodon|tamagoyaki|souffl",
    "emulsion": r"carbonara|mayonnaise|aioli|hollandaise|b[eé]arnaise|caesar|avgolemono",
    "egg dish": r"omelet|frittata|quiche|scramble|bhurji|strata|spanish tortilla",
    "custard": r"custard|\bflan\b|cheesecake|clafoutis|\bcurd\b|br[uû]l[eé]e|french toast|ice cream"
    r"|bread (?:\w+ )*pudding|(?:pumpkin|cream|lime|pecan) pie|eggnog",
    "eggy baking": r"choux|[eé]clair|profiterole|cream puff|popover|yorkshire|toad in the hole"
    r"|dutch baby|chiffon|genoise|swiss roll|flourless",
    "dough": r"phyllo|filo|strudel|croissant|homemade (?:pasta|noodle)|pierogi|chapati|\broti\b"
    r"|paratha|spring onion pancake|scallion pancake",
    "shaped": r"burger|meat ?ball|meat ?loaf|kofta|patt(?:y|ies)|albondiga|kebab|bun cha",
    "sugarwork": r"\b(?:jam|jelly|marmalade|meringues?|pavlova|macarons?|fudge|toffee|caramels?"
    r"|brittle|candy|marshmallows?|syrup|sorbet|praline|icing|frosting|buttercream)$",
    "preserve": r"pickl|\bbrine\b|sauerkraut|\bcured\b|gravlax|preserved|ferment|jerky|^kimchi$",
    "pastry": r"cookie|shortbread|biscuit|scone|pastry|\bpie\b|\btart\b|crumble|croissant|baklava",
}
_TITLE_PATTERNS = {use: re.compile(pattern) for use, pattern in _BY_TITLE.items()}
_GLAZE = re.compile(r"\b(?:wash|glaz|brush)")
_RUBBED_IN = re.compile(r"\b(?:rub|cut) (?:in )?the (?:cold )?(?:butter|fat|lard|shortening) in")
_WHIPPED = re.compile(r"\bwhip(?:ped)?\b|\b(?:stiff|soft|firm) peaks")
_DEEP_FRIED = re.compile(r"deep.?f(?:ry|ried|at)")
_COATED = re.compile(r"\b(?:dredge|coat|dust|batter|dip)\b")
_WHOLE_CUT = re.compile(
    r"\b(?:whole|roast(?:ing)?|chops?|ribs?|wings?|drumsticks?|rack|leg of|shanks?|bone.in|joint)\b"
)
_CUT_UP = re.compile(r"\b(?:ground|minced?|cubed|diced|sliced|strips|pieces|chunks|shredded)\b")
_BUILT_ON_MEAT = re.compile(
    r"\b(?:roast|steaks?|chops?|ribs|wings|brisket|mussels|moules|clams|lobster|ham|char siu)\b"
)
_RAISING = frozenset({"baking powder", "baking soda", "yeast", "self-raising flour"})
_LEAVENS = frozenset({"yeast", "sourdough starter"})
_BOUND_BY_EGG = frozenset({"flour", "breadcrumbs", "ricotta", "pastry"})
_EGG_G, _MOST_EGGS_REPLACED = 50, 4  # With a raising agent, it is one more.
_SLOW_MINUTES = 75
_MOST_THICKENER_G = 70
_CENTREPIECE_SHARE = 0.65


def uses_of(line: ParsedLine, recipe: Recipe, facts: RecipeFacts) -> set[str]:
    title, text = recipe.name.lower(), line.text.lower()
    steps, foods = " ".join(recipe.steps).lower(), {*facts.foods, *facts.families}
    uses = {use for use, pattern in _TITLE_PATTERNS.items() if pattern.search(title)}
    if not _TITLE_PATTERNS["whole eggs"].search(title.partition(" with ")[0]):
        uses.discard("whole eggs")
    is_sweet = facts.course in ("dessert", "drink")
    is_raised = not foods.isdisjoint(_RAISING)
    is_bake = "pastry" in uses or facts.course in ("dessert", "bread")
    has_flour = not foods.isdisjoint(("flour", "oats"))
    is_baking = is_raised or "dish:pancakes" in facts.facets or (is_bake and has_flour)
    is_little = (line.grams_bought or 0) <= _MOST_THICKENER_G
    is_whipped = _WHIPPED.search(text) or _WHIPPED.search(steps)
    eggs = (line.grams_bought or 0) / _EGG_G if line.name == "eggs" else 0
    later = recipe.ingredients[::-1]
    is_last_egg = line.text in next((each for each in later if re.search(r"\begg", each, re.I)), "")
    found = {
        "sweet": is_sweet,
        "pastry": has_flour and (_RUBBED_IN.search(steps) or "cold" in text),
        "savoury": not (is_sweet or is_baking),
        "baking": is_baking,
        "dough": not foods.isdisjoint(_LEAVENS)
        or ("knead" in steps and not (is_sweet or is_raised)),
        "blended": "blend" in steps or "purée" in steps,
        "glaze": _GLAZE.search(text) or (0 < eggs < 1.5 and "egg wash" in steps and is_last_egg),
        "eggy baking": is_baking and round(eggs) > _MOST_EGGS_REPLACED + is_raised,
        "whipped cream": is_whipped and is_sweet,
        "whipped eggs": is_whipped and line.name == "egg whites",
        "binding": "shaped" in uses or not foods.isdisjoint(_BOUND_BY_EGG),
        "slow": "dish:stew" in facts.facets or (recipe.minutes or _SLOW_MINUTES) >= _SLOW_MINUTES,
        "thickening": is_little and not is_baking and not _COATED.search(f"{text} {steps}"),
        "deep-fried": _DEEP_FRIED.search(f"{text} {steps}"),
        "centrepiece": _is_centrepiece(line, title, facts),
    }
    return uses | {use for use, holds in found.items() if holds}


def weight_share(line: ParsedLine, facts: RecipeFacts) -> float | None:
    """Give the line's share of the dish, water aside."""
    weights = zip(facts.foods, facts.grams, strict=False)
    total = sum(grams or 0 for food, grams in weights if food != "water")
    return line.grams_eaten / total if total and line.grams_eaten else None


def _is_centrepiece(line: ParsedLine, title: str, facts: RecipeFacts) -> bool:
    text = line.text.lower()
    if _CUT_UP.search(text) or facts.course in ("soup", "salad") or "dish:stew" in facts.facets:
        return False
    share = weight_share(line, facts)
    if _BUILT_ON_MEAT.search(title) and (share is None or share > 0.25):
        return True
    return bool(_WHOLE_CUT.search(text)) and (share is None or share > _CENTREPIECE_SHARE)
