import re

import pytest

from engine.study import study_file
from engine.study.protocol import Protocol
from store.errors import DataError
from tests.study.lab import SHORT

SEVEN_AIMS = [
    "transparency", "scrutability", "trust", "effectiveness", "persuasiveness", "efficiency",
    "satisfaction",
]  # fmt: skip


def test_the_default_compares_four_approaches_and_a_control_on_seven_aims(default_source):
    protocol = study_file.parse(default_source)
    styles = [condition.style for condition in protocol.conditions]
    assert styles == ["none", "content", "global-rules", "local-rules", "lire"]
    assert list(protocol.measures()) == SEVEN_AIMS
    assert protocol.read_recipe and protocol.attention_checks and protocol.completion.code


def test_the_default_file_shows_every_setting(default_source):
    for name in Protocol.__struct_fields__:
        assert re.search(rf"(^(# )?|\[){name}(]| =)", default_source, re.MULTILINE)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("trials = 1", "trials = ", "line 7"),
        ("trials = 1", "trials = 0", "trials: expected `int` >= 1"),
        ("trials = 1", "trails = 1", "trails: there is no such key here. Is it trials?"),
        ("trials = 1", "trials = 11", "list_size: each person is shown 33 recipes"),
        ("trials = 1", "show_names = false", "conditions[1] would show nothing"),
        ('title = "Dinner [b]ideas[/]"', "", "title: this key is missing"),
        ('title = "Dinner [b]ideas[/]"', 'title = " "', "title: it cannot be blank"),
        (
            '"collaborative"',
            '"social"',
            'conditions[2].style: There is no style "social". Choose from content, collab',
        ),
        ("nutrition = true", "health = 2", "conditions[3].health: expected `float` <= 1"),
        ("nutrition = true", "health = nan", "conditions[3].health"),
        ("nutrition = true", 'model = "svd"', "conditions[3].model: choose from hybrid"),
        ("nutrition = true", 'design = "between"', "conditions[3].design: this key belongs at"),
        ("arm-fans", "arm-plain", 'conditions[2].name: "arm-plain" is used twice'),
        ("arm-fans", "two words", "conditions[2].name: use letters"),
        ('name = "trust"', 'name = "taste"', 'questions[1].name: whydish uses "taste"'),
        ('kind = "text"', 'kind = "choice"', "questions[2].options: this key is missing"),
        ('kind = "text"', 'kind = "several"\noptions = ["a; b", "c"]', "a semicolon"),
        ('kind = "text"', 'options = ["a", "a"]', "two of them are the same"),
        ('kind = "text"', 'kind = "text"\nreverse = true', "only a scale"),
        ('when = "end"\nkind = "text"', 'measure = "trust"\noptions = ["a", "b"]', "one scale"),
        ('"Neither agree nor disagree"', '"Maybe"', "attention_checks[1].answer: choose from"),
        ("https://panel", "javascript://panel", "completion.link: give an address"),
        ("[completion]", '[templates]\ncontent = "{x}"\n[completion]', 'templates: The template "'),
        ("trials = 1", 'tasks = ["chose"]', "tasks[1]: choose from rate, choose, converse"),
        ("trials = 1", 'tasks = ["choose"]\nchoice.rounds = 3', "each person is shown 36 recipes"),
        ("trials = 1", 'design = "mixed"', "a mixed design needs [[factors]]"),
        ("trials = 1", 'analysis.primary = "choice_fsa"', "analysis.primary: choose from trust"),
        ("trials = 1", "shared.health = 0", "shared: it goes with [[factors]]"),
        ("nutrition = true", 'rerank = "10"', "conditions[3].rerank: give two whole numbers"),
        ("nutrition = true", 'rerank = "10:2"', "P runs from 3"),
        ("nutrition = true", 'nutrition = "yes"', 'choose true, false or "grade"'),
        ("nutrition = true", 'templates.lire = "{x}"', "conditions[3].templates: The template"),
        ("[completion]", '[analysis]\ntrust_measure = "x"\n[completion]', "choose from trust"),
    ],
)
def test_a_mistake_is_named_by_line_or_key(path, right, wrong, message):
    path.write_text(SHORT.replace(right, wrong), encoding="utf-8")
    with pytest.raises(DataError, match=re.escape(message)) as error:
        study_file.read(path)
    assert str(error.value).startswith(str(path))


def test_a_file_as_notepad_saves_it_reads_the_same(path, default_source):
    path.write_bytes(default_source.replace("\n", "\r\n").encode("utf-8-sig"))
    assert study_file.read(path).protocol == study_file.parse(default_source)
    path.write_bytes(default_source.encode("utf-16"))
    with pytest.raises(DataError, match="Save it as UTF-8"):
        study_file.read(path)


def test_escape_codes_in_the_file_are_dropped():
    assert study_file.parse(SHORT.replace("May we", r"May\u001b[31m we")).consent[:6] == "May we"


def test_init_never_overwrites(path):
    with pytest.raises(DataError, match="exists already"):
        study_file.write_design(path)
    assert path.read_text(encoding="utf-8") == SHORT
