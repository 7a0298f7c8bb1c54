"""Answers about the person and about whydish itself."""

from engine.application.views import Card
from engine.conversation.acts import act
from engine.conversation.answers.figures import at_a_glance
from engine.conversation.answers.listing import reading_of
from engine.conversation.reading.tokens import has, of_kind
from engine.conversation.reply import UNCHANGED, Said, lines, numbered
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
- To plan: "plan 5 dinners, fish twice", "why Tuesday?", "redraw Friday", "shopping list"
- And "undo", "what do you know about me?" or "how does this work?"."""

_STYLES = {style.name: style.summary for style in STORED}
_TOPICS = (
    (
        ("daily",),
        "Shares of a day are of the EU's reference intakes for an adult: 2,000 kcal, 70 g of fat, "
        "20 g of saturates, 90 g of sugars, 50 g of protein and 6 g of salt (2,400 mg of sodium).",
    ),
    (("styles", "explanations", "reasons", "lift", "weak"), lines(*_STYLES.values())),
    (
        ("<allergens>", "<allergy>"),
        "I look for the 14 EU allergens in a recipe's ingredients, title and steps, and name what "
        "caused each finding. If you have an allergy or a diet, I also leave out recipes with an "
        f"ingredient that I cannot identify. {CHECK_LABELS}",
    ),
    (
        ("<nutrition>", "<nutrient>", "health", "healthiness", "grade", "grades", "<healthy>"),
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
        "uses no network, and no language model writes its answers.",
    ),
)
_DECLINED = (
    (("<storage>", "last", "keep", "fridge"), "I can't advise on how food keeps."),
    (
        ("<shopping>", "<outing>"),
        'I can\'t help with shops or eating out. For what to buy, say "shopping list".',
    ),
    (
        ("<technique>", "<equipment>", "<temperature>", "<method>"),
        'I can\'t advise on technique or equipment, though "steps" shows what a recipe says.',
    ),
)
_SET_REPLIES = {
    "hello": 'Hello! Ask me what to cook, or say "help".',
    "thanks": "Glad to help.",
    "bye": "Goodbye, and enjoy your meal.",
    "yes": "All right. What next?",
    "no": UNCHANGED,
    "noted": 'I keep only the stars. To change them, say for instance "make that 3".',
    "identity": "I'm whydish, a program that recommends recipes and tells you why. I am no person, "
    "and no language model writes what I say.",
}


@act("chat", *_SET_REPLIES)
def chat(turn: Turn) -> Said:
    return Said(_SET_REPLIES[turn.reading.act])


@act("help", "help")
def help_(_: Turn) -> Said:
    return Said(_HELP)


@act("unknown")
def medical(_: Turn) -> Said:
    return Said(
        "I can't give medical advice: please ask a doctor, a pharmacist or a dietitian. If anyone "
        "has swelling or trouble breathing, call the emergency services now. I can leave foods "
        'out, or keep to a figure, as in "no peanuts" or "under 1 g of salt".'
    )


@act("help")
def repeat(turn: Turn) -> Said:
    last = turn.memory.last_reply
    return Said(last.text, last.recipes, last.remarks) if last else help_(turn)


@act("chat")
def complaint(turn: Turn) -> Said:
    now = reading_of(turn)
    advice = (
        'Say "drop" and any of these, or "start again".'
        if now
        else 'Name a dish, a food or a mood, as in "a quick curry".'
    )
    return Said(lines("Sorry about that.", now, advice))


@act("help")
def size(turn: Turn) -> Said:
    recipes = counted(turn.app.cookbook.size(), "recipe")
    return Said(f"The cookbook has {recipes}. Ask for any dish, food or cuisine to see what fits.")


@act("how_it_works")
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


@act("profile")
def portrait(turn: Turn) -> Said:
    return Said(turn.app.questions.portrait(turn.user).text)


@act("profile")
def ratings(turn: Turn) -> Said:
    cards = turn.app.people.rated(turn.user)
    if given := [token.value for token in of_kind(turn.tokens, "stars")]:
        cards = [card for card in cards if card.rating and card.rating.stars in given]
    return _shelf(cards, "rated", 'Say, for instance, "give the second one 4 stars".')


@act("profile")
def shelf(turn: Turn) -> Said:
    if has(turn.tokens, "hidden", "dismissed", "aside", "banned", "blocked"):
        cards = turn.app.people.marked(turn.user, "dismissed")
        return _shelf(cards, "set aside", 'Say "hide that" for one that you never want to see.')
    cards = turn.app.people.marked(turn.user, "saved")
    return _shelf(cards, "saved", 'Say "save that" to keep one for later.')


def _shelf(cards: list[Card], verb: str, hint: str) -> Said:
    shown = cards[:_MOST_LISTED]
    heading = f"You have {verb} {counted(len(cards), 'recipe')}"
    if not cards:
        return Said(f"{heading}. {hint}")
    heading += f". The first {len(shown)}:" if shown != cards else ":"
    return numbered(heading, shown, [at_a_glance(card) for card in shown])


@act("unknown", "unknown")
def decline(turn: Turn) -> Said:
    topics = (text for words, text in _DECLINED if has(turn.tokens, *words))
    said = next(topics, "Sorry, I can't answer that.")
    return Said(f'{said} Try "what should I cook?", "why this one?" or "help".')
