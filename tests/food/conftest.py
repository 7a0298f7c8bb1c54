import pytest

from engine.food.knowledge import FoodKnowledge
from store.records import Recipe


@pytest.fixture(scope="session")
def knowledge():
    return FoodKnowledge()


@pytest.fixture(scope="session")
def analyse(knowledge):
    def facts_of(*lines, name="Dish", **fields):
        return knowledge.analyse(Recipe("test", "1", name, lines, **fields))

    return facts_of
