"""Gives Tables 5 to 16, as rows for a program and as tables for people."""

from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

from engine.catalog import Dataset
from engine.evaluation import plots
from engine.evaluation.accuracy.trials import Row, Steps, unwatched
from engine.evaluation.fidelity import published
from engine.evaluation.fidelity.protocol import LISTS, MEASURES, FidelityProtocol, Measure
from engine.evaluation.fidelity.trial import FidelityTrial
from engine.reporting import ReportTable
from engine.sentences.phrases import counted

PARAMETERS = {"delta": "δ", "m": "m", "confidence": "Confidence", "set_size": "Set size"}


def run_protocol(
    dataset: Dataset, protocol: FidelityProtocol, seeds: Sequence[int], progress: Steps = unwatched
) -> tuple[list[Row], FidelityTrial]:
    """Give the mean over the seeds, and the first seed's trial, to take examples from."""

    def run(place: int) -> FidelityTrial:
        def advance(done: int, total: int) -> None:
            progress(place * total + done, len(seeds) * total)

        return FidelityTrial(dataset, protocol, seeds[place], advance)

    first = run(0)
    runs = [list(_rows(first)), *(list(_rows(run(place))) for place in range(1, len(seeds)))]
    rules = {measure.style: first.rule_counts(measure) for measure in first.measures}
    comparable = (*dataset.ratings.shape, dataset.ratings.nnz) == published.PAPER_SIZE
    rows = []
    for same in zip(*runs, strict=True):
        row, shares = same[0], [each["fidelity"] for each in same]
        measure = measure_of(row)
        at, counts = measure.values.index(row["value"]), rules[measure.style]
        theirs = published.FIDELITY[row["table"]][row["top"], row["keep"]][at]
        rows.append(
            row
            | {
                "fidelity": fmean(shares),
                "complete": all(each["complete"] for each in same),
                "deviation": stdev(shares) if len(shares) > 1 else None,
                "paper": theirs if comparable else None,
                "rules": counts and round(counts[at]),
                "model": protocol.model,
                "seed": seeds[0],
                "seeds": len(seeds),
                "people": len(first.people),
            }
        )
    return sorted(rows, key=lambda row: row["table"]), first


def _rows(trial: FidelityTrial) -> Iterator[Row]:
    for measure in trial.measures:
        for top, keep in LISTS:
            strengths = trial.strengths(measure, top, keep)
            for value in measure.values:
                yield {
                    "style": measure.style,
                    "parameter": measure.parameter,
                    "value": value,
                    "top": top,
                    "keep": keep,
                    "fidelity": float(measure.passes(strengths, value).mean()),
                    "table": measure.table_of(keep),
                    "complete": measure not in trial.cut_short,
                }


def measure_of(row: plots.Row) -> Measure:
    return next(each for each in MEASURES if each.table_of(row["keep"]) == row["table"])


def list_name(row: plots.Row) -> str:
    return f"top {row['top']}" + (f" to {row['keep']}" if row["keep"] else "")


def tables_of(rows: Sequence[Row]) -> list[ReportTable]:
    """Each line is followed by the paper's, where the data is the paper's."""
    tables = []
    for number, cells in plots.grouped(rows, "table").items():
        first = cells[0]
        lines: list[list[object]] = []
        for line in plots.grouped(cells, "top").values():
            lines.append([list_name(line[0]), *(cell["fidelity"] for cell in line)])
            if first["paper"] is not None:
                lines.append(["· paper", *(cell["paper"] for cell in line)])
        if number in published.RULES and first["rules"] is not None:
            lines.append(["rules", *(cell["rules"] for cell in line)])
            if first["paper"] is not None:
                lines.append(["· paper", *published.RULES[number]])
        headers = [PARAMETERS[first["parameter"]], *(f"{cell['value']:g}" for cell in line)]
        tables.append(ReportTable(headers, lines, _caption(first), decimals=3))
    return tables


def _caption(row: plots.Row) -> str:
    caption = f"Table {row['table']}: {row['style']}"
    if row["keep"]:
        caption += ", re-ranked by balance"
    if row["table"] in published.RULES and row["rules"] is None:
        caption += ". There are too many rules to count"
    if not row["complete"]:
        caption += ". Some people's longest rules were not mined, so these are lower bounds"
    return f"{caption}."


def summary_of(rows: Sequence[Row], trial: FidelityTrial) -> str:
    first, ratings = rows[0], trial.dataset.ratings
    people, recipes = ratings.shape
    last = first["seed"] + first["seeds"] - 1
    seeds = f"the mean of seeds {first['seed']} to {last}" if first["seeds"] > 1 else f"seed {last}"
    text = (
        f"The share of {first['model']}'s recommendations that each style can explain ({seeds}), "
        f"on {counted(people, 'person', 'people')}, {counted(recipes, 'recipe')} and "
        f"{counted(ratings.nnz, 'rating')}."
    )
    if first["people"] < people:
        text += f" Lists were made for {first['people']:,} of the people."
    if first["paper"] is None:
        text += " The paper chose its thresholds for 18 much-rated recipes: sparser data meets few."
    if all(facts.scores.balance is None for facts in trial.dataset.catalog.facts):
        text += " No recipe has nutrition, so re-ranking changes nothing."
    return text
