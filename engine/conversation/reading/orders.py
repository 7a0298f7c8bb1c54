"""The gate before every change: it passes only the clear orders that data/orders.toml describes."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

import msgspec
from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.conversation.reading.lexicon import DATA, phrases
from engine.conversation.reading.tokens import Token, Tokens, at, has, of_kind

_BREAKS = frozenset({",", ".", "and", "but", "so", "then", "because"})
_COUNTED = ("<thing>", "<other>", "<unit>", "<measure>", "<number>", "more")
_ENDS_A_STATEMENT = frozenset({"thing", "diet", "free", "allergy", "stars"})


class _Order(Struct, forbid_unknown_fields=True):
    cues: list[str]
    terse: list[str] = []
    words: str = ""
    refuses: list[str] = []


class _Rules(Struct, forbid_unknown_fields=True):
    fillers: str
    doubts: str
    negations: str
    question_openers: str
    starred: list[str]
    orders: dict[str, _Order]


@dataclass(frozen=True)
class Order:
    act: str
    tokens: Tokens
    request: Tokens  # a question that came with it: "I'm vegan, what can I cook?"


@cache
def _rules() -> _Rules:
    return msgspec.convert(tomllib.loads((DATA / "orders.toml").read_text("utf-8")), _Rules)


@cache
def _choices(patterns: str, separator: str | None = None) -> frozenset[str]:
    return frozenset(item.replace("_", " ") for item in patterns.split(separator))


def _fits(token: Token, choices: frozenset[str]) -> bool:
    return (
        token.word in choices
        or f"<{token.kind}>" in choices
        or ("<ref>" in choices and token.kind in ("it", "thing", "place", "number", "other"))
        or ("<food>" in choices and bool(token.foods))
    )


def _spans(tokens: Tokens, patterns: list[str]) -> Iterator[range]:
    for pattern in patterns:
        row = [_choices(item, "|") for item in pattern.split()]
        for start in range(len(tokens) - len(row) + 1):
            if all(_fits(tokens[start + n], choices) for n, choices in enumerate(row)):
                yield range(start, start + len(row))


def _telling(tokens: Tokens) -> list[Token]:
    return [token for token in tokens if not _fits(token, _choices(_rules().fillers))]


def with_stars(tokens: Tokens) -> list[Token]:
    """The same tokens, with the "five" of "give it five" read as stars."""
    telling = _telling(tokens)
    ends = (span[-1] for span in _spans(telling, _rules().starred))
    given = [telling[n] for n in ends if not has(telling[n + 1 : n + 2], *_COUNTED)]
    if not given or has(tokens, "<stars>"):
        return list(tokens)
    return [replace(t, word="stars", kind="stars") if t is given[0] else t for t in tokens]


def is_negated(tokens: Tokens) -> bool:
    return any(_fits(token, _choices(_rules().negations)) for token in tokens)


def _opens_question(tokens: Tokens, index: int) -> bool:
    opener = _fits(at(tokens, index), _choices(_rules().question_openers))
    return opener and at(tokens, index + 1).word != "not" and not at(tokens, index + 1).foods


def _clauses(tokens: Tokens) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        if token.word in _BREAKS:
            if not {before.kind, after.kind} <= {"diet", "free"}:
                clauses.append([])
            continue
        runs_on = before.kind in _ENDS_A_STATEMENT and has(clauses[-1][:2], "i")
        if runs_on and _opens_question(tokens, index) and token.word not in ("was", "were"):
            clauses.append([])
        clauses[-1].append(token)
        if token.word == "?":
            clauses.append([])
    return [clause for clause in clauses if _telling(clause)]


def _is_listed(clause: Tokens, order: _Order, cued: set[int]) -> bool:
    rest = (token for n, token in enumerate(clause) if n not in cued)
    return (
        all(_fits(token, _choices(order.words)) for token in rest)
        and not _opens_question(clause, 0)
        and not any(_spans(clause, order.refuses))
    )


def _firmness(clause: Tokens, order: _Order) -> int:
    """2 for an order with a subject or a verb, 1 for a terse one, and 0 for none."""
    for firmness, cues in ((2, order.cues), (1, order.terse)):
        if any(_is_listed(clause, order, set(span)) for span in _spans(clause, cues)):
            return firmness
    return 0


def _hedges(clause: Tokens) -> bool:
    return any(_fits(token, _choices(_rules().doubts)) for token in clause)


def _is_doubtful(comment: Tokens) -> bool:
    """A comment that hedges, or that names a recipe, which could be the one meant."""
    names = any(
        token.kind == "place"
        or (token.kind == "thing" and not (token.foods and n))
        or (token.kind in ("thing", "other") and at(comment, n - 1).word == "the")
        for n, token in enumerate(comment)
    )
    asks = _opens_question(_telling(comment), 0) and comment[0].word not in ("was", "were")
    return names or _hedges(comment) or asks or has(comment, "<stars>", "<tenths>")


def clear_order(tokens: Tokens, is_request: Callable[[Tokens, str], bool]) -> Order | None:
    if any(map(_may_be_a_hedge, tokens)):
        return None
    clauses = _clauses(tokens)
    for act, order in _rules().orders.items():
        firmness = [_firmness(_telling(clause), order) for clause in clauses]
        if not any(firmness):
            continue
        first = next(n for n, firm in enumerate(firmness) if firm)
        said: list[Token] = []
        request: list[Token] = []
        for n, clause in enumerate(clauses):
            if request or (n > first and not any(firmness[n:]) and is_request(clause, act)):
                request += [*clause, Token(".")]
            elif firmness[n] or _is_remark(clause, act):
                said += [*clause, Token(".")]
            elif (
                _is_doubtful(clause)
                or (max(firmness) < 2 and (n < first or act != "rate"))
                or (has(said, "<diet>") and has(clause, "<thing>"))  # "vegan, but I eat fish"
            ):
                return None
        found = Order(act, said, request)
        for_another = max(firmness) < 2 and has(request, "<others>")
        return None if for_another or _is_ambiguous(found) else found
    return None


def _may_be_a_hedge(token: Token) -> bool:
    """ "Aybe" was corrected to "aye", and may have been "maybe"."""
    typed = token.typed
    if len(typed) < 3 or typed == token.word or typed in phrases() or token.kind == "thing":
        return False
    near = process.extractOne(typed, _choices(_rules().doubts), scorer=OSA.distance, score_cutoff=1)
    return near is not None and near[0] != token.word


def _is_remark(clause: Tokens, act: str) -> bool:
    """ "I made it" before a rating, and "oops" before "undo"."""
    is_listed = _is_listed(_telling(clause), _rules().orders[act], set())
    return is_listed and (act == "undo" or (act == "rate" and not _hedges(clause)))


def _is_ambiguous(order: Order) -> bool:
    said = order.tokens
    if has(order.request, "<suppose>"):
        return True
    if has(said, "<hate>"):
        # "I don't like the salmon" and "I don't like fish, is there another?" are about today.
        pointing = (at(said, n + 1).kind == "thing" for n, t in enumerate(said) if t.word == "the")
        return bool(order.request) or any(pointing)
    named = {token.word for token in of_kind(said, "thing", "other", "number")}
    named |= {token.value for token in of_kind(said, "place")}
    unknown_beside_it = has(said, "<other>", "<number>") and has(said, "<it>")
    return order.act not in ("restrict", "unrestrict") and (len(named) > 1 or unknown_beside_it)
