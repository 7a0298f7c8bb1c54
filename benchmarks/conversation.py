"""How much the conversation understands, and how fast it answers.

    python -m benchmarks.conversation [--misses]
    python -m benchmarks.conversation --time DATABASE --user ID

Each set of sentences is cut in two by a checksum of the text. The figures are of one half, and
--misses shows only the other, so that examples can be improved without tuning to the figures.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
import zlib
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.datasets import SHARED_DATA
from engine.application import Application
from engine.conversation import Conversation
from tests.conversation.scene import labelled, seated, stored

LISTS = "recommend search refine"
# The publishers' labels whose meaning has a counterpart here. Others, such as QookA's
# "ingredient" and "preparation", mix what whydish answers with what it declines.
INTENTS_BY_LABEL = {
    "calories": "nutrition",
    "nutrition_info": "nutrition",
    "cook_time": "time",
    "ingredients_list": "ingredients",
    "meal_suggestion": LISTS,
    "recipe": f"{LISTS} show steps ingredients",
    "what_can_i_ask_you": "help",
    **dict.fromkeys(("greeting", "goodbye", "thank_you", "are_you_a_bot"), "chat"),
    **dict.fromkeys(
        (
            "oos", "food_last", "ingredient_substitution", "measurement_conversion",
            "shopping_list", "shopping_list_update", "cooking_technique", "equipment", "knowledge",
            "temperature",
        ),
        "unknown",
    ),
}  # fmt: skip
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_people = count()


def is_reported(text: str) -> bool:
    return zlib.crc32(text.encode()) % 2 == 1


def mistyped(text: str) -> str:
    """One slip in a word of four letters or more: a letter dropped, doubled, swapped or missed."""
    random, words = Random(text), text.split()
    long = [n for n, word in enumerate(words) if len(word) > 3 and word.isalpha()]
    if not long:
        return text
    word = words[place := random.choice(long)].lower()
    n = random.randrange(len(word) - 1)
    row = next((row for row in KEY_ROWS if word[n] in row), word[n] * 2)
    beside = row[abs(row.index(word[n]) - 1)]
    slips = (word[n + 1], word[n] * 2 + word[n + 1], word[n + 1] + word[n], beside + word[n + 1])
    words[place] = word[:n] + random.choice(slips) + word[n + 2 :]
    return " ".join(words)


def public() -> list[tuple[str, str, str]]:
    """Groups, right intents and texts. No intent is right or wrong for an unmapped label."""
    path = SHARED_DATA / "utterances" / "public.jsonl"
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    found = []
    for row in rows:
        mixed = row["label"] == "recipe" and "clinc" not in row["source"]
        found.append(
            (row["label"], "" if mixed else INTENTS_BY_LABEL.get(row["label"], ""), row["text"])
        )
    return found


def understanding(app: Application, rows: list[tuple[str, str, str]], misses: bool) -> None:
    for typing in (str, mistyped):
        right: dict[str, list[bool]] = defaultdict(list)
        changes = asked = 0
        conversation = seated(app, user := f"tester {next(_people)}")
        screen, before = [card.id for card in app.cookbook.search(limit=5)], stored(app, user)
        for group, intents, text in rows:
            if is_reported(text) == misses:
                continue
            conversation = Conversation(app, user)
            conversation.look_at(screen, screen[0])
            reply = conversation.ask(typing(text))
            asked += 1
            if stored(app, user) != before:
                changes += 1
                print(f"  changed something: {typing(text)}")
                conversation.undo()
            if intents:
                is_right = reply.intent in intents.split()
                right["declined" if intents == "unknown" else "understood"].append(is_right)
                if misses and not is_right:
                    print(f"  {group} taken for {reply.intent}: {typing(text)}")
        shares = (f"{kind} {statistics.mean(r):.1%} of {len(r)}" for kind, r in right.items())
        how = "as written" if typing is str else "mistyped"
        print(f" {how}: {', '.join(shares)}; {changes} changes in {asked}")


def timing(app: Application, user: str) -> None:
    conversation = Conversation(app, user)
    conversation.warm_up()
    taken = []
    for _, text in labelled("phrasings.txt"):
        conversation.ask("clear filters")
        start = time.process_time()
        conversation.ask(text)
        taken.append((1000 * (time.process_time() - start), text))
    cuts = statistics.quantiles([ms for ms, _ in taken], n=20)
    print(f"{len(taken)} answers, CPU ms: median {cuts[9]:.0f}, 95th percentile {cuts[18]:.0f}")
    for ms, text in sorted(taken, reverse=True)[:8]:
        print(f"  {ms:.0f}  {text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--misses", action="store_true", help="list the development half's misses")
    parser.add_argument("--time", type=Path, metavar="DATABASE", help="time answers on a copy")
    parser.add_argument("--user", default="me")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "whydish.db"
        if options.time:
            shutil.copy(options.time, path)
        app = Application(path)
        if options.time:
            timing(app, options.user)
        else:
            print("Our own phrasings")
            own = [(intents, intents, text) for intents, text in labelled("phrasings.txt")]
            understanding(app, own, options.misses)
            print("Public questions")
            understanding(app, public(), options.misses)
        app.db.close()


if __name__ == "__main__":
    main()
