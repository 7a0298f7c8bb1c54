"""Orders well-known dishes so that a newcomer is asked about many kinds."""

from collections.abc import Sequence

from store.records import RecipeFacts

POOL = 300  # the best-known dishes that a first visit chooses from
ASKED = 12
# With so many raters, asking about the most rated dishes tells more than asking about varied ones.
FAMOUS = 30


def in_turns(recipes: Sequence[RecipeFacts]) -> list[int]:
    """Courses take turns, mains most often. Repeats of a dish, drinks and condiments come last."""
    served: dict[object, int] = {}
    turns = []
    for place, facts in enumerate(recipes):
        course, dish = facts.course, facts.dish or place
        last = dish in served or course in ("drink", "condiment")
        served[dish] = 1
        served[course,] = served.get((course,), 0) + (1 if course == "main" else 3)
        turns.append((last, served[course,]))
    return sorted(range(len(turns)), key=turns.__getitem__)
