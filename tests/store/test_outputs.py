"""No command's output harms another file, shows more than before, or is left half written."""

import os
import subprocess
import sys

import pytest
from matplotlib.figure import Figure

from engine.evaluation import plots
from store.errors import DataError
from store.outputs import output_file
from tests.commands.processes import is_intact, start, wait_for_pause

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX modes, links and shells")

PAUSE_BEFORE_THE_LAST_STEP = """
import os, sys, time
def pause(_):
    print("paused", file=sys.stderr, flush=True)
    time.sleep(600)
os.fsync = pause
"""


def names(folder):
    return {path.name for path in folder.iterdir()}


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_links(kitchen, whydish, tmp_path, mode):
    (old := tmp_path / "ratings.csv").touch()
    old.chmod(mode)
    (link := tmp_path / "link.csv").symlink_to(old)
    whydish("export", "ratings", "-o", link)
    assert old.read_text().startswith("user,recipe") and link.is_symlink()
    assert old.stat().st_mode & 0o777 == mode


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", "-journal"])
@pytest.mark.parametrize("call", [["export", "ratings", "-o"], ["backup"], ["study", "init"]])
def test_no_command_writes_over_the_database_or_its_side_files(kitchen, whydish, call, ending):
    kitchen.people.rate("me", "100", 5)
    assert "Choose another name" in whydish(*call, f"{kitchen.db.path}{ending}", status=1).err
    assert is_intact(kitchen.db.path) and kitchen.people.rated("me")


def test_a_figure_never_replaces_a_database(kitchen, tmp_path):
    kitchen.db.back_up(copy := tmp_path / "copy.png")
    (link := tmp_path / "link.png").symlink_to(kitchen.db.path)
    for path in (copy, link):
        with pytest.raises(DataError, match="is a database"):
            plots.save(Figure(), path)
        assert is_intact(path)


def test_a_failed_or_refused_write_leaves_the_old_file(tmp_path):
    (old := tmp_path / "old.csv").write_text("precious")
    with pytest.raises(RuntimeError), output_file(old) as partial:
        partial.write_text("half")
        raise RuntimeError
    old.chmod(0o400)
    with pytest.raises(DataError, match="read-only"), output_file(old):
        pass
    assert (names(tmp_path), old.read_text()) == ({"old.csv"}, "precious")


@pytest.mark.parametrize("call", [["backup"], ["export", "ratings", "-o"]])
def test_a_killed_writer_leaves_nothing(kitchen, tmp_path, call):
    (folder := tmp_path / "out").mkdir()
    with start(kitchen.db.path, *call, folder / "x", prelude=PAUSE_BEFORE_THE_LAST_STEP) as job:
        wait_for_pause(job)
        assert names(folder)
        job.kill()
        job.communicate()
    assert not names(folder)


def test_what_a_power_cut_left_goes_with_the_next_write(kitchen, tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        left, busy = (f".whydish-partial-{id_}-x" for id_ in (gone.pid, os.getpid()))
    for name in (left, busy):
        (tmp_path / "out" / name).mkdir(parents=True)
    kitchen.db.back_up(tmp_path / "out" / "copy.db")
    assert names(tmp_path / "out") == {busy, "copy.db"}


@pytest.mark.parametrize(
    ("call", "status"),
    [("ask <&-", 0), ("export ratings >&-", 0), ("show nothing-like-it <&- >&- 2>&-", 1)],
)
def test_a_closed_standard_stream_is_no_failure(kitchen, call, status):
    command = f'"$0" -m whydish --db "$1" {call}'
    done = subprocess.run(
        ["sh", "-c", command, sys.executable, kitchen.db.path], capture_output=True
    )
    assert (done.returncode, done.stderr) == (status, b"")
