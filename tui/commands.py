"""This module holds everything that can be done, for the help, the "More" menu
and the command palette."""

from typing import NamedTuple

from textual.content import Content

from tui.drawing.layout import KEY


class Command(NamedTuple):
    keys: str
    title: str
    action: str = ""  # blank where it is only described


ON_A_RECIPE = (
    Command("Enter", "Read the recipe", "open('recipe')"),
    Command("w", "Why? Every style of reason", "open('why')"),
    Command("1-5", "Rate it", "choose_stars"),
    Command("0", "Remove my rating", "unrate"),
    Command("i", "Don't use my rating, or use it again", "ignore"),
    Command("M", "We cooked this", "cooked"),
    Command("", "We cooked this on an earlier day…", "cooked_earlier"),
    Command("O", "Put it on a day of the plan", "put_in_plan"),
    Command("s", "Save for later", "mark('saved')"),
    Command("x", "Not this one", "mark('dismissed')"),
    Command("C", "Cook it, step by step", "cook"),
    Command("V", "Vary it: vegan, less salt, without…", "adapt"),
    Command("S", "What can I use instead of…?", "substitute"),
    Command("H", "Anything healthier like it?", "ask('anything healthier like it?')"),
    Command("L", "More like it", "ask('more like this')"),
    Command("N", "Why is it not in my list?", "ask('why not this one?')"),
    Command("", "What if I gave it 1 star?", "ask('what if I gave it 1 star?')"),
    Command("", "What if I gave it 5 stars?", "ask('what if I gave it 5 stars?')"),
    Command("", "Compare it with…", "start_question('why this above ')"),
    Command("T", "Teach an unknown ingredient", "teach"),
    Command("E", "Edit it in my editor", "edit"),
    Command("", "Remove it from the cookbook, or restore it", "remove"),
)
ANYWHERE = (
    Command("/", "Search", "search"),
    Command("a", "Ask a question", "ask"),
    Command("u", "Undo", "undo"),
    Command("f", "For you", "tab('for_you')"),
    Command("b", "Browse", "tab('browse')"),
    Command("r", "My ratings", "tab('ratings')"),
    Command("v", "Saved recipes", "tab('saved')"),
    Command("y", "History, and what to cook again", "tab('history')"),
    Command("P", "Plan the week's dinners", "tab('plan')"),
    Command("B", "Shopping list and pantry", "tab('shopping')"),
    Command("t", "Taste, diet and allergies", "tab('taste')"),
    Command("A", "Add a recipe, or paste its address", "add_recipe"),
    Command("W", "Who is eating", "choose_eaters"),
    Command("p", "Change person", "choose_person"),
    Command("m", "Change model", "choose_model"),
    Command("", "Switch the starter cookbook on or off", "switch_starter"),
    Command("U", "List unidentified ingredients", "list_unidentified"),
    Command("", "Teach the unknown words that hide most recipes", "review_words"),
    Command("", "Forget a taught word", "forget_word"),
    Command("", "Rate a dozen well-known dishes", "tab('dishes')"),
    Command("", "Change my likes: cuisines, flavours, less salt", "edit_likes"),
    Command("", "Get the language model, to match by meaning", "get_encoder"),
    Command("", "Show recipes in metric or US units", "choose_units"),
    Command("", "Show salt or sodium", "choose_salt"),
    Command("", "Change theme: dark, light or terminal", "change_theme"),
    Command("?", "Help", "help"),
    Command("q", "Quit", "quit"),
)
HELP = {
    "On a recipe": (
        *(command for command in ON_A_RECIPE if command.keys),
        Command(".", "All of these, and more"),
    ),
    "Getting about": (
        Command("↑ ↓ j k", "Move; g and G go to the ends"),
        Command("← → h l", "Previous or next tab"),
        Command("f b r", "For you, Browse, Ratings"),
        Command("v y t", "Saved, History, Taste"),
        Command("P B", "Plan, Shopping"),
        Command("Esc", "Back, or clear the search"),
        Command("Ctrl+P", "Find any command"),
        *(command for command in ANYWHERE if command.keys and "tab(" not in command.action),
    ),
    "For you": (
        Command("- +", "Turn the dial: taste or health"),
        Command("d", "Drop the last filter"),
        Command("n", "Show ten more"),
    ),
    "Browse": (
        Command("Enter", "From the search to its results"),
        Command("c d e", "Filter: course, time, energy"),
        Command("o", "Change the order"),
        Command("!", "Show what is against my diet"),
    ),
    "Plan": (
        Command("n", "Plan days, with any wishes"),
        Command("e D", "Add a wish, or drop one"),
        Command("d", "Redraw the day"),
        Command("K", "Keep the day, or let it change"),
        Command("o", "Move it to another day"),
        Command("- +", "Fewer or more servings"),
        Command("Del", "Clear the day"),
        Command("w N", "Why this? Why not another?"),
        Command("c", "Chart another person"),
        Command("X", "Save for a calendar"),
    ),
    "Shopping": (
        Command("Space", "Tick"),
        Command("+ Del", "Add an item, or take it off"),
        Command("i I", "It is in the pantry; see the pantry"),
        Command("c", "Clear the ticks"),
        Command("y X", "Copy the list, or save it"),
    ),
    "Reading a recipe": (
        Command("- +", "Fewer or more servings"),
        Command("I", "Metric or US units"),
        Command("y", "Copy the ingredients"),
    ),
    "Why?": (
        Command("← → h l", "Style by style"),
        Command("↑ ↓ j k", "Choose a cited rating"),
        Command("Enter", "Open the cited recipe"),
        Command("i", "Don't use the cited rating"),
    ),
    "Asking": (
        Command("F2", "Ask, even from a text box"),
        Command("Tab", "Complete, or suggest a question"),
        Command("↑ ↓", "Earlier questions"),
        Command("PgUp", "Earlier answers"),
    ),
}


def labelled(command: Command) -> Content:
    return Content.assemble((f"{command.keys:>7}  ", KEY), command.title)
