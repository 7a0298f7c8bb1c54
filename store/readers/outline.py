"""Sorts the lines of a written recipe into its ingredients, steps, notes and details."""

import re
from collections.abc import Sequence
from itertools import takewhile

from store.readers.blocks import MINOR, Block, Section, is_control
from store.readers.documents import Fields
from store.readers.durations import read_minutes
from store.readers.lines import headed, ingredient_lines, step_lines
from store.readers.tables import column_key
from store.text import fold

_DETAIL = re.compile(
    r"\W*(?P<label>(?:total|prep(?:aration)?|cook(?:ing)?)(?: time)?|time|takes|ready in|serves"
    r"|feeds|servings?|yields?|makes|portions|portionen|(?P<worded>name|title|tags|category"
    r"|categories|course|cuisine|source|link|url|author|description|calories|my rating))\b"
    r"(?:\s*:+\s*|(?(worded)(?!)|\s+(?=(?:about |around )?(?:\d|(?:half )?an hour))))"
    r"(?P<value>\S.*)",
    re.IGNORECASE,
)
_SERVES = re.compile(
    r"(?:for |für )?\d+(?:[-–]\d+)? (?:servings?|portions?|people|person\w*)\W*", re.I
)
_HASHTAGS = re.compile(r"(?:#[\w/-]+[ ,]*)+")
_BETWEEN_DETAILS = re.compile(
    r" *[|·•] *|[,;]? +(?=(?:Prep|Cook|Total|Serves|Servings)\b[\w ]{0,9}[: ])"
    r"|[,;.]? +(?=(?i:(?:prep|cook|total)(?: time)?|serves|feeds|takes):? (?:about )?\d)"
)
_CLOCK = re.compile(r"[⏰-⏳🕐-🕧]\ufe0f? *(?=\d)")
_ENERGY = re.compile(r"(?:calories|energy)\W+\d", re.IGNORECASE)
_CREDIT = re.compile(r"(?:adapted from|recipe (?:from|by)|courtesy of) ", re.IGNORECASE)
_RUN_IN = re.compile(r"([^:]{3,30}):\s+(.+)")


def read_outline(blocks: Sequence[Block]) -> Fields:
    """Give the fields of a plain recipe. No line is dropped: what fits nowhere else is a note."""
    outline = _Outline(_with_titles_apart(blocks))
    return outline.fields()


def _with_titles_apart(blocks: Sequence[Block]) -> list[Block]:
    """A title may share its line with what it heads: "Ingredients: eggs, milk"."""
    apart = []
    for block in blocks:
        run_in = _RUN_IN.fullmatch(block.text) if block.kind == "text" else None
        title = Block("heading", run_in[1], MINOR) if run_in else None
        if run_in and title and title.section == "ingredients":
            apart += [title, *(Block("item", line) for line in ingredient_lines(run_in[2]))]
        elif run_in and title and title.section == "steps":
            apart += [title, *(Block("numbered", line) for line in step_lines(run_in[2]))]
        else:
            is_title = block.kind == "text" and block.section
            apart.append(Block("heading", block.text, MINOR) if is_title else block)
    return apart


class _Outline:
    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._titled = {block.section: at for at, block in enumerate(blocks)}  # the last of each
        self._lines: dict[Section, list[str]] = {
            name: [] for name in ("description", "ingredients", "steps", "notes", "nutrition")
        }
        self._details: Fields = {}
        self._section: Section = "description"
        self._level = 0  # of the section's title
        self._heading = ""  # it waits for the line that it heads

    def fields(self) -> Fields:
        for at, block in enumerate(self._blocks):
            if block.kind == "heading":
                self._start(at, block)
            elif block.kind != "rule" and not self._read_details(block):
                self._move_on(at, block)
                self._add(at, block)
        self._set_heading("")
        lines = self._lines
        prose = {
            "description": " ".join(lines["description"]),
            "nutrition": "\n".join(lines["nutrition"]),
        }
        return {name: found for name, found in (lines | prose).items() if found} | self._details

    def _read_details(self, block: Block) -> bool:
        """Takes "Serves 4 | Prep: 10 min". Among the steps, only a plain label marks one."""
        if _HASHTAGS.fullmatch(block.text):
            tags = re.findall(r"[\w-]+(?![\w/-])", block.text)
            self._details["keywords"] = ", ".join([str(self._details.get("keywords", "")), *tags])
            return True
        if _SERVES.fullmatch(block.text) and "servings" not in self._details:
            self._details["servings"] = block.text
            return True
        parts = filter(fold, _BETWEEN_DETAILS.split(_CLOCK.sub(" | Time: ", block.text)))
        details = list(map(_DETAIL.fullmatch, parts))
        is_step = self._section == "steps" and (block.kind != "text" or block.is_sentence)
        if is_step or not details or not all(details):
            return False
        found = {column_key(each["label"]): each["value"] for each in details if each}
        for key in found.keys() & {"serving", "servings", "serves", "feeds"}:
            found["servings"] = found.pop(key).replace("/", "-")  # "2/3" is two or three
        if "takes" in found:
            if not read_minutes(found["takes"]):  # It "takes 2 tins".
                return False
            found["time"] = found.pop("takes")
        if not found.keys().isdisjoint(self._details):
            return False
        self._details |= found
        return True

    def _start(self, at: int, title: Block) -> None:
        if self._read_details(title):
            return
        if section := title.section:
            words, _, aside = title.text.partition("(")
            if not self._read_details(Block("text", aside.rstrip("): "))):  # as in "(serves 4)"
                words = title.text
            is_plain = section != "ingredients" or not self._lines[section]
            self._set_heading("")
            self._section, self._level = section, title.level
            if section == "notes" or not is_plain or len(words.split()) > 3:
                self._heading = "" if re.fullmatch(r"notes?:?", title.text, re.I) else title.text
            return
        self._set_heading("", has_subsections=True)
        if self._lists_ingredients(at + 1):
            self._section = "ingredients"
        elif title.level <= min(self._level, MINOR - 1) or self._section == "description":
            is_method = self._lines["ingredients"] and self._titled.get("steps", -1) < 0
            self._section, self._level = "steps" if is_method else "notes", title.level
        self._heading = title.text

    def _set_heading(self, heading: str, has_subsections: bool = False) -> None:
        is_part = self._section == "ingredients" and self._heading.lower().startswith("for ")
        if is_part and not heading and not has_subsections:  # The list stops short, and says so.
            self._lines["ingredients"].append(f"{self._heading.rstrip(': ')}:")
        elif self._heading and self._section != "notes":
            self._lines["notes"].append(self._heading)  # it headed nothing
        self._heading = heading

    def _lists_ingredients(self, start: int) -> bool:
        """Tell whether the lines from here on, up to a heading or a sentence,
        are a list of foods."""
        run = []
        for block in self._blocks[start : start + 12]:
            if block.kind in ("heading", "rule") or block.is_sentence:
                break
            if not (_DETAIL.fullmatch(block.text) or _HASHTAGS.fullmatch(block.text)):
                run.append(block)
        amounts = sum(block.has_amount for block in run)
        if "ingredients" in self._titled or self._lines["ingredients"]:
            return self._section not in ("nutrition", "description") and 2 * amounts > len(run)
        is_bulleted = bool(run) and run[0].kind == "item"
        return is_bulleted or len(run) > 1 or amounts > 0

    def _move_on(self, at: int, block: Block) -> None:
        """Without titles, the list starts at the first food and ends at the first sentence."""
        if self._section == "description":
            if "ingredients" not in self._titled and self._starts_list(at, block):
                self._section = "ingredients"
        elif self._section == "ingredients":
            if _ENERGY.match(block.text):
                self._section = "nutrition"
            elif self._titled.get("steps", -1) < at and self._starts_steps(at, block):
                self._section = "steps"
        elif self._section == "steps" and "steps" not in self._titled:
            is_food = block.has_amount and block.kind != "numbered" and not block.is_sentence
            if is_food and self._lists_ingredients(at):
                self._section = "ingredients"

    def _starts_list(self, at: int, block: Block) -> bool:
        is_remark = (
            block.kind == "text"
            and not block.has_amount
            and any(
                each.kind == "item" or (each.has_amount and not each.is_attached)
                for each in self._blocks[at + 1 : at + 2]
            )
        )
        return not (is_remark or block.is_sentence) and self._lists_ingredients(at)

    def _starts_steps(self, at: int, block: Block) -> bool:
        """A wordy ingredient must not end the list, which would lose those after it."""
        following = takewhile(lambda each: each.kind == block.kind, self._blocks[at + 1 : at + 4])
        if not self._lines["ingredients"] or any(
            each.has_amount and not each.is_sentence for each in following
        ):
            return False
        if block.kind != "text" and block.kind == self._blocks[at - 1].kind:
            return block.is_order and block.is_sentence
        return block.is_sentence or (block.kind == "numbered" and not block.has_amount)

    def _add(self, at: int, block: Block) -> None:
        section, text = self._section, block.text
        is_label = block.kind == "text" and text.endswith(":") and len(text) < 60
        if is_label and (section != "description" or self._lists_ingredients(at + 1)):
            self._set_heading(text)
        elif section == "ingredients":
            self._add_ingredient(at, block)
        elif section == "steps" and block.kind == "text" and _CREDIT.match(text):
            self._lines["notes"].append(text)
        else:
            self._lines[section] += headed(self._heading, [text])
            if section != "notes":
                self._heading = ""

    def _add_ingredient(self, at: int, block: Block) -> None:
        """Beside a bulleted list, a line without a bullet is a heading or a remark."""
        kinds = [each.kind for each in self._blocks[at + 1 : at + 2]]
        is_bare = block.kind == "text" and not block.has_amount
        is_by_items = "item" in kinds or self._blocks[at - 1].kind == "item"
        # A page's buttons come along when its text is pasted.
        if (is_bare and block.is_sentence and is_by_items) or (
            block.kind == "text" and is_control(block.text)
        ):
            self._lines["notes"].append(block.text)
        elif is_bare and "item" in kinds and not block.is_attached:
            self._set_heading(block.text)
        else:
            heading = [f"{self._heading.rstrip(': ')}:"] if self._heading else []
            self._lines["ingredients"] += [*heading, block.text]
            self._heading = ""
