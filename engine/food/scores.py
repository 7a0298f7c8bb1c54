"""Health scores of one serving: the balance score, WHO's targets and the FSA's traffic lights."""

from store.records import Grade, Light, Nutrition, Scores

IDEAL_SHARES = {"carbs": 0.5, "protein": 0.2, "fat": 0.3}

SALT_G_PER_SODIUM_MG = 2.5 / 1000
_MJ_PER_KCAL = 0.004184
_KCAL_PER_G = {"carbs": 4, "protein": 4, "fat": 9}

# An adult's reference intakes on UK and EU labels, in kcal and grams.
_DAILY_VALUES = {
    "energy": 2000, "fat": 70, "saturates": 20, "sugars": 90, "salt": 6, "protein": 50,
    "carbs": 260,
}  # fmt: skip

# Grams: green up to and red above, per 100 g; and red above, in a portion of over 100 g.
_FSA_LIMITS = {
    "fat": (3, 17.5, 21),
    "saturates": (1.5, 5, 6),
    "sugars": (5, 22.5, 27),
    "salt": (0.3, 1.5, 1.8),
}
_FSA_POINTS = {"green": 1, "amber": 2, "red": 3}


def _known_amounts(nutrition: Nutrition) -> dict[str, float]:
    sodium = nutrition.sodium_mg
    amounts = {
        "energy": nutrition.kcal,
        "fat": nutrition.fat_g,
        "saturates": nutrition.saturated_fat_g,
        "sugars": nutrition.sugar_g,
        "salt": None if sodium is None else sodium * SALT_G_PER_SODIUM_MG,
        "protein": nutrition.protein_g,
        "carbs": nutrition.carbs_g,
    }
    return {name: amount for name, amount in amounts.items() if amount is not None}


def balance_score(nutrition: Nutrition) -> float | None:
    """Yera et al.'s distance, in kcal, from the 50/20/30 ideal. Lower is better."""
    kcal, carbs = nutrition.kcal, nutrition.carbs_g
    protein, fat = nutrition.protein_g, nutrition.fat_g
    if kcal is None or carbs is None or protein is None or fat is None:
        return None
    distance = (
        abs(4 * carbs - IDEAL_SHARES["carbs"] * kcal)
        + abs(4 * protein - IDEAL_SHARES["protein"] * kcal)
        + abs(9 * fat - IDEAL_SHARES["fat"] * kcal)
    )
    return round(distance, 7)  # 44.41, without the float's noise


def daily_shares(nutrition: Nutrition) -> dict[str, float]:
    """Give each known nutrient as a share of an adult's day."""
    amounts = _known_amounts(nutrition)
    return {name: amount / _DAILY_VALUES[name] for name, amount in amounts.items()}


def energy_shares(nutrition: Nutrition) -> dict[str, float] | None:
    """Tell how the energy divides among carbs, protein and fat. The shares add up to 1."""
    amounts = _known_amounts(nutrition)
    if not IDEAL_SHARES.keys() <= amounts.keys():
        return None
    energy = {name: amounts[name] * _KCAL_PER_G[name] for name in IDEAL_SHARES}
    total = sum(energy.values())
    return {name: kcal / total for name, kcal in energy.items()} if total > 0 else None


def who_targets(nutrition: Nutrition) -> dict[str, bool]:
    """Give each WHO target that can be judged, and whether it is met (Howard et al., BMJ 2012)."""
    kcal = nutrition.kcal
    if not kcal:
        return {}
    met = {}
    if nutrition.protein_g is not None:
        met["protein"] = 0.10 <= 4 * nutrition.protein_g / kcal <= 0.15
    if nutrition.carbs_g is not None:
        met["carbs"] = 0.55 <= 4 * nutrition.carbs_g / kcal <= 0.75
    if nutrition.fat_g is not None:
        met["fat"] = 0.15 <= 9 * nutrition.fat_g / kcal <= 0.30
    if nutrition.sugar_g is not None:
        met["sugars"] = 4 * nutrition.sugar_g / kcal < 0.10
    if nutrition.saturated_fat_g is not None:
        met["saturates"] = 9 * nutrition.saturated_fat_g / kcal < 0.10
    if nutrition.sodium_mg is not None:
        met["salt"] = nutrition.sodium_mg / 1000 < 0.2 * kcal * _MJ_PER_KCAL
    if nutrition.fibre_g is not None:
        met["fibre"] = nutrition.fibre_g > 3 * kcal * _MJ_PER_KCAL
    return met


def fsa_lights(nutrition: Nutrition, serving_grams: float | None) -> dict[str, Light]:
    """Give a light for each known nutrient. There are none without a weight."""
    if not serving_grams:
        return {}
    amounts = _known_amounts(nutrition)
    lights: dict[str, Light] = {}
    for name, (green, red, red_portion) in _FSA_LIMITS.items():
        if name not in amounts:
            continue
        per_100g = round(amounts[name] * 100 / serving_grams, 6)
        if per_100g > red or (serving_grams > 100 and round(amounts[name], 6) > red_portion):
            lights[name] = "red"
        else:
            lights[name] = "green" if per_100g <= green else "amber"
    return lights


def fsa_score(lights: dict[str, Light]) -> int | None:
    """From 4 (best) to 12. It needs all four lights."""
    if len(lights) < len(_FSA_LIMITS):
        return None
    return sum(_FSA_POINTS[light] for light in lights.values())


def score(
    nutrition: Nutrition,
    lights: dict[str, Light],
    grade: Grade | None = None,
    grade_points: int | None = None,
    grade_estimated: bool | None = None,
) -> Scores:
    targets = who_targets(nutrition)
    return Scores(
        balance=balance_score(nutrition),
        who=sum(targets.values()) if targets else None,
        who_out_of=len(targets) or None,
        fsa=fsa_score(lights),
        grade=grade,
        grade_points=grade_points,
        grade_estimated=grade_estimated,
    )
