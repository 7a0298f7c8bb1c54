"""This module holds the lines of a written recipe, whether they come from Markdown,
plain text or a page."""

import re
from typing import Literal, NamedTuple

from store.text import fold

Kind = Literal["heading", "item", "numbered", "text", "rule"]
Section = Literal["ingredients", "steps", "notes", "nutrition", "description"]

MINOR = 7  # the level of a heading that is only bold, or ends in a colon

_TITLES: dict[Section, re.Pattern[str]] = {
    "ingredients": re.compile(
        r"(?:(?!notes? |about |more |by |why |no )\w+ ){0,3}"
        r"(?:ingred[a-z]{2,7}|zutaten|składniki|ингредиенты|材料|食材|재료)"
        r"(?: (?:list|needed|required)| (?:for|fur|pour|para|per|serves|makes|\d)\w*(?: \w+){0,5})?"
        r"|(?:what|things|heres what) (?:youll|you|you will|we) need|you(?:ll| will)? need"
        r"|shopping list|what you need for .*"
    ),
    "steps": re.compile(
        r"(?:\w+ ){0,2}(?:directions?|instructions?|method|procedure|steps)(?: (?:for|\d)\w*.*)?"
        r"|preparation|preparacion|preparazione|process"
        r"|how(?: to(?: (?:make|cook|prepare).*| do it)?)?"
        r"|to (?:make|cook|prepare)(?: it)?|what to do|lets (?:get started|cook)|make it"
        r"|zubereitung|anleitung|etapes|elaboracion|instrucciones|procedimento|bereiding\w*"
        r"|modo de prepar\w+|przygotowanie|приготовление|作り方|做法"
    ),
    "notes": re.compile(
        r"(?:\w+ ){0,2}(?:notes?|tips?|variations?|substitutions?|allerg\w+|equipment|utensils)"
        r"(?: \w+){0,2}|serving suggestions?|storage|tools|tipps?|hinweise?|notas?|remarques?"
    ),
    "nutrition": re.compile(r"nutrition(?:al)?(?: \w+){0,3}|nahrwerte?"),
    "description": re.compile(r"description|about|summary|intro(?:duction)?|overview"),
}
_AMOUNT = re.compile(
    r"(?:about |approx\.? |~)?(?:\d[\d\s/.,⁄–-]*|[¼-¾⅐-⅞])(?!\d|:\d|[.)] |\s*$)"
    r"(?!\s*(?:min|hour|hrs?\b|sec|days?\b|serving|people|person|portion|comment|review|rating"
    r"|vote|star(?! anise)|k?cal|[x×]\s*(?:$|\d[x×])|°|st\b|nd\b|rd\b|th\b))"
    r"|(?:an? )?(?:pinch|dash|handful|splash|knob|bunch|sprig|juice|zest) of ",
    re.IGNORECASE,
)
_LAST_AMOUNT = re.compile(r"[^.:]{2,40}[ :–-]x? ?\d[\d/.,]* ?(?:k?g|ml|oz|lb|tsp|tbsp|cups?)\W*$")
_VERB = re.compile(
    r"(?:pre-?heat|heat|mix|stir|add|bake|boil|cook|combine|whisk|beat|put|place|pour|fry|simmer"
    r"|bring|melt|chop|cut|serve|let|blend|toss|spread|roast|grill|season|in a|first|then"
    r"|mash (?:it|the)|blitz|knead|drain|leave|soak|soften|saut[eé]|whizz)\b ",
    re.IGNORECASE,
)
_CONTROL = re.compile(
    r"\W*(?:(?:\d\W?\d?[x×] ?)+|us customary|metric|imperial|us|units?"
    r"|scale|original|(?:print|download) ?.{0,16}"
    r"|save.{0,12}|cook mode.*|prevent your screen.*"
    r"|(?:add|copy|shop|get) .{0,24}(?:list|cart|basket"
    r"|ingredients|clipboard|favou?rites)|(?:back )?to (?:the )?top"
    r"|(?:de)?select all|advertisement|step|\d+)?\W*",
    re.IGNORECASE,
)


def is_control(text: str) -> bool:
    """Tell whether the text is one of a page's buttons, such as "1x 2x 3x" or "Cook mode"."""
    return bool(_CONTROL.fullmatch(text.strip()))


class Block(NamedTuple):
    kind: Kind
    text: str = ""
    level: int = 0  # of a heading
    is_attached: bool = False  # no blank line parts it from the one before

    @property
    def section(self) -> Section | None:
        """Give the part of a recipe that it is the title of."""
        if self.kind not in ("heading", "text") or len(self.text) > 70:
            return None
        words = fold(re.sub(r"\(.*?\)|^\d[.)] ", "", self.text))
        found = next((name for name, title in _TITLES.items() if title.fullmatch(words)), None)
        if self.kind == "heading" or self.text.endswith(":"):
            return found
        # A line of text is a title only if it is little more than the word itself.
        is_title = len(words.split()) < 3 or words.startswith(
            ("ingred", "zutat", "what", "you", "how")
        )
        return found if is_title and not self.text.endswith(".") and ": " not in self.text else None

    @property
    def has_amount(self) -> bool:
        is_line = self.kind != "heading" and len(self.text) < 200
        return is_line and bool(_AMOUNT.match(self.text) or _LAST_AMOUNT.match(self.text))

    @property
    def is_order(self) -> bool:
        return bool(_VERB.match(self.text))

    @property
    def is_sentence(self) -> bool:
        """Tell whether it reads as a step or a remark, and not as an ingredient."""
        if _AMOUNT.match(self.text):
            return len(self.text) > 200
        words = len(re.sub(r"\(.*?\)", "", self.text).split())
        return words > 12 or self.is_order or (words > 2 and self.text.endswith((".", "!", "。")))
