"""Lists the words that keep recipes unidentified, so that the worst can be taught first."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from store.text import fold

if TYPE_CHECKING:
    from engine.food.knowledge import FoodKnowledge


class UnknownWord(Struct, frozen=True):
    word: str
    recipes: int  # It hides this many from anyone with an allergy or a diet.
    example: str  # This is a line that has it.
    guess: str | None
    guess_allergens: tuple[str, ...]

    @property
    def guess_text(self) -> str:
        """Give the guess with what confirming it would mean: "hazelnuts (tree nuts)"."""
        allergens = ", ".join(self.guess_allergens) or "no allergens"
        return f"{self.guess} ({allergens})" if self.guess else ""


def unknown_words(
    knowledge: "FoodKnowledge", unidentified: Iterable[tuple[str, ...]], limit: int
) -> list[UnknownWord]:
    """`unidentified` has each recipe's unidentified lines."""
    from engine.food.guesses import guess_food, words_to_teach
    from store.records import Recipe

    counts: Counter[str] = Counter()
    first_seen: dict[str, tuple[str, str]] = {}
    in_line: dict[str, list[str]] = {}
    for lines in unidentified:
        for line in lines:
            if line not in in_line:
                words = words_to_teach(knowledge.parse(line))
                in_line[line] = list(map(fold, words))
                for word in words:
                    first_seen.setdefault(fold(word), (word, line))
        counts.update({key: 1 for line in lines for key in in_line[line]})

    listed = []
    for key, count in counts.most_common(limit):
        word, example = first_seen[key]
        guess = guess_food(word)
        findings = knowledge.analyse(Recipe("", "", "", (guess,))).allergens if guess else ()
        allergens = tuple(finding.allergen for finding in findings)
        listed.append(UnknownWord(word, count, example, guess, allergens))
    return listed
