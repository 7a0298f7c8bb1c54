"""Answers about the person and about whydish itself."""

from collections.abc import Callable

from engine.application.views import Card
from engine.conversation.answers.figures import at_a_glance
from engine.conversation.reading.tokens import has, of_kind
from engine.conversation.reply import Said, lines, numbered
from engine.conversation.turn import Turn
from engine.explainers.styles import STORED
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import counted

_MOST_LISTED = 20
_HELP = """You can ask, in your own words:
- For ideas: "something with chicken, under 30 minutes", "I have eggs and spinach"
- To narrow the list: "no mushrooms", "vegan", "quicker", "clear filters"
- For reasons: "why the second one?", "tell me more", "why not the pot roast?", "compare 1 and 2"
- About a recipe: "show 3", "ingredients for 6 people", "how much salt?", "any allergens?"
- For others: "anything similar?", "anything healthier?", "what if I gave it 2 stars?"
- To change things: "I made it, 4 stars", "save that", "not this one", "I'm allergic to peanuts"
- And "undo", "what do you know about me?" or "how does this work?"."""

_STYLES = {style.name: style.summary for style in STORED}
_TOPICS = (
    (("styles", "explanations", "trust", "lift", "weak"), lines(*_STYLES.values())),
    (
        ("<allergens>", "<allergy>"),
        "I look for the 14 EU allergens in a recipe's ingredients, title and steps, and name what "
        "caused each finding. If you have an allergy or a diet, I also leave out recipes with an "
        f"ingredient that I cannot identify. {CHECK_LABELS}",
    ),
    (
        ("<nutrition>", "<nutrient>", "health", "healthiness", "<healthy>"),
        "The grade, from A to E, is the Nutri-Score of 100 g of the cooked dish: energy, sugar, "
        "saturated fat and salt count against it, and protein, fibre and produce for it. "
        "The WHO score counts the World Health Organization's nutrient targets that a serving "
        "meets. The balance score is its distance from 50% carbohydrate, 20% protein and 30% fat, "
        "and the FSA score adds up its traffic lights; for both, lower is better. Where a recipe "
        "gives no nutrition, I estimate it from the ingredients and say so. The health weight "
        "blends the grade into your ranking, from 0 (taste alone) to 1 (health alone).",
    ),
    (
        ("simulated", "real", "come"),
        "The starter cookbook's recipes are model-written, and its raters are simulated, so that "
        "every kind of reason can be shown from the start. They stop counting once there are "
        "enough real raters. Everything else comes from the files that you import.",
    ),
    (
        ("private", "stored", "store", "kept", "share", "online", "internet", "who"),
        "Your ratings and profile are in one database file on this computer. This conversation "
        "uses no network and no language model.",
    ),
)
_DECLINED = (
    (("<substitute>", "instead"), "I can't advise on substitutions."),
    (("<storage>", "last", "keep", "fridge"), "I can't advise on how food keeps."),
    (("<shopping>", "<outing>"), "I can't help with shopping or eating out."),
    (("<convert>", "grams", "ounces", "cups", "ml", "tablespoons"), "I can't convert measures."),
    (
        ("<technique>", "<equipment>", "<temperature>", "<method>"),
        'I can\'t advise on technique or equipment, though "steps" shows what a recipe says.',
    ),
)


def saying(text: str) -> Callable[[Turn], Said]:
    return lambda _: Said(text)


help_ = saying(_HELP)
hello = saying('Hello! Ask me what to cook, or say "help".')
thanks = saying("Glad to help.")
bye = saying("Goodbye, and enjoy your meal.")
agreed = saying("All right. What next?")
identity = saying(
    "I'm whydish, a program that recommends recipes and tells you why. I am no person, and no "
    "language model either."
)
liking = saying(
    "I learn what you like from ratings, so nothing was changed. Rate a dish that you enjoyed, "
    'or ask for one, as in "something with garlic".'
)


def repeat(turn: Turn) -> Said:
    last = turn.memory.last_reply
    return Said(last.text, last.recipes, last.remarks) if last else help_(turn)


def how(turn: Turn) -> Said:
    if styles := of_kind(turn.tokens, "style"):
        return Said(lines(*(_STYLES[token.value] for token in styles)))
    for words, text in _TOPICS:
        if has(turn.tokens, *words):
            return Said(text)
    chosen = turn.app.advisor.settings(turn.user)
    health = f"blended with health, at a weight of {chosen.health:g} out of 1"
    if chosen.rerank:
        health = "re-ranked by each recipe's balance of carbohydrate, protein and fat"
    simulated = " For now its raters are simulated." * turn.app.uses_simulated_raters()
    return Said(
        f'A recommender ("{chosen.model}") scores the recipes that you haven\'t rated.{simulated} '
        f"Its scores are {health}. Your allergies, diet and dislikes are left out altogether. "
        'To answer "why?", I test which of your ratings really moved a recipe. The more you rate, '
        'high or low, the better the list. Ask "what are the styles?" for more.'
    )


def portrait(turn: Turn) -> Said:
    return Said(turn.app.questions.portrait(turn.user).text)


def ratings(turn: Turn) -> Said:
    cards = turn.app.people.rated(turn.user)
    if given := [token.value for token in of_kind(turn.tokens, "stars")]:
        cards = [card for card in cards if card.rating and card.rating.stars in given]
    return _shelf(cards, "rated", 'Say, for instance, "give the second one 4 stars".')


def shelf(turn: Turn) -> Said:
    cards = turn.app.people.marked(turn.user, "saved")
    return _shelf(cards, "saved", 'Say "save that" to keep one for later.')


def _shelf(cards: list[Card], verb: str, hint: str) -> Said:
    shown = cards[:_MOST_LISTED]
    heading = f"You have {verb} {counted(len(cards), 'recipe')}"
    if not cards:
        return Said(f"{heading}. {hint}")
    heading += f". The first {len(shown)}:" if shown != cards else ":"
    return numbered(heading, shown, [at_a_glance(card) for card in shown])


def decline(turn: Turn) -> Said:
    topics = (text for words, text in _DECLINED if has(turn.tokens, *words))
    said = next(topics, "Sorry, I can't answer that.")
    return Said(f'{said} Try "what should I cook?", "why this one?" or "help".')
