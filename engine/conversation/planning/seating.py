"""Reads who eats on a day, and for how many: "Sam is away", "two guests", "for 6", "eating out"."""

import re
from collections.abc import Mapping

from engine.conversation.planning.counts import COUNT, DINNERS, count_of
from engine.planning.days import Days
from engine.planning.wishes import Attendance, NoDinner, PlanWish, Servings

_AWAY = re.compile(
    r"\b(?:away|out|absent|gone|off|travell?ing|working|elsewhere|without|minus|except|skips?"
    r"|on holiday|on vacation|on a trip|at (?:a |an |the |his |her |their )?(?!home)\w+|sleepover"
    r"|no|(?:not|\w+n't|cannot) (?:be |going to be )?(?:at )?"
    r"(?:here|home|there|in|around|eating|coming|come|joining|join|with us|back|make it))\b"
)
_PRESENT = re.compile(
    r"\b(?:join\w*|com(?:es|ing)|visit\w*|here|home|back|over|stay\w*|too|as well|plus|add|include"
    r"|with|for|eat(?:s|ing) with us)\b"
)
_ONLY = re.compile(r"\b(?:only|just|alone|on my own|by myself)\b")
_NO_DINNER = re.compile(
    r"^(?:(?:we|everyone|everybody|i)(?:'re| are| is|'ll| will|'m| am)?"
    r"(?: be| all)? )?"
    r"(?:(?:eat(?:ing)?|go(?:ing)?|din(?:e|ing|ner)) out|out|away|on holiday|not (?:at )?home"
    r"|(?:(?:get(?:ting)?|hav(?:e|ing)|order(?:ing)?) )?(?:a )?take[- ]?(?:away|out)(?: night)?"
    r"|make a take[- ]?(?:away|out)(?: night)?|ordering in"
    rf"|(?:no|not|do ?n[o']t)(?: need)? (?:{DINNERS}|cook(?:ing)?|plan)(?: needed| anything)?"
    r"|nothing(?: needed| planned)?|skip|(?:leave|keep)(?: +(?:it|free|empty|blank|out))*"
    r"|is free|(?:take )?off"
    r"|night off|at a restaurant|restaurant)(?: for dinner)?$"
)
_EATERS = r"(?:people|persons?|adults|servings?|portions?|of us|mouths|diners|pax)"
_NO_PEOPLE = r"(?:min|h\b|hour|cal|kcal|day|night|dinner|meal|week|time|g\b)"
_SERVINGS = re.compile(
    rf"\b(?:(?:(?:cook(?:ing)? |enough )?for|serv(?:es?|ing)|feed(?:s|ing)?"
    r"|we(?:'re| are|'ll be| will be)"
    rf"|(?:table|family|party) of) (?P<a>{COUNT})(?! ?{_NO_PEOPLE})(?: {_EATERS})?"
    rf"|(?:there (?:are|will be) )?(?P<b>{COUNT}) (?:{_EATERS}|in (?:total|all)))(?![\w-])"
)
_SEVERAL = r"guests|friends|visitors|vegans|vegetarians|parents|in[- ]laws|grandparents|neighbou?rs"
_ONE_MORE = (
    r"guest|friend|visitor|mum|mom|mother|dad|father|sister|brother|gran\w*|aunt\w*|uncle|cousin"
    r"|neighbou?r|colleague|boss|niece|nephew"
)
_GUESTS = re.compile(
    rf"\b(?:(?P<count>{COUNT}) (?P<kind>(?:[\w-]+ ){{0,2}}?))?"
    rf"(?:(?P<several>{_SEVERAL})|(?P<one>{_ONE_MORE})"
    rf"|(?P<extra>(?:extra|more)(?: {_EATERS})|extra$))\b"
)
_COMING = re.compile(
    r"\b(?:(?:is|are|will be|we have|we've got|having) )?"
    r"(?:com(?:es?|ing)(?: over| round| to| for)?|join(?:s|ing)?(?: us)?"
    r"|visit\w*|staying|over|round)\b"
)


def read_condition(text: str, people: Mapping[str, str]) -> tuple[str, bool | None, str]:
    """Take "when Sam is home" off a wish. Give the person, their presence, and what remains."""
    said = re.search(
        r"\b(?:(?P<unless>unless)|when(?:ever)?|if|while"
        rf"|(?:on )?(?:the )?{DINNERS}(?: when| that)?)"
        rf" (?P<who>{_names(people)})(?:'s|'m| is| am)? (?P<state>{_AWAY.pattern}|(?:at )?"
        r"(?:home|here|in|around|with us|eat(?:s|ing)(?: with us)?)\b)",
        text,
    )
    if not said:
        return "", None, text
    is_present = bool(_AWAY.match(said["state"])) == bool(said["unless"])
    return people[said["who"]], is_present, text.replace(said[0], " ").strip(" ,")


def _names(people: Mapping[str, str]) -> str:
    return "|".join(map(re.escape, sorted(people, key=len, reverse=True)))


def read_seating(
    text: str, days: Days, people: Mapping[str, str]
) -> tuple[list[PlanWish], str, bool]:
    """Give the wishes, the words that remain, and whether those are about a guest.

    `people` maps each word for a person, in lower case, to their id.
    """
    person = re.compile(rf"\b({_names(people)})(?:'s|'m|'ll)?(?!\w)")
    named = list(dict.fromkeys(people[name] for name in person.findall(text)))
    is_shared = len(set(people.values())) > 1 and bool(named)
    if days and not is_shared and all(map(_NO_DINNER.match, re.split(r" ?, ", text))):
        return [NoDinner(days)], "", False
    wishes: list[PlanWish] = []
    if (said := _SERVINGS.search(text)) and (count := count_of(said["a"] or said["b"])):
        wishes.append(Servings(days, count))
        text = text.replace(said[0], " ")
    if (
        named
        and not wishes
        and (attendance := _attendance(person.sub("", text), named, days, people))
    ):
        return attendance, "", False
    guests = _GUESTS.search(text)
    if guests and (days or guests["extra"]) and not re.search(r"\b(?:away|likes?|loves?)\b", text):
        count = count_of(guests["count"]) if guests["count"] else 2 if guests["several"] else 1
        kind = f"{guests['kind'] or ''} {guests[0] * guests[0].endswith(('vegans', 'vegetarians'))}"
        rest = _COMING.sub(" ", f"{text[: guests.start()]} {kind} {text[guests.end() :]}")
        return wishes or [Servings(days, count, is_extra=True)], rest, True
    return wishes, text, False


def _attendance(
    text: str, named: list[str], days: Days, people: Mapping[str, str]
) -> list[PlanWish]:
    """It must be all that the text says: "no nuts for Sam" is about nuts."""
    cues = [pattern.search(text) for pattern in (_ONLY, _AWAY, _PRESENT)]
    rest = _PRESENT.sub("", _ONLY.sub("", _AWAY.sub("", text)))
    if not any(cues) or _SAYS_MORE.search(rest):
        return []
    if cues[0] and not cues[1]:
        return [Attendance(days, each in named, each) for each in sorted(
            set(people.values()), key=lambda each: (each not in named, each)
        )]  # fmt: skip
    return [Attendance(days, not cues[1], each) for each in named]


_SAYS_MORE = re.compile(
    r"(?<![\w'])(?!(?:is|are|am|be|will|and|both|us|it|it's|its|dinner|eat\w*|going|to|of|town|late"
    r"|a|the|has|have|night|week|all|this|so|cook\w*|house|place)\b)[a-z]"
)
