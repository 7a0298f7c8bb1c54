import csv
import io
import json
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from store.text import to_cell
from store.writers.rows import as_csv, as_jsonl, write_csv

TEXT = st.text("a é,\"\n='")
NUMBERS = st.integers() | st.floats()


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(TEXT, NUMBERS, TEXT | NUMBERS | st.none(), st.lists(TEXT))))
def test_cells_are_written_as_the_csv_module_writes_them(rows):
    columns, ours, theirs = ["text", "a, number", "any", "list"], io.StringIO(), io.StringIO()
    write_csv((dict(zip(columns, row, strict=True)) for row in rows), columns, ours)
    writer = csv.writer(theirs, lineterminator="\n")
    writer.writerow(columns)
    for *plain, listed in rows:
        cells = [to_cell(each) if isinstance(each, str) else each for each in plain]
        writer.writerow([*cells, json.dumps(listed, ensure_ascii=False, separators=",:")])
    assert ours.getvalue() == theirs.getvalue()


def test_a_carriage_return_stays_inside_its_cell():
    assert as_csv(["text", "flag"], [{"text": "a\rb", "flag": True}]) == b'"a\rb",true\n'


def test_exports_made_on_other_cores_are_the_same(kitchen, monkeypatch):
    exports = kitchen.exports
    explanations, rules = list(exports.explanations()), list(exports.rules(least_people=8))
    monkeypatch.setattr("engine.jobs.SECONDS_WORTH_PROCESSES", 0)
    monkeypatch.setattr("engine.application.exports._PEOPLE_IN_A_PART", 7)
    monkeypatch.setattr("engine.application.exports._RULES_IN_A_PART", 7)
    for write in (as_jsonl, partial(as_csv, list(explanations[0]))):
        counts, texts = zip(*exports.written_explanations(write), strict=True)
        assert (sum(counts), b"".join(texts)) == (len(explanations), write(explanations))
    texts = [text for _, text in exports.written_rules(as_jsonl, least_people=8)]
    assert b"".join(texts) == as_jsonl(rules) != b""
