"""Rows are the flat form of views, which JSON output, exports and DataFrames share."""

from typing import Any

from msgspec.structs import asdict

from engine.adapting.results import Substitute
from engine.application.views import (
    Adaptation,
    Answer,
    Explanation,
    PastMeal,
    RecipePage,
    Substitutes,
    Suggestions,
)
from engine.sentences.phrases import whole
from store.records import Nutrition, Profile, Recipe, RecipeFacts

Row = dict[str, Any]

RECOMMENDATION_COLUMNS = ("user", "recipe", "name", "rank", "score", "reason")
MEAL_COLUMNS = ("date", "recipe", "name", "eaters")
SUBSTITUTE_COLUMNS = Substitute.__struct_fields__
PROVENANCE = ("model", "seed", "health", "rerank", "simulated", "denoise")
COLUMNS: dict[str, tuple[str, ...]] = {
    "recommendations": ("user", "recipe", "name", "rank", "score", *PROVENANCE),
    "explanations": (
        "user", "recipe", "style", "explained", "because", "text", "evidence", "best", "rank",
        *PROVENANCE, "link",
    ),
    "recipes": (
        "id", "name", "ingredients", "steps", "servings", "minutes", "nutrition", "scores",
        "allergens", "unidentified", "source", "source_id", "tags", "description", "url",
        "notes", "linked", "aliases", "serving_grams", "published",
    ),
    "ratings": (
        "user", "recipe", "stars", "date",
        "user_source", "user_source_id", "recipe_source", "recipe_source_id",
    ),
    "history": MEAL_COLUMNS,
    "plan": ("date", "recipe", "name", "servings", "eaters", "kept", "leftovers_of"),
    "wishes": ("user", "wish", "plan_start"),
    "pantry": ("user", "kind", "food", "text"),
    "rules": (
        "antecedents", "consequent", "antecedent_names", "consequent_name", "people", "both",
        "support", "confidence", "lift", *PROVENANCE,
    ),
}  # fmt: skip


def recipe_row(id_: str, recipe: Recipe, facts: RecipeFacts) -> Row:
    # "contains" sorts first, and so is written last.
    findings = sorted(facts.allergens, key=lambda finding: finding.certainty, reverse=True)
    return {
        "id": id_,
        "name": recipe.name,
        "ingredients": recipe.ingredients,
        "steps": recipe.steps,
        "servings": whole(recipe.servings),
        "minutes": recipe.minutes,
        "nutrition": asdict(facts.nutrition),
        "scores": asdict(facts.scores),
        "allergens": {finding.allergen: finding.certainty for finding in findings},
        "unidentified": facts.unidentified,
        "source": recipe.source,
        "source_id": recipe.source_id,
        "tags": recipe.tags,
        "description": recipe.description,
        "url": recipe.url,
        "notes": recipe.notes,
        "linked": [asdict(copy) for copy in recipe.linked],
        "aliases": recipe.aliases,
        "serving_grams": recipe.serving_grams,
        "published": _published(recipe, facts),
    }


def _published(recipe: Recipe, facts: RecipeFacts) -> Row | None:
    """Give the source's own figures, where `nutrition` has an estimate or a correction instead."""
    is_shown = recipe.nutrition in (facts.nutrition, Nutrition())
    return None if is_shown or recipe.nutrition.estimated else asdict(recipe.nutrition)


def explanation_row(explanation: Explanation) -> Row:
    row = asdict(explanation)
    del row["reason"], row["label"], row["weak"]
    return row


def page_row(page: RecipePage) -> Row:
    card, whole, check = page.card, page.card.facts.whole_dish, page.card.facts.figure_check
    return recipe_row(card.id, page.recipe, card.facts) | {
        "allergen_causes": [
            {"allergen": found.allergen, "certainty": found.certainty, "cause": found.cause}
            for found in card.facts.allergens
        ],
        "unweighed": card.facts.unweighed,
        "whole_dish": whole
        and {
            "grams": whole.grams,
            "nutrition": asdict(whole.nutrition),
            "per_100g": asdict(whole.per_100g),
        },
        "figure_check": check and asdict(check),
        "lights": card.facts.lights,
        "course": card.facts.course,
        "conflicts": card.conflicts,
        "notice": page.notice,
    }


def recommendation_rows(found: Suggestions) -> list[Row]:
    values = (
        (found.user, i.card.id, i.card.name, i.rank, i.score, i.headline) for i in found.items
    )
    return [dict(zip(RECOMMENDATION_COLUMNS, each, strict=True)) for each in values]


def meal_row(meal: PastMeal) -> Row:
    values = meal.day, meal.card.id, meal.card.name, meal.eaters
    return dict(zip(MEAL_COLUMNS, values, strict=True))


def answer_row(answer: Answer) -> Row:
    return {"text": answer.text, "recipes": [card.id for card in answer.recipes], **answer.details}


def substitutes_row(found: Substitutes) -> Row:
    return asdict(found) | {"options": [asdict(option) for option in found.options]}


def adaptation_row(adaptation: Adaptation, saved: str | None = None) -> Row:
    """`saved` is the id that the adapted recipe was kept under."""
    recipe, facts = adaptation.recipe, adaptation.after
    return {
        "recipe": adaptation.original.id,
        "asked": adaptation.asked.labels,
        "verdict": adaptation.verdict,
        "changes": [asdict(change) for change in adaptation.lines],
        "problems": adaptation.problems,
        "grade_before": adaptation.before.scores.grade,
        "grade": facts.scores.grade if facts else None,
        "adapted": recipe_row("", recipe, facts) | {"id": saved} if recipe and facts else None,
        "saved": saved,
        "text": adaptation.text,
    }


def profile_row(user: str, profile: Profile, portrait: Answer) -> Row:
    return {"user": user, **asdict(profile), "text": portrait.text, **portrait.details}
