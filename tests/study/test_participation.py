import sqlite3
from contextlib import closing

import pytest

from engine.study import endings, pages
from engine.study.participation import Participation
from engine.study.results import collect
from engine.study.simulation import simulate
from store import builds
from store.errors import DataError, NotFoundError, UsageError
from store.readers.options import ReadOptions
from store.records import Person
from tests.study.lab import QUESTIONS_IN_SHORT, SHORT, reply, take_part, visit_of

ONE_STAR = "★      Not at all"


def test_nothing_is_recorded_before_consent_or_after_a_refusal(study):
    before = study.db.tables.conn.total_changes
    visit = visit_of(study, "ann")
    assert visit.begin().question is pages.CONSENT
    assert visit.answer([1]) is endings.DECLINED
    assert study.db.tables.conn.total_changes == before and not study.has_started()


def test_the_log_holds_the_exact_text_of_every_page(study):
    seen = take_part(study, "ann")
    assert len(seen) == QUESTIONS_IN_SHORT + 2
    assert [page.progress for page in seen] == sorted(page.progress for page in seen)
    events = collect(study, with_events=True).events
    assert [row["text"] for row in events if row["event"] != "answered"] == [p.text for p in seen]
    assert (seen[-1].code, seen[-1].link) == ("DONE42", "https://panel.example/done?cc=DONE42")


def test_no_page_gives_away_a_condition_and_only_consent_says_simulated(study_from, default_source):
    study = study_from(default_source)
    consent, *later = (page.text.lower() for page in take_part(study, "ann"))
    assert consent.count("simulated") == 1
    for word in ("simulated", "control", "content", "-rules", "lire", "kcal", "who targets"):
        assert not any(word in text for text in later)
    trials = collect(study).trials
    assert len({row["recipe"] for row in trials}) == 10
    assert {row["explainable"] for row in trials} == {"by all"}
    for row in trials:
        assert bool(row["explanation"]) == (row["condition"] != "control")
        assert any(row["explanation"].lower() in text for text in later)


def test_conditions_set_the_wording_nutrition_black_box_and_health(study_from):
    source = SHORT.replace('"none"', '"none"\nmodel = "popular"\nhealth = 1')
    study = study_from(f'{source}\n[templates]\nlire = "Mostly {{pulls}}."')
    take_part(study, "ann")
    trials = {row["condition"]: row for row in collect(study).trials}
    assert trials["arm-surrogate"]["explanation"].startswith("Mostly ")
    assert [name for name, row in trials.items() if "kcal" in row["explanation"]] == [
        "arm-surrogate"
    ]
    model = study.app.models.load(study.models()["popular"])
    [row] = model.rows([trials["arm-plain"]["recipe_key"]])
    assert (model.features.health > model.features.health[row]).mean() < 0.1


def test_names_can_be_hidden_until_the_recipe_is_read(study_from):
    study = study_from("show_names = false\n" + SHORT.replace('"none"', '"best"'))
    first, second = take_part(study, "ann", until="rating_after")[-2:]
    name = collect(study).trials[0]["recipe_name"]
    assert name not in first.text and name in second.text


def test_faithfulness_is_the_rank_when_the_cited_ratings_are_really_gone(study):
    take_part(study, "ann")
    results, app = collect(study), study.app
    rated = [
        app.cookbook.card(row["recipe"]) for row in results.responses if row["phase"] == "taste"
    ]
    [trial] = [row for row in results.trials if row["condition"] == "arm-fans"]
    kept = {card.key: 4 for card in rated if card.name not in trial["explanation"]}
    assert len(rated) - len(kept) == trial["cited"] > 0
    now = app.lists.query(Person(None, "guest"), build=study.models()["hybrid"], stars=kept)
    taste = now.model.taste(kept, [card.key for card in rated])
    [row] = now.model.rows([trial["recipe_key"]])
    assert (
        now.model.ranking(now.settings, taste, now.candidate_mask).rank(row)
        == trial["rank_without"]
    )
    assert trial["necessity"] == (trial["rank_without"] > 30)


def test_diets_allergies_and_other_foods_are_respected(study):
    given = {"diets": ["vegetarian"], "allergies": ["milk", "sesame"],
             "avoided_foods": "Chickpeas and lentils; [zzyzx"}  # fmt: skip
    assert take_part(study, "ann", given=given)[-1].code == "DONE42"
    shown = {row["recipe"] for row in collect(study).responses if row["recipe"]}
    assert len(shown) == 7
    for page in map(study.app.cookbook.page, shown):
        assert not {"milk", "sesame"} & {found.allergen for found in page.card.facts.allergens}
        assert "vegetarian" not in {conflict.diet for conflict in page.card.facts.diet_conflicts}
        assert not any("chickpea" in line or "lentil" in line for line in page.recipe.ingredients)


def test_someone_who_likes_nothing_is_offered_more_and_then_screened_out(study):
    seen = take_part(study, "ann", given={"taste": [ONE_STAR]})
    assert sum(page.heading == "Your taste" for page in seen) == 12
    assert seen[-1].code == "SCREENED9"
    assert "4 or 5 stars" in seen[-1].text and "too few" not in seen[-1].text
    events = [row["event"] for row in collect(study, with_events=True).events]
    assert events[-2:] == ["no dish liked", "screened out"]


def test_too_few_like_recipes_is_recorded_and_can_exclude(study_from):
    source = SHORT.replace('"collaborative"', '"content"').replace(
        "trials = 1", "trials = 10\nread_recipe = false\nanalysis.like_recipes_only = true"
    )
    study = study_from(source)
    assert take_part(study, "ann")[-1].code == "DONE42"
    results = collect(study, with_events=True)
    [person] = results.participants
    assert person["like_trials"] < person["trials"] == 30
    assert person["excluded_because"] == "unlike recipes"
    assert "too few recipes" in {row["event"] for row in results.events}


def test_failed_checks_and_haste_exclude(study_from):
    study = study_from(f"analysis.least_minutes = 5\n{SHORT}")
    assert take_part(study, "ann", given={"attention_check": ["Agree"]})[-1].code == "FAILED7"
    assert take_part(study, "bob")[-1].code == "DONE42"
    people = [(row["excluded_because"], row["included"]) for row in collect(study).participants]
    assert people == [("failed attention checks", False), ("too fast", False)]


def test_someone_resumes_at_any_page_and_cannot_take_part_twice(study):
    visit = visit_of(study, "Ann")
    page = visit.begin()
    while page.question:
        page = visit.answer(*reply(page, {}))
        visit = visit_of(study, " ann ")
        assert visit.begin() == page
    results = collect(study)
    assert (len(results.participants), len(results.responses)) == (1, QUESTIONS_IN_SHORT)


def test_a_stale_window_cannot_answer_again_or_answer_the_next_question(study):
    take_part(study, "ann", until="taste")
    first, second = visit_of(study, "ann"), visit_of(study, "ann")
    assert first.begin() == second.begin()
    assert first.answer([4]) == second.answer([0])
    assert [row["value"] for row in collect(study).responses if row["phase"] == "taste"] == [5]


def test_of_two_browsers_with_one_id_only_the_first_to_consent_gets_in(study):
    first, second = (Participation(study, study.tickets.for_browser("ann")) for _ in range(2))
    assert first.begin() == second.begin()
    assert first.answer([0]).number == 1
    assert second.answer([0]) is second.withdraw() is endings.TAKEN
    assert collect(study).participants[0]["status"] == "in progress"


@pytest.mark.parametrize("chosen", [[], [9], [-1], [0, 6]])
def test_an_impossible_answer_is_refused(study, chosen):
    take_part(study, "ann", until="diets")
    visit = visit_of(study, "ann")
    visit.begin()
    with pytest.raises(UsageError):
        visit.answer(chosen)
    assert not collect(study).responses


def test_withdrawing_leaves_only_a_salted_hash(study, tmp_path):
    take_part(study, "ann-5f3a9", given={"comments": "my secret remark"})
    take_part(study, "bob", until="trust")
    open_window = visit_of(study, "bob")
    open_window.begin()

    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.glob("whydish.db*"))

    assert b"my secret remark" in on_disk() and b"ann-5f3a9" not in on_disk()
    assert visit_of(study, "ann-5f3a9").withdraw() is endings.WITHDRAWN
    assert b"my secret remark" not in on_disk()
    study.withdraw(study.pseudonym_for("bob"))
    assert open_window.answer([0]) is visit_of(study, "ann-5f3a9").begin() is endings.WITHDRAWN
    for table in ("participants", "answers", "events", "trials"):
        assert study.db.value(f"SELECT count(*) FROM {table}") == 0
    assert study.has_started()
    with pytest.raises(NotFoundError):
        study.withdraw("nobody")


def test_a_withdrawal_claims_no_erasure_while_a_reader_keeps_the_answers(study, monkeypatch):
    monkeypatch.setattr("store.scrubbing.READER_WAIT_SECONDS", 0)
    for id_ in ("early", "ann"):
        take_part(study, id_, given={"comments": f"zq-remark by {id_}"})
    visit_of(study, "early").withdraw()
    with closing(sqlite3.connect(study.db.path)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM answers").fetchall()
        assert visit_of(study, "ann").withdraw() is endings.WITHDRAWN_NOT_ERASED
        study.finish_erasing()
        assert visit_of(study, "ann").begin() is endings.WITHDRAWN_NOT_ERASED
        assert visit_of(study, "early").begin() is endings.WITHDRAWN
        assert not collect(study).responses
        with pytest.raises(DataError, match="can still be recovered"):
            study.withdraw("ann")
    study.finish_erasing()
    assert visit_of(study, "ann").begin() is endings.WITHDRAWN
    files = study.db.path.parent.glob("whydish.db*")
    assert not any(b"zq-remark by" in path.read_bytes() for path in files)


def test_foods_to_avoid_are_read_back_and_can_be_corrected(study):
    take_part(study, "ann", until="avoided_foods")
    visit = visit_of(study, "ann")
    visit.begin()
    assert "We understood: no mushroom" in visit.answer(text="mushrooms").text
    assert visit.answer([1]).draft == "mushrooms"
    understood = visit.answer(text="onions").passages[-1].text
    assert "onion" in understood and "mushroom" not in understood
    assert visit.answer([0]).step == "taste.1"


@pytest.mark.parametrize(
    ("typed", "food", "allergen"),
    [("no onions", "onion", None), ("nut allergy", None, "tree nuts"),
     ("I can't eat eggs or mushrooms", "mushroom", "eggs"), ("alergic to sesame", None, "sesame")],
)  # fmt: skip
def test_foods_to_avoid_are_read_as_people_write_them(study, typed, food, allergen):
    seen = take_part(study, "ann", given={"avoided_foods": typed})
    [understood] = [page.passages[-1].text for page in seen if "We understood" in page.text]
    assert all(word.rstrip("s") in understood for word in filter(None, [food, allergen]))
    offered = study.participant(study.pseudonym_for("ann")).dishes
    for page in map(
        study.recipe, [*offered, *(row["recipe_key"] for row in collect(study).trials)]
    ):
        assert allergen not in {found.allergen for found in page.card.facts.allergens}
        assert not food or not any(food in name for name in page.card.facts.foods)


def test_participants_never_reach_the_ratings_or_each_other(study):
    def rest():
        tables = ("people", "ratings", "settings", "builds", "listing")
        return [study.db.rows(f"SELECT * FROM {table}") for table in tables]

    before = rest()
    for id_ in ("ann", "bob"):
        take_part(study, id_)
    assert rest() == before
    ranked = [(row["rank"], row["recipe"]) for row in collect(study).trials]
    assert sorted(ranked[:3]) == sorted(ranked[3:])


def test_the_file_may_change_until_a_real_participant_starts(study_from, app):
    simulate(study_from(simulated=True), 1)
    waiting = visit_of(study_from(), "early")
    waiting.begin()
    changed = "seed = 1\n" + SHORT.replace("I trust", "I believe")
    study = study_from(changed)
    assert not collect(study_from(changed, simulated=True)).participants
    assert builds.keys(app.db) == set(study.snapshot.models.values())
    with pytest.raises(DataError, match="changed a moment ago"):
        waiting.answer([0])

    take_part(study, "ann", until="diets")
    assert study_from(f"# a comment\n{changed}").snapshot == study.snapshot
    with pytest.raises(DataError, match=r"has changed \(seed, questions\[1\].text\), but people"):
        study_from(SHORT)


def test_a_started_study_keeps_its_model_and_dishes_through_imports_and_builds(
    study_from, tmp_path
):
    study = study_from()
    take_part(study, "ann")
    rows = "".join(f"{n},mushroom-risotto,5\n{n},rajma,4\n" for n in range(60))
    (tmp_path / "ratings.csv").write_text(f"user,recipe,stars\n{rows}", encoding="utf-8")
    assert study.app.cookbook.import_files([tmp_path / "ratings.csv"], ReadOptions()).ratings == 120
    study.app.models.switch("popular")
    assert not study.app.uses_simulated_raters()

    assert "simulated" in take_part(study_from(), "bob")[0].text
    recipes = {}
    for row in collect(study).responses:
        recipes.setdefault(row["participant"], set()).add(row["recipe"])
    ann, bob = recipes.values()
    assert ann == bob
