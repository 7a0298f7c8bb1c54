import gzip
import subprocess
import sys
import zipfile

import pytest

from store.errors import DataError
from store.readers.archives import MAX_FILE, MAX_NESTING
from store.readers.files import MAX_WHOLE, MB

RATINGS = "user,recipe,rating\na,1,5\nb,2,4\n"
RECIPE = '{"@type": "Recipe", "name": "Rice", "recipeIngredient": ["rice"]}'
NEWER_ZIP = (  # its one member needs version 9.9
    b"PK\3\4" + bytes(26) + b"PK\1\2\0\0\x63" + bytes(39)
    + b"PK\5\6" + bytes(8) + b"\x2e\0\0\0\x1e" + bytes(5)
)  # fmt: skip


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.cook", "\n", "empty"),
        ("a.json", "[]", "empty"),
        ("a.csv", "user,recipe,rating\n", "empty below its header"),
        ("a.csv", RATINGS + "c,3", "cut short: line 4"),
        ("a.csv", RATINGS + 'c,"Rice\nd,2,4\n', "quote on line 4 never closes"),
        ("a.json", RECIPE[:40], "cut short"),
        ("a.jsonl", f"{RECIPE}\n{RECIPE[:40]}", "cut short: line 2"),
        ("a.cook", "Boil the @rice{200%g} with @nuts{1", "cut short"),
        ("a.gz", gzip.compress(RATINGS.encode())[:-9], "cut short"),
        ("a.zip", b"PK\x03\x04" + bytes(50), "cut short"),
        ("a.csv", (RATINGS + "é,1,5\n").encode() * 9000 + b"\xe9,1,5\n", "mixes encodings"),
        ("a.zip", NEWER_ZIP, "packed in an unusual way"),
        ("a.csv", "colour,size\nred,4\n", "unknown kind"),
        ("a.json", '{"version": 1}', "unknown kind"),
        ("a.pdf", b"%PDF-1.4\x00\x81\xff", "unknown kind"),
        ("a.xls", b"\xd0\xcf\x11\xe0\x00", "Save it as .xlsx"),
        ("a.html", "<html><p>News</p></html>", "no recipe was found"),
        ("a.json", "[" * 100_000, "limit on nesting"),
        ("a.html", '<p itemscope itemtype="x/Recipe">' + "<i>" * 5000, "limit on nesting"),
    ],
    ids=range(20),
)
def test_a_bad_file_is_named_with_the_cause(read, write, name, content, cause):
    with pytest.raises(DataError, match=f"{name}: .*{cause}"):
        read(write(name, content))


def test_a_missing_file_and_a_folder_of_nothing(read, write, tmp_path):
    with pytest.raises(DataError, match="gone: there is no such file"):
        read(tmp_path / "gone")
    with pytest.raises(DataError, match="papers: nothing in it"):
        read(write("papers/notes.txt", "Buy leeks").parent)


def test_a_folder_passes_over_strangers_but_not_damaged_recipes(read, write, tmp_path):
    write("rice.json", RECIPE)
    write("settings.json", '{"theme": // dark\n')
    write("empty.txt", "")
    found = read(tmp_path)
    assert (len(found.recipes), found.skipped) == (1, [])
    write("beans.json", RECIPE[:40])
    with pytest.raises(DataError, match=r"beans\.json: .*cut short"):
        read(tmp_path)


def test_an_empty_data_file_in_a_folder_is_reported(read, write, tmp_path):
    write("rice.json", RECIPE)
    write("ratings.csv", "")
    assert [skipped.reason for skipped in read(tmp_path).skipped] == ["it is empty"]


def test_an_archive_writes_nothing(read, write, zipped, tmp_path, monkeypatch):
    path = write("a/b/export.zip", zipped({"../../out.json": RECIPE, f"{tmp_path}/x.csv": RATINGS}))
    monkeypatch.chdir(path.parent)
    found = read(path)
    assert (len(found.recipes), len(found.ratings)) == (1, 2)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_archives_nest_only_so_deep(read, write, zipped):
    content = RECIPE
    for _ in range(MAX_NESTING):
        content = zipped({"inner": content})
    assert len(read(write("deep.zip", content)).recipes) == 1
    with pytest.raises(DataError, match="archives inside each other"):
        read(write("deeper.zip", zipped({"inner": content})))


UNDER_A_CAP = """
import resource, sys
from pathlib import Path
from store.errors import DataError
from store.readers import read_paths
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
for path in sys.argv[1:]:
    try:
        print("read", sum(1 for _ in read_paths([Path(path)])))
    except DataError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_oversized_files_are_refused_under_a_cap_on_memory(write, zipped):
    def sparse(name, start, size):
        path = write(name, start)
        with path.open("r+b") as file:
            file.truncate(size)
        return path

    spaces = gzip.compress(b" " * MB) * 1024  # gzip members follow each other: 1 GB in 1 MB
    declared = write("declared.zip", b"")
    with (
        zipfile.ZipFile(declared, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/workbook.xml", "w") as member,
    ):
        for _ in range(80):
            member.write(bytes(MB))
    paths = [
        sparse("huge.csv", RATINGS, MAX_FILE + 1),
        sparse("long-line.csv", RATINGS, 1024 * MB),
        sparse("huge.json", '{"name": "', MAX_WHOLE + 1),
        write("rows.csv.gz", gzip.compress(RATINGS.encode()) + spaces),
        write("nested.zip", zipped({"a.json.gz": gzip.compress(b'{"recipes":') + spaces})),
        declared,
    ]
    command = [sys.executable, "-c", UNDER_A_CAP, *paths]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    for path, message in zip(paths, result.stdout.splitlines(), strict=True):
        assert path.name in message
        assert "limit" in message


def test_the_options_load_no_parser():
    code = "import sys, store.readers; print({'bs4', 'yaml', 'dateutil'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
