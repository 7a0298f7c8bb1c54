"""These patterns tell what a sentence asks of the plan. In them, "@" stands for a day."""

import re

from engine.conversation.planning.counts import COUNT, DINNERS

POLITE = (
    r"(?:(?:please|ok|okay|now|and|so|then|actually|hey|(?:can|could|would|will) (?:you|we)),? )*"
)
_PLAN = r"(?:(?:the|my|our|this|next) )?(?:week'?s? )?(?:meal ?|dinner |weekly )?(?:plan|menu)"
_MEALS = rf"(?:{DINNERS}|week|weeknights?|weekend|fortnight|menus?|food)"
NEW_PLAN = re.compile(
    rf"(?:help (?:me|us) (?:to )?|let'?s |(?:i|we)(?: want| need|'d like| would like) to )?"
    rf"(?:(?:re-?|meal[- ]?)?plan(?: out)?(?:(?: [\w'-]+){{0,5}}? (?:{_MEALS}|@)(?! (?:party|trip"
    r"|away|off))|$)"
    rf"|(?:make|create|give|draw up|put together|generate|do|start|(?:i|we) (?:want|need)|i'd like)"
    rf"(?: me| us)? (?:an?|another)(?: [\w-]+){{0,3}}? (?:(?:meal|dinner|weekly|week|day)[- ]?plan"
    r"|menu for"
    rf" \w+ week|week of {DINNERS}|plan(?= for .*{_MEALS}|$))"
    rf"|(?:sort(?: out)?|organi[sz]e|pick|choose) (?:my|our|the) (?:week|{DINNERS}(?= .*week))"
    rf"|{COUNT} dinners(?= for| from| with| this| next|,|$)"
    rf"|(?:a )?new (?:meal )?plan|another week|a week of {DINNERS}"
    r"|what (?:should|shall|can) (?:i|we) (?:eat|cook|have|make)(?: for \w+)? (?:this|next"
    r"|all) week"
    rf"|(?:give me |suggest )?(?:{COUNT} )?{DINNERS} for (?:the|this|next) week)(?![\w-])"
)
_WHEN = r"(?:on |for |to |onto )?@(?: dinner| meal)?"
_OTHER = r"(?:something|anything) (?:else|different)|another(?: one| dish| dinner)?"
RULES = {
    "show": r"(?:(?:show|see|view|open|list|read)(?: me| us)? |what(?:'?s| is) (?:on "
    rf"|in )?)?{_PLAN}"
    r"(?: for (?:the|this|next) week)?|what(?:'?s| is) planned.*|what are we (?:having"
    r"|eating) this week",
    "chart": rf".*\b(?:nutrition|healthy|balanced|salt|calories)\b.* (?:{_PLAN}|(?:the|this|our"
    r"|my) week)"
    r"(?: for (?P<who>.+))?|(?:show )?(?:the |this )?(?:week|plan)'?s? nutrition(?: for "
    r"(?P<whom>.+))?",
    "wishes": r"(?:what are|show|list)(?: me)? (?:my|our|the) wishes",
    "drop": r"(?:drop|forget|remove|cancel) (?:the |my )?wish(?: for| about)? (?P<words>.+)",
    "clear_all": rf"(?:clear|delete|scrap|cancel|empty) {_PLAN}",
    "day": rf"what(?:'?s| is| are we| am i| will we be)(?: for \w+| planned| \w+ing| on)? {_WHEN}",
    "why_not": r"why (?:not|no|(?:is|are|do|can)n'?t (?:there |we have |we having )?) ?"
    r"(?P<dish>.+?)"
    rf" (?:{_WHEN}|(?:in|on) {_PLAN}|this week)",
    "why": rf"(?:why|how come|explain)\b(?P<dish>.*?) ?{_WHEN}",
    "why_this": r"why(?: (?:this|that)(?: one| dish| dinner)?)?",
    "why_dish": rf"why (?:is|are|do we have|did you put) (?P<dish>[^@]+?) (?:in|on) {_PLAN}",
    "move": rf"(?:move|shift|swap|switch|push) {_WHEN} (?:(?:and|with|for) )?{_WHEN}",
    "move_dish": rf"(?:move|shift|push) (?P<dish>[^@]+?) {_WHEN}",
    "unkeep": rf"(?:unlock|unkeep|unpin|do ?n[o']t keep) {_WHEN}",
    "keep": rf"(?:keep|lock|pin)(?: in)? {_WHEN}(?: as it is)?",
    "redraw": r"(?:redraw|re-?roll|redo|change|replace|swap|(?:i|we) do ?n[o']t (?:like|want"
    rf"|fancy)) {_WHEN}"
    rf"(?: (?:for|with|to) (?:{_OTHER}))?|(?:(?:give me|find|pick) )?(?:{_OTHER}) {_WHEN}",
    "clear": rf"(?:clear|remove|delete|cancel|skip) {_WHEN}",
    "replace": rf"(?:change|replace|swap|set|make) {_WHEN} (?:to|with|for) (?P<dish>[^@]+)",
    "set": rf"(?:put|plan|schedule|set|add|let'?s (?:have|do|make)|we'll have) (?P<dish>[^@]+?)"
    rf" (?:in {_PLAN} |on {_PLAN} |to {_PLAN} |down )?{_WHEN}(?: for (?P<servings>\d+))?"
    r"(?: instead)?",
    "append": rf"(?:put|add) (?P<dish>[^@]+?) (?:to|in|on|into) {_PLAN}",
}
WITHOUT_A_PLAN = ("show", "wishes", "drop", "set", "append")
NOT_A_WISH = re.compile(
    r"^(?:what|why|how|is|does|did|which|show|give|suggest|find|recommend|any)\b"
    r"|\b(?:had|made|cooked|ate|was|were|last|stars?|ideas?|recipes?|since|still|safe)\b"
    r"|\b(?:can|will|should|do|does|are|is) (?:i|they|it|you|those)\b"
)
A_WISH = re.compile(r"(?:use|no|less|more|always|nothing|leftovers|for \d|make it|keep it)\b")
ABOUT_MEALS = re.compile(r"\b(?:dinners?|meals?|suppers?|menus?|food|eat|cook)\b|^\w+ \w+ week,")
