"""Writes a study's plan as Markdown, under the headings that registries such as AsPredicted use."""

from collections.abc import Iterator
from hashlib import sha256

from engine.reporting import ReportTable
from engine.sentences.phrases import counted, listed
from engine.study import plan
from engine.study.measures import measures_of
from engine.study.orders import orders
from engine.study.protocol import Protocol
from engine.study.study import Study
from store.text import clean_text


def preregistration(study: Study) -> str:
    protocol, rules = study.protocol, study.protocol.analysis
    measures = measures_of(protocol)
    exclusions = plan.exclusion_rules(protocol)
    usual = {name: build.settings.health for name, build in study.models().items()}
    sections = {
        "Has any data been collected?": [
            "Yes. Participants had already started when this was written."
            if study.has_started()
            else "No real participant had started in this database when this was written."
        ],
        "Hypotheses": [
            "\n".join(
                f"{n}. {clean_text(text)}" for n, text in enumerate(rules.hypotheses, start=1)
            )
            or "None are stated."
        ],
        "Outcomes": [
            f"The primary outcome is {rules.primary}."
            if rules.primary
            else "No outcome is primary.",
            _markdown(
                ReportTable(["Measure", "Meaning"], [[n, m.meaning] for n, m in measures.items()])
            ),
        ],
        "Conditions": [
            plan.assignment(protocol),
            _markdown(plan.conditions_table(protocol, usual)),
        ],
        "Procedure": [" ".join(_procedure(protocol))],
        "Analysis": [
            " ".join(plan.tests(protocol, measures))
            if len(protocol.conditions) > 1
            else "With one condition, only means and intervals are given."
        ],
        "Exclusions": [
            "Only those who complete the study are analysed. "
            + (f"They are excluded for {exclusions}." if exclusions else "None are excluded.")
            + " A skipped question is left out of its score."
        ],
        "Sample size": [
            f"Recruiting stops at {rules.participants:,} participants who can be analysed."
            if rules.participants
            else "No number is stated.",
            f"The design is balanced at multiples of {len(orders(protocol))}.",
        ],
        "The study file": [
            f"Its SHA-256 digest is `{sha256(study.snapshot.source.encode()).hexdigest()}`. "
            "`whydish study export` writes the file as it was run beside the data."
        ],
    }
    parts = [f"# Pre-registration: {clean_text(protocol.title)}"]
    for number, (heading, paragraphs) in enumerate(sections.items(), start=1):
        parts += [f"## {number}. {heading}", *paragraphs]
    return "\n\n".join(parts) + "\n"


def unstated(protocol: Protocol) -> list[str]:
    """Name the keys that a pre-registration needs, and that the file leaves empty."""
    keys = ("hypotheses", "primary", "participants")
    return [f"analysis.{key}" for key in keys if not getattr(protocol.analysis, key)]


def _procedure(protocol: Protocol) -> Iterator[str]:
    tasks = {
        "rate": f"rate {counted(protocol.trials, 'suggested recipe')}"
        + ", before and after reading each" * protocol.read_recipe,
        "choose": f"make {counted(protocol.choice.rounds, 'choice')} among "
        f"{protocol.choice.options} suggested recipes in a random order",
        "converse": f"send up to {counted(protocol.conversation.most_turns, 'message')} in a "
        "conversation, until they choose a dish",
    }
    yield (
        "Participants consent, and give their diets and allergies, which every recipe respects. "
        f"They are offered dishes until they have rated {protocol.recipes_to_rate} and liked "
        f"{protocol.least_likes}, or the dishes run out."
    )
    yield f"In each condition they {listed([tasks[task] for task in protocol.tasks])}."
    if questions := protocol.asked("condition"):
        yield f"Then they answer {counted(len(questions), 'question')} about it."


def _markdown(table: ReportTable) -> str:
    rows = [table.headers, ["---"] * len(table.headers), *table.rows]
    cells = ([clean_text(str(cell)).replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
