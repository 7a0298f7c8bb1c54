"""Gives Food.com's lower-cased text back its capitals and punctuation."""

import re
from functools import lru_cache

from store.text import clean_text

_SMALL_WORDS = {
    "a", "al", "alla", "an", "and", "as", "at", "au", "aux", "but", "by", "con", "da", "de", "del",
    "della", "des", "di", "du", "e", "el", "en", "et", "for", "from", "in", "la", "le", "n", "nor",
    "of", "on", "or", "over", "the", "to", "und", "vs", "with", "without", "y",
}  # fmt: skip
_ROMAN = re.compile(r"i{1,3}|iv|vi{1,3}|ix|xi{1,3}")
_ODD_CAPITALS = (
    "ABM", "BBQ", "BLT", "BLTs", "DIY", "EZ", "IHOP", "Jell-O", "KFC", "M&M", "McCormick",
    "McDonald", "McMuffin", "NY", "NYC", "OAMC", "OJ", "PB", "PBJ", "TGI", "TSR", "TV", "TVP", "UK",
    "USA", "WW", "ZWT",
)  # fmt: skip
_SPELLINGS = {word.lower(): word for word in _ODD_CAPITALS}
_APOSTROPHES = re.compile(
    r"\b(?:(?:ain|aren|can|couldn|didn|doesn|don|hasn|haven|isn|shouldn|wasn|won|wouldn)(?= t\b)"
    r"|(?:i|you|we|they|could|should|would)(?= ve\b)|(?:i|you|we|they|he|she|it|that)(?= ll\b)"
    r"|(?:you|we|they)(?= re\b)|(?:i|you|they|she|who)(?= d\b)|i(?= m\b)|y(?= all\b)"
    r"|s(?= mores?\b)|\w+(?= s\b(?! mores?\b))|o(?= (?:brien|clock|charley)\b)"
    r"|[dl](?= (?:oeuvres?|hotel|amande|orange|oignon|ail|agneau|amour|italia|oro)\b)) "
)
_JOINED = {" m m ": " m&m ", " jell o ": " jell-o ", " w o ": " without ", " bbq d ": " bbq'd "}
_SHORT_WORD = re.compile(" (?:[dlmosty]|ve|ll|re) ")
_SENTENCE_START = re.compile(r"[.!?] [a-z]")
_LONE_I = re.compile(r"\bi\b(?![.-])")
_TEMPERATURE = re.compile(r"(\d\d)(?: ?°| degrees?)? ?([fc])\b")


def readable_name(name: str) -> str:
    """Kaggle's names have a space wherever the site had punctuation."""
    if name != name.lower():
        return clean_text(name)
    name = f" {clean_text(name)} "
    if _SHORT_WORD.search(name):  # most names have none, and this check is much the quicker
        for spaced, joined in _JOINED.items():
            name = name.replace(spaced, joined)
        name = _APOSTROPHES.sub(lambda match: f"{match[0][:-1]}'", name)
    words = name.split()
    last = len(words) - 1
    return " ".join(
        [
            word if word in _SMALL_WORDS and 0 < position < last else _capitalised(word)
            for position, word in enumerate(words)
        ]
    )


@lru_cache(maxsize=2**16)
def _capitalised(word: str) -> str:
    stem, apostrophe, rest = word.partition("'")
    if stem in ("d", "l", "o") and len(rest) > 2:
        return f"{stem.upper() if stem == 'o' else stem}'{rest.capitalize()}"
    stem = stem.upper() if _ROMAN.fullmatch(stem) else _SPELLINGS.get(stem, stem.capitalize())
    return stem + apostrophe + rest


def readable_step(step: str) -> str:
    step = clean_text(step).replace(" ,", ",").replace(" !", "!").replace(" ?", "?")
    step = step.replace(" / ", "/")
    if "0" in step or "5" in step:  # as oven settings have; most steps are spared the search
        step = _TEMPERATURE.sub(_with_degree_sign, step)
    return readable_prose(f"{step}." if step[-1:].isalnum() else step)


def _with_degree_sign(match: re.Match[str]) -> str:
    before = match.string[match.start() - 1 : match.start()]
    is_cups = match[2] == "c" and not before.isdigit() and "degree" not in match[0]
    return match[0] if is_cups else f"{match[1]}°{match[2].upper()}"


def readable_prose(text: str) -> str:
    if ". " in text or "! " in text or "? " in text:
        text = _SENTENCE_START.sub(lambda match: match[0].upper(), text)
    if " i " in text or " i'" in text:
        text = _LONE_I.sub("I", text)
    return text[:1].upper() + text[1:]
