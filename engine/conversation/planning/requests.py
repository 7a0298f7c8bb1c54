"""Reads a request for a new plan: its days, who it is for, and its wishes."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from engine.application.planning.planner import USUAL_DAYS
from engine.application.session import Session
from engine.conversation.planning.counts import COUNT, DINNERS, count_of
from engine.conversation.planning.days import days_in, one_day, tidy
from engine.conversation.planning.examples import frame
from engine.conversation.planning.wishes import read_wishes
from engine.planning.days import Days
from engine.planning.views import PlanChange
from engine.planning.wishes import WishReading
from store.records import ME

_HEAD_ENDS = re.compile(
    r"[,;:!?]|\.(?!\d)|(?<! up) (?:with|but|where|that|using|and (?:use|no|make))\b|$"
)
_LENGTH = re.compile(
    rf"\b(?:(?:for )?(?:the )?(?:next )?(?P<count>{COUNT})[- ](?P<kind>(?:[\w-]+ ){{0,3}}?)"
    rf"(?:(?P<weeks>weeks?)|{DINNERS})|(?P<fortnight>fortnight)|(?:a|the) (?P<month>month))\b"
)
_LATER = re.compile(
    r"\b(?:(?:next|following|another|second) week(?!end)|week after(?: that)?)(?:'s)?"
)
_REST = re.compile(r"\brest of (?:the|this) week\b")
_FROM = re.compile(r"\b(?:from|start(?:ing|s)?|beginning)(?: on| from)? $")
_EVERYONE = (
    r"all of us|us all|everyone|everybody|(?:the|my|our) (?:whole )?(?:family|household|house)"
)
_ASKS = re.compile(r"\b(?:plan|menu|sort|dinners|meals)")
_MAY_BE_A_WISH = re.compile(r"allerg|intoleran|\b(?:no (?!idea|clue)|veg|free|can't (?:eat|have))")
# These frame a request for a plan, but a wish needs them.
_TELLING = frozenset(
    {"no", "nothing", "over", "away", "using", "dont", "cant", "or", "and", "more"}
)


class NewPlan(NamedTuple):
    start: date
    days: int
    eaters: list[str]  # It is empty unless the text says who.
    reading: WishReading


def read_new_plan(session: Session, text: str) -> NewPlan:
    today, text = date.today(), _from_the_request(tidy(text))
    eaters, text = _eaters(session, text)
    start, days = None, None
    for each in days_in(text, today, lists=False):
        if (
            (lead := _FROM.search(text[: each.start].removesuffix("next ")))
            and not re.match(r" (?:to|until|till|through) ", text[each.end :])
            and "leftovers" not in text[: each.start]
        ):
            start, text = one_day(each.days, (), today), text[: lead.start()] + text[each.end :]
            break
    end = _HEAD_ENDS.search(text)
    assert end
    head, tail = text[: end.start()], text[end.start() :]
    head, is_later = _LATER.subn(" ", head)
    if is_later and not start:
        monday = today + timedelta(days=7 - today.weekday())
        start = max(session.plan.day_after(), today) if session.plan.meals(today) else monday
    head, is_rest = _REST.subn(" ", head)
    days = 7 - today.weekday() if is_rest else None
    if length := _LENGTH.search(head):
        count = count_of(length["count"]) if length["count"] else 14 if length["fortnight"] else 30
        days = count * (7 if length["weeks"] else 1)
        head = head.replace(length[0], f" {length['kind'] or ''} ")
    named = days_in(head, today)
    bare = head[: named[0].start] + head[named[0].end :] if named else ""
    if named and not named[0].is_excepted and not _unframed(bare):
        run = _first_run(named[0].days, start or today)
        start, days, head = run[0], days or len(run), bare
    head = re.sub(r"\bfor an? (?:family|household|table) of\b", "for", head)
    seats = re.findall(rf"\bfor {COUNT}\b(?: people)?", head)
    wishes = _unframed(re.sub(rf"\bfor {COUNT}\b(?: people)?", " ", head))
    reading = read_wishes(
        session, [*seats, wishes, re.sub(r"^[,;:.]? ?(?:with|and|but) ", "", tail)]
    )
    return NewPlan(start or today, USUAL_DAYS if days is None else days, eaters, reading)


def _from_the_request(text: str) -> str:
    """What leads up to it, as "right, " and "I have no idea what to cook, " do, is no wish."""
    lead, mark, rest = re.split(r"([,.!:;] |$)", text, maxsplit=1)
    return (
        _from_the_request(rest)
        if mark
        and _ASKS.search(rest)
        and not _ASKS.search(lead)
        and not (days_in(lead, date.today()) or _MAY_BE_A_WISH.search(lead))
        else text
    )


def _unframed(head: str) -> str:
    """Give the words that do more than ask for a plan."""
    asking = frame("plan", "new") - _TELLING
    words = head.split()
    if all(word.replace("'", "") in asking | _TELLING for word in words):
        return ""
    return " ".join(word for word in words if word.replace("'", "") not in asking)


def _first_run(days: Days, since: date) -> list[date]:
    """Give the first unbroken run of such days that starts on a date or later."""
    run = [one_day(days, (), since)]
    while len(run) < 62 and (day := run[-1] + timedelta(days=1)) in days:
        if len(run) == 7 and not days.dates:
            break
        run.append(day)
    return run


def _eaters(session: Session, text: str) -> tuple[list[str], str]:
    household = session.app.directory.household()
    ids = {each.lower(): each for each in household if not each.isdigit()}
    ids |= dict.fromkeys((ME, "i", "myself"), session.user)
    one = rf"(?:{_EVERYONE}|{'|'.join(map(re.escape, sorted(ids, key=len, reverse=True)))})"
    said = re.search(rf"\bfor ({one}(?:(?:,? and |, ?| & ){one})*)(?![\w'])", text)
    head = _HEAD_ENDS.search(text)
    if not said or (head and said.start() > head.start()) or said[1] == ME:
        return [], text
    named = [ids[word] for word in re.findall(rf"\b{one}(?!\w)", said[1]) if word in ids]
    if re.search(_EVERYONE, said[1]):
        named += table if len(table := session.usual_table()) > 1 else household
    return list(dict.fromkeys(named)), text.replace(said[0], " ")


def make_plan(session: Session, asked: NewPlan) -> PlanChange:
    """Without names, it is for those at the table, or the usual table if one is alone there."""
    seated = session.eaters
    session.seat(asked.eaters or (seated if len(seated) > 1 else session.usual_table()))
    try:
        return session.plan.new(asked.start, asked.days, asked.reading)
    finally:  # A plan for fewer people takes nobody's limits off the other lists.
        session.seat([*seated, *session.eaters])
