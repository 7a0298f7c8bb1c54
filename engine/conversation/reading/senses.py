"""Which way a food or an amount in a request is meant, where no word just before it says so."""

from itertools import dropwhile, pairwise

from engine.conversation.reading import lexicon
from engine.conversation.reading.tokens import Token, Tokens, at, has

_ALLERGY = ("<allergic>", "<allergy>")
_NEGATIONS = ("no", "not", "nothing", "none", "never", "<without>", "<hate>")
_HARMS = ("kill", "kills", "react", "reacts", "reaction", "hives", "rash", "upsets")
_VERDICTS = ("no", "not", "out", "off", "banned", "forbidden", "problem", "dangerous")
_AROUND_A_VERDICT = ("is", "are", "a", "an", "definitely", "strictly", "big", "totally")
_OF_A_PERSON = ("my", "our", "the", "so", "is", "are", "am", "<others>", "i", "me")
_FLOORS = ("more than", "longer than", "over", "above", "at least", "minimum", "minimum of")


def tells_of_allergy(tokens: Tokens) -> bool:
    cannot = any((one.word, other.word) == ("can", "not") for one, other in pairwise(tokens))
    return cannot or has(tokens, *_ALLERGY) or _tells_of_harm(tokens)


def _tells_of_harm(tokens: Tokens) -> bool:
    sickens = has(tokens, "make", "makes", "gets") and has(tokens[-1:], "sick", "ill")
    return sickens or (has(tokens, *_HARMS) and "kill for" not in _words(tokens))


def is_refused(tokens: Tokens, index: int) -> bool:
    """For the thing at this place."""
    breaks = [
        place for place, token in enumerate(tokens) if token.word in (",", ".", "?", "but", "so")
    ]
    start = max((place for place in breaks if place < index), default=0)
    end = min((place for place in breaks if place > index), default=len(tokens))
    return (
        _is_ruled_out_after(tokens[index + 1 :])
        or _is_anothers_too(tokens, index)
        or (bool(tokens[index].foods) and _tells_of_harm(tokens[start:end]))
    )


def _is_ruled_out_after(rest: Tokens) -> bool:
    """ "A nut allergy", and "nuts are a no-no"."""
    if not has(rest[:1], "is", "are"):
        return has(rest[:1], *_ALLERGY, "out")
    verdict = [token for token in rest[:5] if token.word not in _AROUND_A_VERDICT]
    return has(verdict[:1], *_VERDICTS) and not has(verdict[1:2], "problem", "issue", "bad")


def _is_anothers_too(tokens: Tokens, index: int) -> bool:
    """The "nuts" of "I'm allergic to eggs, and my daughter to nuts"."""
    earlier = tokens[:index]
    is_to = at(tokens, index - 1).word == "to"
    if is_to and has(earlier, *_ALLERGY):
        return True
    lead = earlier[: index - is_to]
    rest = [*dropwhile(lambda token: has([token], *_OF_A_PERSON), reversed(lead))]
    names_a_person = has(lead[len(rest) :], "<others>") and bool(tokens[index].foods)
    starts_a_clause = not rest or rest[0].word in (",", ".", "and", "but")
    return names_a_person and starts_a_clause and (is_to or has(rest, *_NEGATIONS, "hates"))


def is_floor(clause: Tokens, index: int) -> bool:
    """ "Over 600 kcal", unlike "nothing over 600 kcal" and "I have over an hour"."""
    lead, rest = clause[:index], clause[index + 1 :]
    bounded = _words(lead[-1:]) in _FLOORS or _words(lead[-2:]) in _FLOORS
    bounded = bounded or _words(rest[:2]) == "or more"
    is_spare = clause[index].kind == "minutes" and has(lead, "have", "got")
    return bounded and not (is_spare or has(lead, *_NEGATIONS) or has(rest[:3], "too"))


def _words(tokens: Tokens) -> str:
    return " ".join(token.word for token in tokens)


def unknown_allergies(tokens: Tokens) -> list[Token]:
    """The "blorvik" of "allergic to eggs and legumes", which name no food that whydish knows."""
    unknown, listing = [], False
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        if token.kind == "other" and (listing or after.kind == "allergy"):
            is_everyday = token.word in lexicon.other_words() or token.word.endswith("ly")
            unknown += [] if is_everyday else [token]
        goes_on = token.kind in ("thing", "other") or token.word in (",", "and", "or", "to", "also")
        listing = (listing and goes_on) or (token.word == "to" and has([before], *_ALLERGY))
    return unknown
