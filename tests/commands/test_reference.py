import re

from scripts.command_reference import PAGE, reference


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run scripts/command_reference.py"


def test_every_command_has_an_example():
    sections = re.split(r"^## ", reference(), flags=re.MULTILINE)[1:]
    assert len(sections) > 20
    assert [
        s.splitlines()[0] for s in sections if "Example" not in s and "Commands:" not in s
    ] == []


def test_the_database_page_names_every_table(kitchen_template):
    page = PAGE.with_name("database.md").read_text(encoding="utf-8")
    tables = kitchen_template.db.rows(
        "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual')"
    )
    assert [n for (n,) in tables if not n.startswith("sqlite_") and f"`{n}`" not in page] == []
