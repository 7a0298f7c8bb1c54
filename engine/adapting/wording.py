"""This module holds the sentences about substitutes and adapted recipes."""

import re
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from engine.adapting.results import Adaptation, LineChange, Substitute
from engine.sentences.badges import CHECK_LABELS, grade_mark
from engine.sentences.labels import allergen_summary
from engine.sentences.nutrients import nutrient_labels
from engine.sentences.phrases import counted, listed

# A change is told if it is over a tenth, and at least this much.
_FIGURES = {"kcal": 10, "saturated_fat_g": 0.5, "sugar_g": 1.5, "sodium_mg": 50}
_NOTABLE_CHANGE = 0.1
_LEAD = re.compile(r"^(without |with less |no |)(.*)", re.DOTALL)


def substitutes_text(
    food: str,
    recipe: str | None,
    options: Sequence[Substitute],
    ruled_out: int,
    obstacles: Sequence[str],
) -> str:
    where = f" in {recipe}" if recipe else ""
    if not options:
        if obstacles:
            return f"Nothing that suits you replaces the {food}{where}: {obstacles[0]}."
        if ruled_out:
            return f"All that whydish knows to replace {food}{where} is against your profile."
        return f"whydish knows no substitute for {food}{where}."
    said = []
    for (line, role), group in groupby(options, lambda option: (option.replaces, option.role)):
        said.append(f"Instead of {line}{where}{f', {role}' * bool(role)}:")
        for note, alike in groupby(group, lambda option: option.note):
            choices = ", or ".join(_use(option.lines) for option in alike)
            said.append(f"- {choices}. {note}".rstrip())
    if ruled_out:
        said.append(f"Left out, as against your profile: {counted(ruled_out, 'other')}.")
    return "\n".join(said)


def _use(lines: Sequence[str]) -> str:
    return " + ".join(lines) or "leave it out"


def change_text(change: LineChange) -> str:
    after = _use(change.after)
    if after.startswith(f"{change.before} ("):  # A line with no amount only gains a share.
        after = after.removeprefix(change.before).strip().replace("(", "", 1).replace(")", "", 1)
    return f"{change.before} → {after}. {change.note}".rstrip()


def _aim(labels: Sequence[str]) -> str:
    """Follow "made" with the changes: "vegan and with less salt and sugar"."""
    things: dict[str, list[str]] = {}
    for label in labels:
        lead, thing = _LEAD.findall(label)[0]
        things.setdefault("without " if lead == "no " else lead, []).append(thing)
    joined = (lead + listed(own, "or" if "out" in lead else "and") for lead, own in things.items())
    return listed(list(joined))


def verdict_sentence(adaptation: Adaptation) -> str:
    name, labels = adaptation.original.name, adaptation.asked.labels
    aim = _aim(labels) or "to fit your profile"
    if labels and adaptation.original.conflicts:
        aim += ", and to fit your profile"
    if adaptation.verdict == "impossible":
        return f"{name} would not survive being made {aim}."
    if adaptation.verdict == "unsure":
        if adaptation.recipe:
            return f"This is {name} made {aim}, but whydish cannot vouch for the result."
        return f"whydish finds nothing to change in {name}, but cannot vouch for it."
    if adaptation.verdict == "different":
        return f"{name} can be made {aim}, but it becomes a different dish."
    if adaptation.verdict == "works":
        return f"{name} can be made {aim}."
    if adaptation.problems:
        return f"{name} stays as it is."
    return (
        f"{name} needs no change to be {_aim(labels)}."
        if labels
        else f"{name} fits your profile as it is."
    )


def outcome_sentences(adaptation: Adaptation) -> list[str]:
    """Say what the change does to the grade, to a serving and to the allergens."""
    before, after = adaptation.before, adaptation.after
    if after is None:
        return []
    grades = grade_mark(before), grade_mark(after)
    said = ["Its grade cannot be worked out."]
    if grades[1]:
        is_same = before.scores.grade in (None, after.scores.grade)
        said = [
            f"It is grade {grades[1]}."
            if is_same
            else "Its grade goes from {} to {}.".format(*grades)
        ]
    if figures := _figures(adaptation):
        said.append(f"A serving, by our estimate: {figures}.")
    summary = allergen_summary(after) or "None of the 14 allergens was found in it."
    return [" ".join(said), f"{summary} {CHECK_LABELS}"]


def _figures(adaptation: Adaptation) -> str:
    """List a serving's figures that change notably."""
    if not adaptation.after:
        return ""
    labels, figures = nutrient_labels(adaptation.original.sodium), []
    for field, least in _FIGURES.items():
        label = labels[field]
        was, now = (getattr(f.nutrition, field) for f in (adaptation.before, adaptation.after))
        if was is None or now is None or abs(now - was) <= max(_NOTABLE_CHANGE * was, least):
            continue
        if label.amount(was) != label.amount(now):
            figures.append(f"{label.name.lower()} {label.amount(was)} → {label.amount(now)}")
    return ", ".join(figures)


def _changes(adaptation: Adaptation) -> list[str]:
    """List the changed lines, and give each note once."""
    said, notes = [], set()
    for change in adaptation.lines:
        shown = replace(change, note="") if change.note in notes else change
        said.append(f"- {change_text(shown)}")
        notes.add(change.note)
    return said


def lighter_text(adaptation: Adaptation) -> str:
    """Offer an adaptation in place of a healthier dish."""
    aim, outcome = _aim(adaptation.asked.labels), outcome_sentences(adaptation)[0]
    aim = aim.replace("salt", "sodium") if adaptation.original.sodium else aim
    keep = f'To save that version, adapt it "{aim}".'
    return "\n".join([f"But you can make it {aim}:", *_changes(adaptation), f"{outcome} {keep}"])


def no_better_text(lighter: Adaptation | None) -> str:
    said = "A lighter version would not earn a better grade"
    if not (figures := lighter and _figures(lighter)):
        return f"{said}."
    return (
        f"{said}, but it would change a serving, by our estimate: {figures}. "
        'To see how, adapt it "healthier".'
    )


def adaptation_text(adaptation: Adaptation) -> str:
    opening = " ".join([verdict_sentence(adaptation), *adaptation.problems])
    return "\n".join([opening, *_changes(adaptation), *outcome_sentences(adaptation)])
