"""Gives an adapted recipe its steps and its name."""

import re

from engine.adapting.changes import DishChanges
from engine.adapting.choices import Choices
from engine.adapting.judge import Judge, has_words, with_only
from engine.adapting.offers import LABELS, Offer, label_against
from engine.adapting.steps import names_food, renaming, rescaled, rewritten, without_doneness
from engine.food.parsed import ParsedLine
from engine.food.table import Food
from engine.food.words import Key, key_of
from engine.sentences.phrases import listed
from store.records import Recipe

_MOST_ROUNDS = 6  # Each round finds only the first cause of each offence.
_PLAINER = {"floured": "dusted", "buttered": "greased"}
_EQUIPMENT = r"(?:\S+ ){0,2}(?:pan|dish|tin|tray|sheet|surface|board|counter|bowl|hands)"
_EGG_WASH = re.compile(r"\b(an )?egg wash", re.IGNORECASE)
_ANIMALS = frozenset({"meat", "seafood"})
_PREPARED = re.compile(
    r"^(?:(?:firm|canned|cooked|chopped|peeled|mashed|crushed|sliced|diced|large|skinless|raw) )+"
)


class Reworder:
    """`mended` has the offences of the lines that were changed."""

    def __init__(self, original: Recipe, choices: Choices, judge: Judge, mended: set[str]) -> None:
        self._recipe, self._choices, self._judge, self._mended = original, choices, judge, mended
        self._lines, self._offers = choices.lines, choices.offers

    def steps(self, recipe: Recipe) -> list[str]:
        """A step may also bring in a food of its own, as in "serve with crusty bread"."""
        names = {at: step_name(o) for at, o in self._offers.items() if not o.is_same_food}
        rename = renaming(self._lines, names)
        shares = {at: o.lines[0].share for at, o in self._offers.items() if o.lines}
        ratio_of = renaming(self._lines, {at: r for at, r in shares.items() if r != 1})
        steps = list(recipe.steps)
        if any(self._lines[at].name == "eggs" for at in names):
            steps = [_EGG_WASH.sub(lambda said: "a " * bool(said[1]) + "glaze", s) for s in steps]
        steps = [rewritten(rescaled(step, ratio_of), rename) for step in steps]
        for _ in range(_MOST_ROUNDS):
            causes = self._judge.causes(with_only(recipe, name=recipe.name, steps=tuple(steps)))
            mended = [self._without_causes(step, causes) for step in steps] if causes else steps
            if mended == steps:
                break
            steps = mended
        if self._mended and _ANIMALS.isdisjoint(self._judge.facts(with_only(recipe)).families):
            steps = [without_doneness(step) for step in steps]
        return [step for step in steps if step]

    def _without_causes(self, step: str, causes: list[str]) -> str:
        judge = self._judge
        here = [key_of(cause) for cause in causes if has_words(step, cause)]

        def rename(key: Key, food: Food | None) -> str | None:
            if not food or not any(cause[-len(key) :] == key for cause in here):
                return None
            offences, words = judge.offences_of([food.name]), " ".join(key)
            label = label_against(offences)
            if re.search(rf"(?:free|vegan) {words}", step, re.IGNORECASE):
                return None
            if "made" in food.roles and offences <= self._mended:
                written = next(iter(re.findall(rf"\b{words}\w*", step.lower())), words)
                return f"{label} {written}" if label else None
            offer = self._choices.best_for(judge.knowledge.parse(food.name))
            name = listed([text for text in offer.texts if text != "water"]) if offer else None
            return None if name and name in step else name

        if not here:
            return step
        for word, other in _PLAINER.items():
            if any(word in cause for cause in here):
                step = re.sub(rf"{word}(?= {_EQUIPMENT})", other, step).replace(f"{word} ", "")
        return rewritten(step, rename)

    def title(self) -> str:
        title = self._recipe.name
        named = {
            place: _title_word(offer, self._lines[place])
            for place, offer in self._offers.items()
            if not offer.is_same_food and names_food(title, self._lines[place])
        }
        names = {place: name for place, name in named.items() if name is not None}
        return rewritten(title, renaming(self._lines, names), is_title=True) or title

    def name(self, recipe: Recipe, asked: DishChanges) -> str:
        """A title gets a word such as "Vegan" only for what the changed lines explain."""
        title = self.title()
        in_title = self._judge.offences(with_only(recipe, name=title))
        wanted = in_title | {*asked.diets, *asked.allergens}
        claimed = (wanted or self._mended) & self._mended - {"pescatarian"}
        labels = dict.fromkeys(label for name, label in LABELS.items() if name in claimed)
        if labels and in_title <= self._mended:
            return " ".join([*(label.title() for label in labels), title])
        if title != self._recipe.name:
            return title
        if len(asked.less) == 1:
            return f"{title} (less {asked.less[0]})"
        return f"{title} ({'lighter' if asked.less else 'adapted'})"


def step_name(offer: Offer) -> str:
    names = [_PREPARED.sub("", line.name) for line in offer.lines if line.name]
    if len(names) < 2:
        return "".join(names)
    if names[0].endswith("stock"):
        return names[0]
    is_pair = len(names) == 2 and all(line.share > 0.3 for line in offer.lines)
    return listed(names) if is_pair and "water" not in names else f"{names[0]} mixture"


def _title_word(offer: Offer, old: ParsedLine) -> str | None:
    """With vegan cheese, it is still Macaroni and Cheese. With vegan mince, Lamb Kofta is Kofta."""
    name = _PREPARED.sub("", offer.lines[0].name) if offer.lines else ""
    if name.split(" ")[0] in {*LABELS.values(), "veggie"}:
        return "" if "meat" in old.identity.families and "sausage" not in name else None
    return None if name and old.name and name.endswith(old.name) else name
