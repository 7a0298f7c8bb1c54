from random import Random

from benchmarks.conversation import mistyped
from engine.conversation.acts import ACTS
from engine.conversation.reading import lexicon
from engine.conversation.reading.classifier import classifier, sources_checksum
from tests.conversation.scene import change, labelled, seated, stored


def test_the_weights_were_learned_from_todays_examples():
    assert classifier().checksum == sources_checksum(), (
        "run `python -m engine.conversation.reading.training`"
    )


def test_every_act_has_an_intent_and_an_answer():
    named = {act for prefix in ("act", "cooking", "order") for act in lexicon.rules_named(prefix)}
    assert {*lexicon.examples(), *named} - set(ACTS) == {"again", "liking"}  # They become others.


def test_unseen_phrasings_with_typing_errors(app):
    right = {True: [], False: []}
    for intents, text in labelled("phrasings.txt"):
        reply = seated(app, "me").ask(mistyped(text))
        assert not reply.changed, text
        right[intents == "unknown"].append(reply.intent in intents.split())
    for verdicts in right.values():
        assert sum(verdicts) >= 0.9 * len(verdicts)


def test_clear_orders_change_just_what_they_say_and_can_be_undone(app):
    for wanted, text in labelled("orders.txt"):
        talk = seated(app, "me")
        before = stored(app, "me")
        reply = talk.ask(text)
        assert change(before, stored(app, "me")) == wanted, text
        assert reply.changed == (wanted != "nothing"), text
        if reply.changed:
            talk.session.undo()
            assert stored(app, "me") == before, text


def test_a_typing_error_never_makes_an_order_of_something_else(app):
    random = Random(0)
    for wanted, text in labelled("orders.txt"):
        for _ in range(3 * (wanted == "nothing" and len(text.split()) > 2)):
            n = random.choice([n for n in range(len(text) - 1) if text[n : n + 2].isalpha()])
            slipped = text[:n] + random.choice([text[n + 1] + text[n], text[n]]) + text[n + 2 :]
            assert not seated(app, "me").ask(slipped).changed, slipped


def test_no_order_survives_a_hedge(app):
    hedges = (
        "{}?", "what if {}", "if {}", "my sister said {}", "maybe {}", "{}, just kidding",
        "it's not true that {}", "should I say {}", 'what does "{}" do', "imagine this: {}",
    )  # fmt: skip
    random = Random(0)
    for wanted, text in labelled("orders.txt"):
        if (
            wanted != "nothing"
            and not {",", ".", "!", "-", ":"} & set(text)
            and " and " not in text
        ):
            for hedge in random.sample(hedges, 4):
                asked = hedge.format(text)
                if " so " not in text and " is this " not in text:  # the hedge is on another clause
                    assert not seated(app, "me").ask(asked).changed, asked


def test_any_text_gets_a_reply(app, talk):
    random = Random(0)
    words = " ".join(text for _, text in labelled("phrasings.txt") + labelled("orders.txt")).split()
    words += [
        "\x1b[31m",
        "[/]",
        "\x00",
        "½",
        "٣",
        "1e999",
        "9" * 400,
        "0",
        "-1",
        "1/0",
        "🍕",
        '"',
        "²",
    ]
    for _ in range(200):
        reply = talk.ask(
            " ".join(random.choices(words, k=random.choice([0, 1, 2, 3, 5, 8] * 5 + [130])))
        )
        assert reply.text.replace("\n", "").isprintable()
