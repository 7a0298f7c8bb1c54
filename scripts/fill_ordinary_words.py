"""Writes engine/food/data/ordinary.txt, the English words that name no food, from WordNet 3.0.

    uv run python scripts/fill_ordinary_words.py /usr/share/wordnet

The folder is WordNet's database, which Debian packages as wordnet-base.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from engine.food.words import DATA

# These are the numbers of WordNet's lexicographer files.
FOOD, PLACE = 13, 15
THINGS_AND_QUALITIES = {4, 6, 7, 23, 25}
LIVING_OR_MATTER = {5, 20, 27}
# Further down a word's list, a sense as an animal, a plant or a substance is too rare to be meant.
LEADING_SENSES = 2
LONG = 7  # A rare word this long is unlikely to be a food in another language as well.
# These are foods in another language, or brands, and WordNet does not know it.
FALSE_FRIENDS = {
    "pain", "pane", "sale", "room", "bounty", "boost", "twirl", "revel", "crunch", "delight",
    "dream", "cluster", "helper", "crave", "silk", "ensure", "naked", "impossible", "beyond",
    "everything", "scotch", "kinder", "thin", "nutlike", "lactic", "oaten", "wheaten", "glutenous",
    "fishy", "beefy", "porcine", "bovine", "piscine", "cereal", "farinaceous", "lacteal", "doughy",
}  # fmt: skip
HEADER = (
    "# English words that name no food. Written by scripts/fill_ordinary_words.py from WordNet.\n"
)


class Sense(NamedTuple):
    file: int
    words: list[str]


def entries(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text().splitlines() if not line.startswith(" "))


def senses_by_word(folder: Path, part: str) -> dict[str, list[Sense]]:
    """Each single word's senses as that part of speech, the most usual first."""
    senses = {
        row[0]: Sense(int(row[1]), row[4 : 4 + 2 * int(row[3], 16) : 2])
        for row in entries(folder / f"data.{part}")
    }
    return {
        row[0]: [senses[offset] for offset in row[-int(row[2]) :]]
        for row in entries(folder / f"index.{part}")
        if row[0].isalpha() and len(row[0]) > 2
    }


def main(folder: Path) -> None:
    nouns, verbs, adjectives, adverbs = (
        senses_by_word(folder, part) for part in ("noun", "verb", "adj", "adv")
    )
    # A short word that WordNet's tagged texts never use is as likely to be a foreign food.
    attested = {row[0].partition("%")[0] for row in entries(folder / "cntlist.rev")}
    foods = {word for word, senses in nouns.items() if any(s.file == FOOD for s in senses)}
    barred = foods | FALSE_FRIENDS
    barred |= {
        word
        for word, senses in nouns.items()
        if any(sense.file in LIVING_OR_MATTER for sense in senses[:LEADING_SENSES])
    }
    barred |= {food.removesuffix("e") + end for food in foods for end in ("y", "ed", "ied")}
    irregular = defaultdict(list)
    for form, *lemmas in (*entries(folder / "verb.exc"), *entries(folder / "adj.exc")):
        irregular[lemmas[0]].append(form)

    lists = {
        "nouns": {
            word
            for word, senses in nouns.items()
            if word in attested
            or word in verbs
            or senses[0].file == PLACE
            or (len(word) >= LONG and all(sense.file in THINGS_AND_QUALITIES for sense in senses))
        },
        "verbs": set(verbs),
        "adjectives and adverbs": {w for w in adjectives if w in attested or w not in nouns},
    }
    lists["adjectives and adverbs"] |= set(adverbs)
    for lemma in (lists["verbs"] | lists["adjectives and adverbs"]) - barred:
        forms = (form for form in irregular[lemma] if form.isalpha() and form not in nouns)
        lists["adjectives and adverbs"].update(forms)
    lists = {name: words - barred for name, words in lists.items()} | {"foods": foods}

    notice = [
        line.strip().partition(" ")[2]
        for line in (folder / "data.adv").read_text().splitlines()[:29]
    ]
    text = HEADER + "".join(f"# {line}\n" for line in wrap(" ".join(notice), 98))
    for name, words in lists.items():
        rows = wrap(", ".join(sorted(words)), 1000)
        text += f"[{name}]\n" + "".join(row.removesuffix(",") + "\n" for row in rows)
    (DATA / "ordinary.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
