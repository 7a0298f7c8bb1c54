"""Holds what a screen calls the models and a recipe's allergens."""

from engine.sentences.phrases import listed
from store.records import Light, RecipeFacts, Sort

MODEL_SUMMARIES = {
    "hybrid": "shared tastes and shared ingredients together",
    "random": "chance, as a baseline",
    "popular": "what most people liked",
    "user-knn": "what the people most like you liked",
    "item-knn": "recipes with the same fans as yours",
    "bpr": "hidden factors, learned from pairs",
    "wrmf": "hidden factors, learned from likes",
    "lda": "topics in people's likes",
    "funk-svd": "hidden factors, learned from stars",
    "traits": "what your likes have in common",
    "content": "recipes that read like yours",
}
SORT_NAMES: dict[Sort, str] = {
    "popular": "popular",
    "rating": "best rated",
    "health": "healthiest",
    "quick": "quickest",
    "light": "fewest kcal",
    "name": "A to Z",
}


def allergen_summary(facts: RecipeFacts) -> str:
    """List the allergens without their causes. Where none was found, it says nothing."""
    sure = dict.fromkeys(f.allergen for f in facts.allergens if f.certainty == "contains")
    unsure = dict.fromkeys(f.allergen for f in facts.allergens if f.allergen not in sure)
    groups = {"Contains": sure, "May contain": unsure}
    said = [f"{verb} {listed(list(found))}." for verb, found in groups.items() if found]
    return " ".join(said + ["Not every ingredient was identified."] * bool(facts.unidentified))


def grade_light(facts: RecipeFacts) -> Light | None:
    if facts.scores.grade is None:
        return None
    return "green" if facts.scores.is_healthy else "amber" if facts.scores.grade == "C" else "red"
