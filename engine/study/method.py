"""The report's account of how a study was run and analysed."""

from engine.reporting import Section, Table
from engine.sentences.phrases import counted, listed
from engine.study.study import Study


def method_section(study: Study) -> Section:
    protocol, rules = study.protocol, study.protocol.analysis
    usual = {name: build.settings.health for name, build in study.models().items()}
    conditions = [
        [
            c.name,
            c.style,
            c.nutrition,
            c.model,
            usual.get(c.model) if c.health is None else c.health,
        ]
        for c in protocol.conditions
    ]
    design = {
        "within": "Everyone met every condition, in an order from a balanced Latin square. The "
        "intervals describe each mean; the tests are paired, so means whose intervals overlap "
        "can still differ.",
        "between": "Each person met one condition, drawn at random from those with fewest people.",
    }[protocol.design]
    allowed = rules.failed_checks_allowed
    failures = (
        f"more than {counted(allowed, 'attention check')}" if allowed else "an attention check"
    )
    exclusions = [
        f"failing {failures}",
        *[f"taking under {rules.least_minutes:g} minutes"] * bool(rules.least_minutes),
        *["seeing a recipe that not every condition could explain"] * rules.like_recipes_only,
    ]
    return Section(
        "Method",
        [
            Table(["Condition", "Style", "Nutrition", "Black box", "Health weight"], conditions),
            f"{design} Each rated at least {protocol.recipes_to_rate} dishes, where their diet "
            f"left so many, and was then shown {counted(protocol.trials, 'recipe')} a condition."
            + " The black boxes learned from simulated raters."
            * study.raters_are_simulated(),
            "The participant is the unit: a score is their mean over a condition's trials and a "
            "measure's questions. All tests are two-sided. Each measure has one overall test, "
            f"and Holm's correction over the measures keeps the chance of any false finding at "
            f"{rules.alpha:.3g} or less. Where that test is significant, pairs are compared, with "
            "Holm's correction over the pairs.",
            f"Exclusions were fixed before anyone took part: {listed(exclusions, 'or')}.",
        ],
    )
