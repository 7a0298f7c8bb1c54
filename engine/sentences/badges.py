"""Holds a recipe's figures in a few words, for lists and headings."""

from store.records import RecipeFacts

CHECK_LABELS = "Always check the labels of what you buy."


def grade_mark(facts: RecipeFacts) -> str:
    """Give the letter, after a tilde if it is an estimate."""
    return "~" * bool(facts.scores.grade_estimated) + (facts.scores.grade or "")


def health_badge(facts: RecipeFacts) -> str:
    return f"grade {grade_mark(facts)}" if facts.scores.grade else ""


def crowd_badge(count: int, mean: float | None, simulated: bool) -> str:
    return "" if mean is None else f"{mean:.1f}★ ({count:,}{' simulated' * simulated})"


def allergen_lines(facts: RecipeFacts) -> list[str]:
    """List each allergen with its causes. Finding none is never called safe."""
    causes: dict[tuple[str, str], list[str]] = {}
    for finding in sorted(facts.allergens, key=lambda found: found.certainty):
        if finding.certainty == "contains" or ("contains", finding.allergen) not in causes:
            causes.setdefault((finding.certainty, finding.allergen), []).append(finding.cause)
    lines = [
        f"{certainty.capitalize()} {allergen}: {'; '.join(dict.fromkeys(found))}"
        for (certainty, allergen), found in causes.items()
    ]
    if facts.unidentified:
        lines.append(f"Not identified, so allergens are unknown: {'; '.join(facts.unidentified)}")
    return [*(lines or ["None of the 14 EU allergens was found in its text."]), CHECK_LABELS]
