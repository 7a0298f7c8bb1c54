import pytest

from engine.food.knowledge import FoodKnowledge
from engine.starter.cookbook import starter_recipes


@pytest.fixture(scope="session")
def recipes():
    return starter_recipes()


@pytest.fixture(scope="session")
def facts(recipes):
    knowledge = FoodKnowledge()
    return {recipe.source_id: knowledge.analyse(recipe) for recipe in recipes}
