import pandas as pd
import pytest

import whydish as api
from tests.study.lab import SHORT


def test_a_study_is_simulated_and_analysed_as_by_the_commands(kitchen, whydish, tmp_path):
    (file := tmp_path / "lab.toml").write_text(SHORT, encoding="utf-8")
    with api.open(kitchen.db.path) as app:
        dry = app.study(file).simulate(12, {"arm-fans": 3})
        report = dry.report()
        assert "arm-fans is above" in " ".join(report.conclusions) and "<html" in report.html
        whydish("study", "export", str(file), "--simulated", "-o", str(tmp_path / "data"))
        for name in ("participants", "trials", "turns", "scores", "events", "codebook"):
            ours, written = dry.export(name), pd.read_csv(tmp_path / "data" / f"{name}.csv")
            assert list(ours) == list(written) and len(ours) == len(written)
        trust = dry.export().query("included and measure == 'trust'")
        assert trust.groupby("condition").score.mean().idxmax() == "arm-fans"
        assert app.study(file).export().empty


def test_a_new_study_has_its_power_worked_out(tmp_path):
    with api.open() as app:
        study = app.study(tmp_path / "nudge.toml").init("healthy-choice")
        with pytest.raises(api.DataError, match="not been run"):
            study.report()
        small, large = (study.power({"label.grade": size}, runs=50) for size in (0.4, 1))
        assert small.needed[0] > large.needed[0]
        assert large.query("participants == needed").power.item() >= 0.8
