"""Cuts a text into clauses, and keeps each list of foods in one piece."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.conversation.reading.patterns import finds, fits, opening, spans
from engine.conversation.reading.tokens import Token, Tokens, at, has

_ENDS = (".", "?")
_LIST_JOINTS = (",", "and", "plus")
_LISTED = ("food", "dish", "other", "nutrient")


@dataclass(frozen=True, eq=False)
class Clause:
    tokens: Tokens
    joint: str = ""  # This word or mark ties it to the clause before. A sentence's first has none.
    has_question_mark: bool = False

    @property
    def is_question(self) -> bool:
        is_relative = has(self.tokens[:1], "who", "which", "whose", "where") and bool(self.joint)
        return not is_relative and bool(opening(self.tokens, "@question"))

    @property
    def asks_about_something(self) -> bool:
        """Tell "does it have nuts?" from "what can I cook?", which is a request."""
        is_request = opening(self.tokens, "@request")
        return (self.is_question and not is_request) or finds(self.tokens, "@enquiry")

    @property
    def is_plain(self) -> bool:
        """Tell whether it asks nothing, and neither hedges nor supposes."""
        return not (self.has_question_mark or self.is_question or finds(self.tokens, "@hedge"))


def clauses_of(tokens: Tokens) -> list[Clause]:
    """Return the clauses in order. A piece that is only filler, such as "ok", is dropped."""
    pieces = _with_lists_whole(_with_lists_whole(_pieces(_opened(tokens)), "and"), ",")
    clauses: list[Clause] = []
    for piece in pieces:
        if not fits(piece.tokens, "@filler+"):
            clauses.append(piece)
        elif clauses and piece.has_question_mark:  # "I'm vegan, right?"
            clauses[-1] = replace(clauses[-1], has_question_mark=True)
    return clauses


def run_of(clauses: Sequence[Clause]) -> list[Token]:
    return [token for clause in clauses for token in (*clause.tokens, Token("."))]


def _opened(tokens: Tokens) -> list[Token]:
    """A recipe may be called "Nut Free Brownies", and its name is no promise."""
    cues = "@refusal, @harm, @ruled_out_after, <diet>"
    return [
        part
        for token in tokens
        for part in (token.parts if token.kind == "dish" and finds(token.parts, cues) else [token])
    ]


def _pieces(tokens: Tokens) -> list[Clause]:
    conjunctions = {span.start for span in spans(tokens, "@conjunction")}
    openers = {span.start for span in spans(tokens, "@clause_opener")}
    idioms = {
        n for span in spans(tokens, "@idiom_want, @idiom_have, @idiom_skip") for n in span[1:]
    }
    conjunctions -= idioms
    pieces: list[Clause] = []
    current: list[Token] = []
    joint = ""
    for index, token in enumerate(tokens):
        if token.word == "," and opening(tokens[index + 1 :], "or|nor @item"):
            continue
        is_break = token.word in _ENDS or (
            index in conjunctions and " " not in token.word and not _is_adverb(tokens, index)
        )
        runs_on = index in openers and current and not _awaits_more(current)
        runs_on = runs_on and index not in idioms
        if current and (is_break or runs_on):
            pieces.append(Clause(current, joint, token.word == "?"))
            current, joint = [], " "
        if is_break:
            joint = "" if token.word in _ENDS else token.word
        else:
            current.append(token)
    return [*pieces, Clause(current, joint)] if current else pieces


def _is_adverb(tokens: Tokens, index: int) -> bool:
    """The "so" of "not so spicy" and the "and" of "a and e" join no clauses."""
    before, word, after = (at(tokens, index + step).word for step in (-1, 0, 1))
    is_degree = word == "so" and (before in ("not", "is", "am", "are") or after in ("much", "many"))
    return is_degree or (before, after) == ("a", "e")


def _awaits_more(tokens: Tokens) -> bool:
    return finds(tokens[-1:], "@no_clause_yet $") or fits(
        tokens,
        "@filler+, @filler* how <any>, @filler* what|which @adjective|<course>|kind|of|else+",
    )


def _with_lists_whole(pieces: list[Clause], joint: str) -> list[Clause]:
    """Join the pieces that a list was cut into. "And" binds more tightly than a comma does."""
    joined: list[Clause] = []
    for piece in pieces:
        is_this_joint = piece.joint in _LIST_JOINTS and (piece.joint == ",") == (joint == ",")
        if joined and is_this_joint and _continues(joined[-1], piece):
            tokens = [*joined[-1].tokens, Token(piece.joint), *piece.tokens]
            joined[-1] = replace(piece, tokens=tokens, joint=joined[-1].joint)
            while len(joined) > 1 and joined[-1].joint == "," and _leads(*joined[-2:]):
                last, first = joined.pop(), joined.pop()
                tokens = [*first.tokens, Token(","), *last.tokens]
                joined.append(replace(last, tokens=tokens, joint=first.joint))
        else:
            joined.append(piece)
    return joined


def _continues(before: Clause, piece: Clause) -> bool:
    last, rest = before.tokens[-1], piece.tokens
    if last.kind in ("diet", "free", "cuisine", "mood", "method", "equipment", "others"):
        is_alike = rest[0].kind == last.kind or {last.kind, rest[0].kind} == {"diet", "free"}
        if is_alike and (piece.joint != "," or last.kind in ("diet", "free", "others")):
            return len(rest) == 1 or not finds(rest, "@refusal, @harm")
    if last.kind in ("equipment", "method") and fits(rest, "a|an <term=equipment>"):
        return True
    if last.kind == "place" and fits(rest, "the? <place> one? @filler*"):
        return True
    if last.word in ("me", "i") and fits(rest, "my? <others> @joint|my|<others>*"):
        return True
    if last.kind not in _LISTED or before.has_question_mark:
        return False
    if fits(rest, "@list_of_foods"):
        if piece.joint != ",":
            return True
        # "No nuts, chicken curry" names a dish, and "no soup, stew or salad" goes on with a list.
        is_dish = rest[-1].is_dish or has(rest, "please")
        is_food = has(rest, "<food>") and not is_dish
        return is_food or rest[-1].is_allergen or has(rest, "or", "and")
    # What is said of "eggs" in "nuts and eggs make him ill" is said of the nuts too.
    shares = piece.joint != "," or last.is_allergen or has(rest[1:2], "and", "or")
    if rest[0].kind == "food" and shares and fits(before.tokens, "@list_of_foods"):
        return True
    return last.is_allergen and bool(opening(rest, "@end_of_a_free_list"))


def _leads(first: Clause, rest: Clause) -> bool:
    return rest.tokens[0].kind == "food" and fits(first.tokens, "<food> @more_items*")
