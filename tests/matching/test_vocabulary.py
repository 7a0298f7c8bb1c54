import pytest

from engine.food.facets.reader import plain_name
from engine.food.knowledge import FoodKnowledge
from engine.food.table import load_table
from engine.matching.tables import groups, named_in_refusals, notions
from engine.matching.terms import Term
from engine.matching.vocabulary import Vocabulary, relatives


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(FoodKnowledge({"Haselnüsse": "hazelnuts"}))


@pytest.mark.parametrize(
    ("phrase", "kind", "name"),
    [
        ("Szechuan", "cuisine", "chinese"),
        ("curries", "dish", "curry"),
        ("korma", "dish", "korma"),
        ("pudding", "course", "dessert"),
        ("courgettes", "food", "zucchini"),
        ("mince", "food", "mince"),
        ("haselnüsse", "food", "hazelnuts"),
        ("crock pot", "equipment", "slow cooker"),
        ("BBQ", "method", "barbecued"),
        ("on a budget", "mood", "cheap"),
        ("spag bol", "dish", "bolognese"),
        ("teriyaki", "dish", "teriyaki"),
        ("cosy", "mood", "comfort"),
    ],
)
def test_a_phrase_has_a_kind_and_a_plain_name(vocabulary, phrase, kind, name):
    assert vocabulary.term(phrase) == Term(kind, name)


@pytest.mark.parametrize(
    ("clause", "labels"),
    [
        ("I'd like a recipe for something Thai or Vietnamese", ["Thai or Vietnamese"]),
        ("something for a hangover", ["for a hangover"]),
        ("something like Nandos", ["like Nando's"]),
        ("something like Zizzi", ['"zizzi"']),
        ("I fancy a quick chicken curry", ["quick", "with chicken", "curry"]),
        ("something fancy for date night", ["fancy"]),
        ("a sweet potato stir-fry", ["with sweet potato", "stir-fry"]),
        ("a quick chilli", ["quick", "chili con carne"]),
        ("prawns with chilli", ["with prawns", "with chilli"]),
        ("pizza night w/ ham", ["pizza", "with ham"]),
        ("what can I make?", []),
        ("", []),
    ],
)
def test_a_clause_becomes_wishes(vocabulary, clause, labels):
    assert [want.label for want in vocabulary.wants(clause)] == labels


def test_a_refusal_rules_out_a_kind_and_counts_against_a_flavour(vocabulary):
    parts = vocabulary.refused("an oven, fried food, mushrooms or anything too sweet")
    assert [(type(part).__name__, part.label) for part in parts] == [
        ("Without", "no oven"),
        ("Without", "not fried"),
        ("Without", "no mushroom"),
        ("Avoid", "not sweet"),
    ]


def test_some_words_name_a_notion_only_when_refused(vocabulary):
    assert vocabulary.refused("spoil")[0].term == Term("mood", "perishable")
    assert vocabulary.term("spoil") is None


def test_each_name_of_a_notion_is_read_as_that_notion(vocabulary):
    refused = {term.name for term in named_in_refusals().values()}
    read = {name: vocabulary.term(name) for name in notions() if name not in refused}
    assert read == {name: Term("mood", name) for name in read}


def test_a_dish_knows_its_family():
    assert relatives(Term("dish", "korma")) == ["dish:curry", "cuisine:indian"]


def test_groups_name_only_known_foods():
    known = {*load_table().foods, *load_table().families.values()}
    assert not [f for foods in groups().values() for f in foods if plain_name(f) not in known]
