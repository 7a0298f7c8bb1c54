import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from store.text import from_cell
from store.writers.rows import as_csv, csv_header

CELLS = st.one_of(st.text(",\"\r\n ='aé"), st.none(), st.integers(), st.floats())


@given(st.sampled_from([["one"], ["a,b", 'c"']]), st.lists(st.tuples(CELLS, CELLS), max_size=4))
def test_the_csv_module_reads_back_what_is_written(columns, values):
    rows = [dict(zip(columns, row, strict=False)) for row in values]
    text = (csv_header(columns) + as_csv(columns, rows)).decode()
    header, *read = csv.reader(io.StringIO(text, newline=""))
    assert header == columns
    assert [[*map(from_cell, row)] for row in read] == [
        ["" if value is None else str(value) for value in row.values()] for row in rows
    ]


def test_equal_values_of_different_types_keep_their_own_spelling():
    rows = [{"x": value} for value in (1, True, 1.0, [1], 0.0, -0.0)]
    assert as_csv(["x"], rows).decode().split() == ["1", "true", "1.0", "[1]", "0.0", "-0.0"]
