"""Mends the lines of text that was pasted from a page or a post, or typed in a hurry."""

import re

from store.readers.blocks import Block
from store.readers.lines import ingredient_lines
from store.readers.numbers import QUANTITY

_NUMBER = rf"{QUANTITY}(?:[-–]\d+)?"
_UNIT = (
    r"(?:k?g|[mcd]?l|oz|lbs?|tsps?|tbsps?|cups?|(?:tea|table)spoons?|pounds?|ounces?|grams?"
    r"|cloves?|cans?|tins?|pinch)\b\.?"
)
# A page sets an amount, its unit and its food in an element each, and a copy puts them on lines.
_SPLIT_LINE = re.compile(rf"^({_NUMBER} ?(?:{_UNIT})?)\n(?:({_UNIT})\n)?(?=[a-z])", re.MULTILINE)
# So it does with a label and its value, and with a step and its number.
_SPLIT_DETAIL = re.compile(
    r"^((?:prep|cook|total) time|servings|serves|yield):? *\n+(?=\d[\d -]*(?:$|min|h|serv|people))",
    re.MULTILINE | re.IGNORECASE,
)
_SPLIT_STEP = re.compile(r"^(\d\d?)\n+(?=[A-Z][a-z]* .*[.!]$)", re.MULTILINE)
# A column of print breaks a sentence over full lines, each of which goes on in lower case.
_FULL_LINE = r"(?=.{28})(?:\S+ ){4}.*[^\s.!?:]\n"
_BROKEN_SENTENCE = re.compile(
    rf"^(?=(?:\d\d?\.? )?[A-Z][a-z]* ){_FULL_LINE}(?:(?=[a-z]){_FULL_LINE}){{0,20}}[a-z].*[.!]$",
    re.MULTILINE,
)
_KEYCAP = re.compile(r"^(\d)\ufe0f?\u20e3 *", re.MULTILINE)
# Pictures of foods, U+1F32D to U+1F37F and U+1F950 onwards, are words and stay.
_PICTURE_BULLET = re.compile(
    r"^[\u25a0-\u27bf\u2b00-\u2bff\U0001f449\U0001f4cc"
    r"\U0001f534-\U0001f53b\U0001f7e0-\U0001f7eb]\ufe0f? *",
    re.MULTILINE,
)
# A picture before an amount is a bullet too, unless it shows a nut: "🥜 2 tbsp butter".
_PICTURE_BEFORE_AMOUNT = re.compile(
    rf"^(?![🥜🌰])[\U0001f300-\U0001faff\ufe0f\u200d]+ *(?={QUANTITY} ?[^\W\d]+ ?\w)", re.MULTILINE
)
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
_DAY = r"\d\d?[/.]\d\d?(?:[/.]\d{2,4})?"
_CHAT_STAMP = re.compile(
    rf"^\u200e?(?:\[(?:{_DAY},? {_CLOCK}|{_CLOCK}, {_DAY})\]|{_DAY}, {_CLOCK} -) [^:\n]{{1,40}}: ",
    re.MULTILINE | re.IGNORECASE,
)
_MAIL_HEADERS = re.compile(r"\A\s*(?:(?:From|To|Cc|Sent|Date|Subject): .*\n){2,}")
_SUBJECT = re.compile(r"^Subject: (?:(?:re|fwd?): *)*(.*)", re.MULTILINE | re.IGNORECASE)
_SIGNATURE = re.compile(r"^Sent from my \w+$", re.MULTILINE)
# A book numbers its steps without a full stop, so that they look like amounts.
_BARE_NUMBER = re.compile(r"^(\d\d?) (?=([A-Z][a-z].*))", re.MULTILINE)
_NEEDS = re.compile(r"you(?:'ll|’ll| will)? need:? (\d[^.]*(?:\.\d[^.]*)*)\.?", re.IGNORECASE)
_LAST_AND = re.compile(r",? and (?!.*(?:,| and ))")
_MEASURE = re.compile(rf"(?:^|(?<=[a-z]) )(?={_NUMBER} ?{_UNIT})", re.IGNORECASE)
_LIST_LEAD = re.compile(r"(?:for|serves) (\d+): +", re.IGNORECASE)
_OPENS_WITH_AMOUNT = re.compile(rf"{_NUMBER}|(?:an?|one|two|half) ", re.IGNORECASE)
_JOINED = re.compile(r"\b(?:or|plus|and|to|with|in|from|about|x) \d", re.IGNORECASE)
_FEWEST_IN_A_RUN = 3


def mended(text: str) -> str:
    """Give the text with one ingredient on each line, and with plain bullets and numbers."""
    text = _PICTURE_BULLET.sub("- ", _KEYCAP.sub(r"\1. ", _without_envelope(text)))
    text = _with_steps_numbered(_PICTURE_BEFORE_AMOUNT.sub("- ", text))
    text = _SPLIT_STEP.sub(r"\1. ", _SPLIT_DETAIL.sub(r"\1: ", text))
    text = _BROKEN_SENTENCE.sub(lambda lines: lines[0].replace("\n", " "), text)
    text = _SPLIT_LINE.sub(lambda parts: f"{' '.join(filter(None, parts.groups()))} ", text)
    return "\n".join(map(_one_to_a_line, text.splitlines()))


def _without_envelope(text: str) -> str:
    """Drop the times and senders of a chat, and of a mail all the headers but its subject."""
    text = _MAIL_HEADERS.sub(lambda headers: "".join(_SUBJECT.findall(headers[0])) + "\n\n", text)
    return _SIGNATURE.sub("", _CHAT_STAMP.sub("", text))


def _with_steps_numbered(text: str) -> str:
    """Steps count up from 1 and give orders, which "1 Onion" and "2 Carrots" do not."""
    steps: list[re.Match[str]] = []
    for line in _BARE_NUMBER.finditer(text):
        if line[1] == "1":
            steps = [line]
        elif steps and int(line[1]) == len(steps) + 1:
            steps.append(line)
    if len(steps) < 2 or 2 * sum(Block("text", step[2]).is_sentence for step in steps) <= len(
        steps
    ):
        return text
    starts = {step.start() for step in steps}
    return _BARE_NUMBER.sub(
        lambda line: f"{line[1]}. " if line.start() in starts else line[0], text
    )


def _one_to_a_line(line: str) -> str:
    """Split "8 oz oats, 4 oz butter, 2 eggs", and the same without its commas."""
    if (needs := _NEEDS.fullmatch(line.strip())) and ", " in needs[1]:
        foods = ingredient_lines(_LAST_AND.sub(", ", needs[1]))
        return "\n".join(["You need:", *(f"- {food}" for food in foods)])
    lead = _LIST_LEAD.match(line.strip())
    listed = line.strip()[lead.end() if lead else 0 :]
    if not re.match(rf"{_NUMBER}(?![\d.)])", listed) or "(" in listed or ". " in listed:
        return line
    parts = ingredient_lines(listed.removesuffix("."))
    if len(parts) == 1 and not _JOINED.search(listed):
        parts = list(filter(None, _MEASURE.split(listed)))
    if sum(bool(_OPENS_WITH_AMOUNT.match(part)) for part in parts) < _FEWEST_IN_A_RUN:
        return line
    return "\n".join([*([f"Serves {lead[1]}"] if lead else []), *(f"- {part}" for part in parts)])
