"""This module holds the things that a request can name, and the measures that it can bound."""

from typing import Literal, NamedTuple

from msgspec import Struct

# "words" are any words that the vocabulary lacks. They are matched as text, and by meaning.
TermKind = Literal[
    "food", "dish", "cuisine", "course", "method", "equipment", "flavour", "mood", "words"
]
Measure = Literal[
    "minutes", "kcal", "fat", "saturates", "sugars", "salt", "sodium", "protein", "carbs",
    "fibre", "ingredients", "stars",
]  # fmt: skip
# These have no unit, so a request can lean towards them and cannot bound them.
Quality = Literal["health", "heat", "vegetables"]

_LABELS = {
    "main": "main dish", "side": "side dish", "kids": "for kids", "baby": "for a baby",
    "comfort": "comfort food", "party": "for a party", "gift": "for a gift",
}  # fmt: skip


class Term(Struct, frozen=True):
    kind: TermKind
    name: str

    @property
    def label(self) -> str:
        if self.kind == "words":
            return f'"{self.name}"'
        return self.name.title() if self.kind == "cuisine" else _LABELS.get(self.name, self.name)


class Scale(NamedTuple):
    """This is a measure's unit, and the amounts in one serving that count as little and as much."""

    unit: str
    low: float
    high: float

    def amount(self, value: float) -> str:
        return f"{round(value, 2 if value < 1 else 1 if value < 10 else 0):,g} {self.unit}"


# The low figures for salt, saturates and sugars are about an eighth of a day's.
SCALES: dict[Measure, Scale] = {
    "minutes": Scale("min", 30, 120),
    "kcal": Scale("kcal", 450, 700),
    "fat": Scale("g fat", 10, 30),
    "saturates": Scale("g saturates", 3, 10),
    "sugars": Scale("g sugars", 10, 30),
    "salt": Scale("g salt", 0.75, 2),
    "sodium": Scale("mg sodium", 300, 800),
    "protein": Scale("g protein", 10, 25),
    "carbs": Scale("g carbs", 20, 60),
    "fibre": Scale("g fibre", 2, 6),
    "ingredients": Scale("ingredients", 6, 14),
    "stars": Scale("stars", 3, 4.3),
}
