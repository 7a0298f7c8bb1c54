"""This module runs one turn of the conversation, and the recipes that its words refer to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from engine.application import Application
from engine.application.session import Session
from engine.application.views import Card, RecipePage
from engine.conversation.memory import Awaited, Memory
from engine.conversation.names import RecipeNames
from engine.conversation.reading import lexicon
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.things import halves, trimmed
from engine.conversation.reading.tokens import Token, Tokens, at, has
from engine.conversation.reading.understanding import Reading, Setting
from engine.conversation.reply import Said
from engine.matching.vocabulary import Vocabulary
from engine.sentences.phrases import counted, listed
from store.errors import NotFoundError, WhydishError

_BEFORE_A_NAME = frozenset({
    "the", "for", "in", "not", "of", "about", "make", "cook", "bake", "prepare", "is", "does", "a",
    "than", "like", "to", "why", "rate", "give", "gave", "rated", "save", "show", "open", "no",
    "and", "or", "vs", "with", "compare", "suggest", "recommend", "made", "my", "hide", "are", "",
})  # fmt: skip
_BEFORE_A_COUNT = frozenset({"top", "x", "am"})
_MOST_AT_ONCE = 10
_MOST_PLACES = 30
_FEW = 3
OF_ITS_PARTS = frozenset({
    "ingredients", "steps", "time", "nutrition", "quality", "keeping", "tools", "temperature",
    "doneness", "convert", "servings", "missing",
})  # fmt: skip
_DESCRIBING = frozenset({"cuisine", "course", "diet", "mood", "method", "healthy"})


class UnclearError(WhydishError):
    """whydish must ask which recipe is meant."""

    def __init__(self, question: str, cards: list[Card], turn: "Turn", name: Token | None) -> None:
        super().__init__(question)
        self.candidates, self.turn, self.name = cards, turn, name


class NoSuchRecipeError(NotFoundError):
    def __init__(self, name: Token, nearest: str) -> None:
        self.name, self.lack = name, f'The cookbook has no recipe called "{name.typed}".'
        super().__init__(self.lack + (nearest and f" It does have {nearest}."))


def chosen(recipe: str) -> Token:
    """Stands for a recipe that is settled, whatever the screen shows later."""
    return Token("it", "chosen", recipe)


@dataclass(frozen=True)
class Turn:
    session: Session
    memory: Memory
    names: RecipeNames
    reading: Reading

    @property
    def app(self) -> Application:
        return self.session.app

    @property
    def user(self) -> str:
        return self.session.user

    @property
    def tokens(self) -> Tokens:
        return self.reading.tokens

    @property
    def text(self) -> str:
        """Return the words with their spelling corrected."""
        return " ".join(token.word for token in self.tokens)

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.app.foods.knowledge)

    def ask_first(self, question: str, on_yes: Callable[[], Said]) -> Said:
        """Ask before a change. Only a yes in the very next turn makes it."""
        self.memory.awaited = Awaited("yes", self.reading, on_yes)
        return Said(f'{question} Say "yes" if so.')

    def page(self, card: Card) -> RecipePage:
        """Return the recipe with its amounts as the person last asked for them."""
        cookbook, thread = self.app.cookbook, self.memory.about(card.id)
        page = cookbook.page_of(structs.replace(card, units=thread.units or card.units))
        return cookbook.scaled(page, times=thread.factor)

    def saying(self, tokens: Tokens) -> "Turn":
        return replace(self, reading=replace(self.reading, tokens=tokens))

    def without(self, token: Token) -> "Turn":
        return self.saying([each for each in self.tokens if each is not token])

    def card(self, recipe: str) -> Card:
        return self.session.card(recipe)

    def listed(self) -> Sequence[str]:
        """Give the list on screen, or else the person's recommendations."""
        if not self.memory.listed:
            found = self.session.recommend()
            self.memory.listed = [item.card.id for item in found.items]
        return self.memory.listed

    def references(self) -> list[Token]:
        """Give the tokens that may stand for a recipe, in order."""
        tokens = self.tokens
        found = []
        for index, token in enumerate(tokens):
            before, after = at(tokens, index - 1), at(tokens, index + 1)
            if before.word == "the" and after.word == "one" and token.kind in _DESCRIBING:
                found.append(Token(token.word, "thing", typed=token.typed, parts=(token,)))
            lead = tokens[max(0, index - 3) : index]
            is_led = before.word in _BEFORE_A_NAME or has(lead, "the", "a", "in", "of")
            is_led &= index > 0 or after.word not in (".", ",")  # "Yikes." only exclaims.
            is_name = token.kind == "other" and (
                self.reading.is_order
                or (
                    (before.word == "the" or (is_led and not has(tokens, "<it>")))
                    and token.word not in lexicon.other_words()
                )
            )
            is_count = before.word in _BEFORE_A_COUNT or finds([after], "@counted_thing")
            is_heat = before.word == "at" and token.kind == "number" and token.value > _MOST_PLACES
            is_place = token.kind == "number" and not (is_count or is_heat)
            is_pointing = token.kind == "it" and after.kind != "thing"
            if token.kind in ("chosen", "place", "thing") or is_name or is_place or is_pointing:
                found.append(token)
        return found

    def recipe(self, references: Sequence[Token] | None = None, *, sure: bool = False) -> Card:
        """Give the one recipe that the sentence is about, which becomes the focus.

        For a change it must be `sure`: then nothing is taken on likelihood.
        """
        references = self.references() if references is None else references
        passed_over = ("it", "number") if has(references, "<it>") else ("it",)
        named = [token for token in references if token.kind not in passed_over]
        named = [token for token in named if sure or not self.is_a_detail(token)]
        firmest = ("chosen", "place", "thing", "number", "other")
        card = self.resolve(min(named, key=lambda t: firmest.index(t.kind), default=None), sure)
        self.memory.focus = card.id
        self.memory.discuss(card.id)
        return card

    def is_a_detail(self, name: Token) -> bool:
        """At a recipe, "the rice" and "the sauce" are parts of it, and name no other recipe."""
        memory = self.memory
        if name not in self.tokens or self.reading.act not in OF_ITS_PARTS:
            return False
        if finds(name.parts, "^ @part_of_a_dish $"):
            return bool(memory.focus or (memory.listed and has(self.tokens, "the")))
        if not (name.foods and memory.focus) or memory.setting is Setting.LIST:
            return False
        knowledge, facts = self.app.foods.knowledge, self.card(memory.focus).facts
        if not {*facts.foods, *facts.families}.isdisjoint(knowledge.foods_in(name.word)):
            return True
        is_definite = at(self.tokens, self.tokens.index(name) - 1).word == "the"
        is_listed = is_definite and self.names.among(name, self.listed())
        return not (
            is_listed or self.names.exactly(name) or (is_definite and name.parts[-1].is_dish)
        )

    def several_recipes(self) -> list[Card]:
        """Return those of "the first two", "1 and 3" or "both", or none if only one is meant."""
        words, shown = self.reading.words, self.listed()
        for span in spans(words, "<place>|top <number>"):
            count, is_from_end = int(words[span[-1]].value), words[span.start].value == -1
            return [self.card(id_) for id_ in (shown[-count:] if is_from_end else shown[:count])]
        if finds(words, "all of? <them>, <them> all") and self.reading.is_order:
            return [self.card(id_) for id_ in shown[:_MOST_AT_ONCE]]
        places = [token for token in self.references() if token.kind in ("place", "number")]
        if len(places) > 1 and not finds(words, "<place> for <number>"):  # It gives servings.
            return list(map(self.resolve, places))
        discussed, focus = self.memory.discussed, self.memory.focus
        among = discussed[-2:] if len(discussed) > 1 else shown
        if finds(words, "the other|others|rest !of"):
            among = shown if len(shown) <= _FEW or finds(words, "others|rest") else among
            return [self.card(id_) for id_ in among[:_MOST_AT_ONCE] if id_ != focus]
        is_plural = self.memory.opened is None and finds(words, "they, them")
        if finds(words, "<place> one? of <them>"):
            return []
        if finds(words, "both|these|those, the two") or is_plural:
            is_meant = len(among) <= _FEW or not (self.reading.is_order or self.memory.opened)
            return [self.card(id_) for id_ in among[:_MOST_AT_ONCE]] if is_meant else []
        return []

    def two_recipes(self) -> tuple[Card, Card] | None:
        references = self.references()
        if len(references) == 1 and references[0].kind == "thing":
            for pair in halves(references[0]):
                if all(self.names.anywhere(half) for half in pair):
                    split = [
                        t for old in self.tokens for t in (pair if old in references else [old])
                    ]
                    return self.saying(split).two_recipes()
        named = [token for token in references if token.kind != "it"]
        if not named:
            return None
        first, second = [None, *named] if len(named) == 1 else named[:2]
        return self.resolve(first), self.resolve(second)

    def resolve(self, reference: Token | None, sure: bool = False) -> Card:
        if reference is None or reference.kind == "it":
            return self._focus(sure)
        if reference.kind == "chosen":
            return self.card(reference.value)
        if reference.kind in ("place", "number"):
            return self._at_place(reference)
        return self._named(reference, sure)

    def _focus(self, sure: bool) -> Card:
        if self.memory.focus:
            return self.card(self.memory.focus)
        shown = self.listed()
        if not shown:
            raise NotFoundError("Which recipe do you mean? There is no list yet, so give its name.")
        if sure and len(shown) > 1:
            cards = [self.card(id_) for id_ in shown[:10]]
            raise UnclearError("Which recipe do you mean?", cards, self, None)
        return self.card(shown[0])

    def _at_place(self, reference: Token) -> Card:
        shown, place = self.listed(), int(reference.value)
        counts_back = reference.kind == "place" and -len(shown) <= place < 0
        if place == reference.value and (1 <= place <= len(shown) or counts_back):
            return self.card(shown[place - (place > 0)])
        if reference.kind == "number" and reference.typed.isdigit() and place > 10 + len(shown):
            return self.card(reference.typed)  # an id
        size = counted(len(shown), "recipe")
        raise NotFoundError(f"The list has {size}, so there is no number {reference.value:g}.")

    def _named(self, name: Token, sure: bool) -> Card:
        found = self._fitting(name, sure)
        if not found and not sure and (shorter := trimmed(name)):
            found = self._fitting(shorter, sure)
        if len(found) == 1:
            in_view = found[0].id in (self.memory.focus, *self.listed())
            if not sure or in_view or 3 * len(name.word.split()) > len(found[0].name.split()):
                return found[0]
        self.memory.focus = None  # "it" would now mean this name
        if found:
            raise UnclearError(f'Which do you mean by "{name.typed}"?', found, self, name)
        nearest = listed([card.name for card in self.names.nearest(name)])
        raise NoSuchRecipeError(name, nearest)

    def _of_a_kind(self, word: Token) -> list[str]:
        """ "The Mexican one" need not have that in its name."""
        facet = f"{word.term.kind}:{word.term.name}" if word.term else ""
        return [
            id_ for id_ in self.listed()[:_MOST_AT_ONCE] if facet in self.card(id_).facts.facets
        ]

    def _fitting(self, name: Token, sure: bool) -> list[Card]:
        """What the person can see comes first, then what they have rated, then the cookbook."""
        names, focus = self.names, self.memory.focus
        in_view = names.among(name, list(dict.fromkeys([*filter(None, [focus]), *self.listed()])))
        if not in_view and len(name.parts) == 1 and name.parts[0].kind in _DESCRIBING:
            in_view = self._of_a_kind(name.parts[0])
        exact = names.exactly(name)
        if seen := [card for card in exact if card.id in in_view]:
            return [card for card in seen if card.id == focus] or seen
        if self.reading.act in ("what_if", "unrate", "ignore", "heed", "standing"):
            in_view = names.rated_among(name) or in_view
            if seen := [card for card in exact if card.id in in_view]:
                return seen
        if self.reading.act == "why_not":  # so it is hardly one that they can see
            unseen = [card for card in exact or names.anywhere(name) if card.id not in in_view]
            if unseen:
                return unseen
        cards = [
            self.card(id_) for id_ in ([focus] if focus and focus in in_view else in_view[:10])
        ]
        if exact and (sure or not cards or (len(exact) == 1 and " " in name.word)):
            return cards * sure + exact
        earlier = [] if cards or sure else names.among(name, self.memory.seen)[:1]
        return cards or list(map(self.card, earlier)) or names.anywhere(name)
