"""How often the conversation answers rightly, and how fast.

    python -m benchmarks.conversation [--misses]
    python -m benchmarks.conversation --time DATABASE [--commands]

Our batches are judged by the whole answer (tests/conversation/judge.py). Public questions have only
their publishers' labels. Each public set is cut in two: the figures are of one half, and --misses
shows only the other, so that the grammar can be improved without tuning to the figures.
"""

import argparse
import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import zlib
from collections import defaultdict
from functools import partial
from itertools import chain, count, product
from pathlib import Path
from random import Random

from benchmarks.datasets import SHARED_DATA
from benchmarks.interactions import add_people
from engine.application import Application
from engine.application.session import Session
from engine.conversation import Conversation
from store.database import Database
from tests.conversation.judge import BATCHES, judged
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
    "ingredient_substitution": "substitute adapt",
    "oos": "unknown",
}  # fmt: skip
# What the reply must show, for each thing that CookDial's cooks asked. They cooked other recipes.
COOKING_ANSWERS = {
    "req_instruction": "step 3 of", "req_is_recipe_ongoing": "step 3 of", "req_repeat": "step 2",
    "req_is_recipe_finished": "more to do", "req_temperature": "°", "req_duration": "step 2",
    "req_parallel_action": "meantime|step 3", "req_amount": " has | lists no |, for ",
}  # fmt: skip
NARROWING = "something with rice, under 45 minutes, no garlic"
# They match much of a large cookbook, or none of it, or need several rankings.
DEMANDING = (
    "I have eggs, butter, flour, sugar, milk, onions, salt and tomatoes",
    "a vegan dessert with beef and no sugar, under 5 minutes",
    "anything like it but without salt or butter?",
    "something low in salt and high in protein, with chicken or fish",
    "a healthier version of the chocolate cake",
    "anything healthier like it?",
    "I have durian and quinoa",
    "a Thai breakfast with lamb, apples and cheese, under 100 calories",
    "no salt, sugar, butter, eggs, flour or pepper",
    "top rated, not spicy, not a dessert",
    "what if I were vegan?",
    "what if I gave it 1 star?",
    "what if I had never rated the chicken?",
    "why not the chiken casserol?",
    "why not the creamy cajun chicken pasta?",
    "compare the creamy cajun chicken pasta with the to die for crock pot roast",
    "why the creamy cajun chicken pasta?",
    "why this list?",
    "show me 30 recipes",
    "find easy",
    "find choclate chip cokies",
    "more",
    "which is the healthiest?",
    "what do you know about me?",
    "show my ratings",
    "I'm allergic to milk",
    "I hate salt",
)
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
            conversation = Conversation(Session(app, user))
            conversation.look_at(screen, screen[0])
            reply = conversation.ask(typing(text))
            asked += 1
            if stored(app, user) != before:
                changes += 1
                print(f"  changed something: {typing(text)}")
                conversation.session.undo()
            if intents:
                is_right = reply.intent in intents.split()
                right["declined" if intents == "unknown" else "understood"].append(is_right)
                if misses and not is_right:
                    print(f"  {group} taken for {reply.intent}: {typing(text)}")
        shares = (f"{kind} {statistics.mean(r):.1%} of {len(r)}" for kind, r in right.items())
        how = "as written" if typing is str else "mistyped"
        print(f" {how}: {', '.join(shares)}; {changes} changes in {asked}")


def batches(app: Application, misses: bool) -> None:
    for name in sorted(path.stem for path in BATCHES.glob("*.txt")):
        turns = list(judged(app, name))
        print(f" {name}: {sum(not failed for *_, failed in turns)} of {len(turns)} turns")
        for text, _, failed in turns if misses else ():
            if failed:
                print(f"  {text}: {', '.join(failed)}")


def cooking(app: Application, misses: bool, every: int) -> None:
    """Say each of CookDial's turns at the second step of one recipe."""
    with gzip.open(
        SHARED_DATA / "utterances" / "cookdial.jsonl.gz", "rt", encoding="utf-8"
    ) as file:
        rows = [json.loads(line) for line in file]
    middle = len(rows) // 2
    right, declined, limited = [], [], []
    for row in (rows[:middle] if misses else rows[middle:])[::every]:
        conversation = Conversation(Session(app))
        conversation.look_at([], app.cookbook.card("Lasagne").id)
        conversation.ask("step 2")
        reply = conversation.ask(row["text"])
        declined.append(reply.intent == "unknown")
        limited.append(bool(reply.limits or reply.changed))
        wanted = [COOKING_ANSWERS[label] for label in row["labels"] if label in COOKING_ANSWERS]
        if wanted:
            right.append(any(words in reply.text.lower() for words in "|".join(wanted).split("|")))
        if misses and (limited[-1] or declined[-1] or (wanted and not right[-1])):
            print(f"  {row['labels'][-1]}: {row['text']} -> {reply.text[:40]!r}")
    print(
        f" the kind of answer asked for: {statistics.mean(right):.1%} of {len(right)}; of all "
        f"{len(declined)}, {sum(declined)} were declined, and {sum(limited)} limited or changed"
    )


def timed(app: Application, user: str, narrowing: str, text: str) -> tuple[float, str]:
    """The milliseconds of CPU for one answer, after a list, and its intent."""
    conversation = Conversation(Session(app, user))
    shown = [card.id for card in conversation.ask(narrowing or "what should I cook?").recipes]
    conversation.look_at(shown, next(iter(shown), None))
    start = time.process_time()
    reply = conversation.ask(text)
    taken = 1000 * (time.process_time() - start)
    if reply.changed:
        conversation.session.undo()
    return taken, reply.intent


def whole_command(path: Path, user: str, *arguments: str) -> float:
    """The least of three, in seconds."""
    command = [sys.executable, "-m", "whydish", "--db", path, *arguments, "--user", user]
    run = partial(subprocess.run, command, check=True, capture_output=True)
    return min(timeit.repeat(run, repeat=3, number=1))


def timing(app: Application, every: int) -> None:
    texts = [*(text for _, text in labelled("phrasings.txt")[::every]), *DEMANDING]
    taken = defaultdict(list)
    for user in add_people(app):
        Conversation(Session(app, user)).warm_up()
        for narrowing, text in product(("", NARROWING), texts):
            ms, intent = timed(app, user, narrowing, text)
            taken[intent].append((ms, f"{text} ({user}{', filtered' * bool(narrowing)})"))
    taken["any"] = list(chain(*taken.values()))
    print("| Intent | Answers | Median, ms of CPU | 95% | Slowest | Which is |")
    print("| --- | --- | --- | --- | --- | --- |")
    for intent, answers in sorted(taken.items(), key=lambda pair: max(pair[1])):
        cuts = statistics.quantiles([ms for ms, _ in answers], n=20, method="inclusive")
        slowest, text = max(answers)
        figures = f"{len(answers):,} | {cuts[9]:.0f} | {cuts[18]:.0f} | {slowest:.0f}"
        print(f"| {intent} | {figures} | {text} |")


def command_timing(app: Application) -> None:
    people = add_people(app)
    first, second = (card.id for card in app.cookbook.search("curry", limit=2))
    print(f"| Seconds | {' | '.join(people)} |\n|{' --- |' * (len(people) + 1)}")
    for arguments in (
        ("why-not", first),
        ("compare", first, second),
        ("what-if", first, "1"),
        ("healthier", first),
        ("profile",),
        *(("ask", text) for text in ("hello", "why the second one?", *DEMANDING[:4])),
    ):
        seconds = (f"{whole_command(app.db.path, user, *arguments):.2f}" for user in people)
        print(f"| {' '.join(arguments)} | {' | '.join(seconds)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--misses", action="store_true", help="list the development half's misses")
    parser.add_argument("--time", type=Path, metavar="DATABASE", help="time answers on a copy")
    parser.add_argument("--commands", action="store_true", help="time whole commands instead")
    parser.add_argument("--every", type=int, default=1, help="take only each nth sentence")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "whydish.db"
        if options.time:
            Database(options.time).back_up(path)
        app = Application(path)
        if options.time and options.commands:
            command_timing(app)
        elif options.time:
            timing(app, options.every)
        else:
            print("Our batches")
            batches(app, options.misses)
            print("While cooking")
            cooking(app, options.misses, options.every)
            print("Public questions")
            understanding(app, public()[:: options.every], options.misses)
        app.db.close()


if __name__ == "__main__":
    main()
