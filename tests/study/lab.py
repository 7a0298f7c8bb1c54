"""A short study, and a participant who answers it."""

from io import BytesIO
from random import Random

from PIL import Image

from engine.study.participation import Participation
from engine.study.tickets import Ticket

SHORT = """
name = "lab"
title = "Dinner [b]ideas[/]"
consent = "May we record your answers? [yes]"
recipes_to_rate = 4
least_likes = 3
trials = 1

[completion]
code = "DONE42"
failed_checks_code = "FAILED7"
screened_out_code = "SCREENED9"
link = "https://panel.example/done?cc={code}"

[[conditions]]
name = "arm-plain"
style = "none"

[[conditions]]
name = "arm-fans"
style = "collaborative"

[[conditions]]
name = "arm-surrogate"
style = "lire"
nutrition = true

[[questions]]
name = "trust"
text = "I trust these [/] suggestions."

[[questions]]
name = "comments"
when = "end"
kind = "text"
text = "Anything else?"

[[attention_checks]]
text = "Choose the fourth."
answer = "Neither agree nor disagree"
"""
_HEAD = SHORT.split("[[conditions]]")[0]
_TRUST = '[[questions]]\nname = "trust"\ntext = "I trust this."\n'
CHOOSING = f"""tasks = ["choose"]
choice = {{ options = 3, rounds = 2 }}
analysis.primary = "choice_grade"
{_HEAD}{_TRUST}
[[factors]]
name = "label"
design = "between"
levels = [{{ name = "none" }}, {{ name = "grade", nutrition = "grade" }}]

[[factors]]
name = "reason"
levels = [{{ name = "empty", style = "placebo" }}, {{ name = "real", style = "lire" }}]
"""


def talking(style):
    return f"""tasks = ["converse"]
conversation.most_turns = 4
{_HEAD}{_TRUST}
[[conditions]]
name = "only"
style = "{style}"
"""


EVERY_TASK = "choice.rounds = 1\n" + talking("best").replace(
    '["converse"]', '["rate", "choose", "converse"]'
)
QUESTIONS_IN_SHORT = 3 + 4 + 3 * 3 + 1 + 1


def give_photos(study):
    """Every recipe gets a photo that names the camera that took it."""
    image = Image.radial_gradient("L").resize((1200, 800)).convert("RGB")
    (metadata := image.getexif())[0x0110] = "A camera"
    image.save(photo := BytesIO(), "JPEG", exif=metadata)
    study.db.run("INSERT INTO photos SELECT key, ? FROM recipes", [photo.getvalue()])


def visit_of(study, id_, **options):
    return Participation(study, Ticket(study.tickets.pseudonym(id_)), Random(id_), **options)


def reply(page, given):
    """The fourth option, no diet and no text, unless `given` has words for that question."""
    question = page.question
    wanted = given.get(question.name)
    if question.kind == "text":
        return ([], wanted) if wanted else ([0], "")
    if question.kind == "message":
        return ([0], "") if question.options else ([], "something quick")
    if wanted:
        return [question.choices.index(each) for each in wanted], ""
    usual = {"several": len(question.options), "choice": 0, "scale": 3}
    return [usual[question.kind]], ""


def take_part(study, id_, until=None, given=None, **options):
    """The pages that they saw, up to the question named `until`, or the last."""
    visit = visit_of(study, id_, **options)
    seen = [visit.begin()]
    while seen[-1].question and seen[-1].question.name != until:
        seen.append(visit.answer(*reply(seen[-1], given or {})))
    return seen
