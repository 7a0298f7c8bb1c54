"""Finds the clear order in a text, if it has one. Nothing else may change what is saved."""

from dataclasses import dataclass, replace

from engine.conversation.reading import lexicon
from engine.conversation.reading.clauses import Clause
from engine.conversation.reading.patterns import finds, fits, opening, spans, without
from engine.conversation.reading.stances import LEAVING_OUT, WANTING, Phrase, Stance
from engine.conversation.reading.tokens import Token, Tokens, has

_COUNTED = ("<food>", "<dish>", "<other>", "<unit>", "<measure>", "<number>", "more")


@dataclass(frozen=True)
class ClearOrder:
    act: str
    clauses: list[Clause]
    request: list[Clause]  # These came with it: "I'm vegan, what can I cook?"


def with_stars(tokens: Tokens) -> list[Token]:
    """Return the same tokens, with the "five" of "give it five" read as stars."""
    ends = [span[-1] for span in spans(tokens, "@starred")]
    given = [end for end in ends if not has(tokens[end + 1 : end + 2], *_COUNTED)][:1]
    if has(tokens, "<stars>"):
        return list(tokens)
    return [
        replace(t, word="stars", kind="stars") if [n] == given else t for n, t in enumerate(tokens)
    ]


def clear_order(clauses: list[Clause], phrases: list[Phrase]) -> ClearOrder | None:
    """One clause must be the order, and each other one a remark, a request or a plain comment."""
    for act in lexicon.rules_named("order"):
        ordering = [clause for clause in clauses if _says(clause, f"order_{act}")]
        if not ordering:
            continue
        order = ClearOrder(act, [], [])
        for clause in clauses:
            own = [phrase for phrase in phrases if phrase.clause is clause]
            if clause in ordering or _says(clause, f"remark_{act}"):
                order.clauses.append(clause)
            elif _is_request(clause, own, order):
                order.request.append(clause)
            elif not _is_comment(clause, own) or (not order.clauses and _is_terse(ordering[0])):
                return None
        return order if _has_one_meaning(order, phrases) else None
    return None


def _says(clause: Clause, rule: str) -> bool:
    telling = without(clause.tokens, "@skipped_in_orders")
    return rule in lexicon.grammar() and not clause.has_question_mark and fits(telling, f"@{rule}")


def _is_request(clause: Clause, phrases: list[Phrase], order: ClearOrder) -> bool:
    if finds(clause.tokens, "<suppose>, <stars>") or not (order.clauses or clause.is_plain):
        return False
    is_asked = clause.is_question and len(clause.tokens) > 1
    names_a_wish = order.act == "restrict" and finds(
        clause.tokens, "<recipes>|<course>|<term=dish>|<term=course>|<cuisine>"
    )
    is_wanted = all(phrase.stance in WANTING for phrase in phrases) and names_a_wish
    return is_asked or bool(opening(clause.tokens, "@request")) or is_wanted or bool(order.request)


def _is_comment(clause: Clause, phrases: list[Phrase]) -> bool:
    """A comment neither hedges, nor takes the order back, nor names a recipe that may be meant."""
    leaves_out = any(phrase.foods and phrase.stance in LEAVING_OUT for phrase in phrases)
    takes_back = finds(clause.tokens, "@negation") and not leaves_out
    return clause.is_plain and not takes_back and not finds(clause.tokens, "@second_thoughts")


def _is_terse(clause: Clause) -> bool:
    """With no "I" or verb, an order may be about whoever was named before it."""
    return not finds(clause.tokens, "i, my, give|rate|mark|add|hide|remove|<save>|<undo>")


def _has_one_meaning(order: ClearOrder, phrases: list[Phrase]) -> bool:
    tokens = [token for clause in order.clauses for token in clause.tokens]
    if order.act != "restrict":
        return len(list(spans(tokens, "<stars>"))) < 2
    # "I don't like the salmon" and "I don't like fish, is there another?" are about today.
    is_taste = any(p.stance is Stance.DISLIKE and p.clause in order.clauses for p in phrases)
    is_for_another = _is_terse(order.clauses[0]) and bool(order.request)
    is_a_dish = finds(tokens, "<hate> the, <hate> ... <term=dish> $")
    return not (is_for_another or (is_taste and (bool(order.request) or is_a_dish)))
