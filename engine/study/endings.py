"""This module shows the pages that end a visit. Each gives the true cause."""

from engine.study.history import FAILED_CHECKS, NO_DISH_LIKED, TOO_FEW_RECIPES, ParticipantHistory
from engine.study.pages import Page, StudyPassage, notice

DECLINED = notice("Thank you", "You have not agreed to take part, so nothing was recorded.")
WITHDRAWN = notice("You have withdrawn", "Your answers were erased. Thank you for your time.")
WITHDRAWN_NOT_ERASED = notice(
    "You have withdrawn",
    "Your answers were taken out of the study, and will not be used. They are not fully erased "
    "yet: the study's file could not be rewritten just now, so traces of them remain in it. They "
    "are wiped as soon as it can be. Open the study again later to see that this is done.",
)
TAKEN = notice(
    "Already started",
    "This id has started the study in another browser. Carry on there, or ask the researcher for "
    "a new link.",
)

_SCREENED_OUT = {
    NO_DISH_LIKED: "Suggestions are made from dishes that you gave 4 or 5 stars, and there were "
    "none, so the study ends here. Thank you.",
    TOO_FEW_RECIPES: "We have too few recipes to suggest to you, so the study ends here. "
    "Thank you.",
}


def last_page(history: ParticipantHistory) -> Page:
    completion = history.protocol.completion
    text, code = completion.text, completion.code
    if cause := history.screened_out_because():
        text, code = _SCREENED_OUT[cause], completion.screened_out_code or code
    elif history.person.excluded == FAILED_CHECKS:
        code = completion.failed_checks_code or code
    link = completion.link.replace("{code}", code)
    return Page(
        "Finished", [StudyPassage(text)], progress=1, code=code, link=link, can_withdraw=True
    )
