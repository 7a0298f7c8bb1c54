"""Words the leading reason in a few words, for a row of a list."""

from engine.explainers.lead import Lead
from engine.sentences.phrases import listed

_MOST_LETTERS = 72  # what a row holds on a narrow screen


def headline(lead: Lead) -> str:
    narrator = lead.narrator
    placement, say = narrator.placement, narrator.say
    # Without fans or a stated like to quote, a link says more than "a healthy choice".
    is_bare = not (placement.fans or placement.likes_met) and lead.grounds.link
    if lead.grounds.told and (is_bare or not lead.causes.main):
        return _by_a_rating(lead)
    if placement.likes_met:
        likes = listed(placement.likes_met)
        if lead.grounds.link:
            gave = narrator.gave(lead.grounds.told[:1])
            return say("short_stated_and_rated", likes=likes, gave=gave)
        return say("short_stated", likes=likes)
    if placement.fans and placement.taste_counts:
        return say("short_popular", people=narrator.people(placement.fans))
    return say("short_healthy" if placement.healthy else "short_variety")


def _by_a_rating(lead: Lead) -> str:
    narrator, first = lead.narrator, lead.grounds.told[0]
    name, say, link = narrator.name(first), narrator.say, lead.link_to((first.recipe,))
    if lead.grounds.fans and (not link or link.is_faint):
        return say("short_fans", fans=narrator.fans(lead.grounds.fans.both), recipe=name)
    is_cause = lead.grounds.is_decided and lead.grounds.is_led_by_the_first
    if not link:
        if is_cause and first.stars is None:
            return say("short_cooked", recipe=name, cooked=narrator.cooked)
        return say("short_rating" if is_cause else "short_pull", rating=narrator.ratings([first]))
    turn = (narrator.placement.rank or 0) % 3
    turn = turn if is_cause or turn != 1 else 2
    liked = "liked" if first.stars else narrator.cooked
    fields = {"recipe": name, "gave": narrator.gave([first]), "liked": liked}
    for number, text in (turn, link.text), (turn, link.short), (2, link.short):
        if len(said := say(f"short_link_{number}", link=text, **fields)) <= _MOST_LETTERS:
            break
    return said
