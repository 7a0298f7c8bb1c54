"""These patterns tell what a sentence asks of the plan. In them, "@" stands for a day."""

import re

from engine.conversation.planning.counts import COUNT, DINNERS

POLITE = (
    r"(?:(?:please|ok|okay|now|and|so|then|actually|hey"
    r"|(?:can|could|would|will) (?:you|we)|(?:remind|tell) me(?= wh)),? )*"
)
AFTERTHOUGHT = r"(?:,? (?:now|instead|after all|actually|thanks|(?<=day )a?round))"
_PLAN = r"(?:(?:the|my|our|this|next) )?(?:week'?s? )?(?:meal ?|dinner |weekly )?(?:plan|menu)"
_MEALS = rf"(?:{DINNERS}|week|weeknights?|weekend|fortnight|menus?|food)"
_SPAN = rf"(?:(?:this|next|all|the) week|(?:over )?the next {COUNT} (?:days|nights))"
_WANTING = r"(?:(?:(?:i|we) )?(?:need|want) |(?:i|we)'d (?:like|love) |give (?:me|us) )?"
NEW_PLAN = re.compile(
    rf"(?:help (?:me|us) (?:to )?|let'?s |(?:i|we)(?: want| need|'d like| would like) to )?"
    rf"(?:(?:re-?|meal[- ]?)?plan(?: out)?(?:(?: [\w'-]+){{0,5}}? (?:{_MEALS}|@)(?! (?:party|trip"
    r"|away|off))|$)"
    rf"|(?:make|create|give|draw up|put together|generate|do|start|(?:i|we) (?:want|need)|i'd like)"
    rf"(?: me| us)? (?:an?|another)(?: [\w-]+){{0,3}}? (?:(?:meal|dinner|weekly|week|day)[- ]?plan"
    r"|menu for"
    rf" \w+ week|week of {DINNERS}|plan(?= for .*{_MEALS}|$))"
    rf"|(?:help (?:me|us) (?:with )?)?(?:(?:sort|figure|work|map)(?: out)?|organi[sz]e|pick"
    rf"|choose|decide)"
    rf" (?:(?:my|our|the|this|next) week(?:'s)?"
    rf"|(?:my |our |the |some )?(?:{DINNERS}|what to \w+)(?= .*{_SPAN}))"
    rf"|(?:an? )?(?:[\w-]+ ){{0,3}}?(?:meal|dinner)[- ]?plan(?= (?:for|with)\b)"
    rf"|(?:an? )?(?:weekly|{COUNT}[- ]day) (?:[\w-]+ ){{0,2}}?(?:(?:meal )?plan|menu)"
    rf"|{_WANTING}{COUNT} (?:[\w-]+ ){{0,2}}?dinners(?= for| from| with| this| next|,|$)"
    rf"|{_WANTING}(?:dinners|meals)(?= (?:for|from) @ ?(?:-|to|through|until) ?@)"
    rf"|{_WANTING}a week(?:'s worth)? of (?:[\w-]+ ){{0,3}}?{DINNERS}"
    rf"|(?:a )?new (?:meal )?plan|another week"
    r"|what (?:should|shall|can) (?:i|we) (?:eat|cook|have|make)(?: for \w+)? (?:for )?"
    rf"{_SPAN}"
    rf"|(?:give me |suggest )?(?:{COUNT} )?{DINNERS} for (?:the|this|next) week)(?![\w-])"
)
A_PLAN = re.compile(
    r"(?!what|why|how (?!about)|is |do(?:es)? |did |show|delete|print)"
    r"(?:(?!n't|no|allerg)[a-z' ]){0,30}?"
    r"\b(?=an? (?:[\w-]+ ){0,2}(?:(?:meal|dinner)[- ]?plan|weekly menu)\b)"
)
_WHEN = r"(?:on |for |to |onto )?@(?: dinner| meal| night| one)?"
_WHENS = rf"{_WHEN}(?:(?:,| and|, and) {_WHEN})*"
_WEEK = rf"(?:{_PLAN}|(?:the|this|our|my)(?: whole)? week)"
_CHANGE = r"(?:redraw|re-?roll|redo|change|replace|swap)"
_OTHER = r"(?:something|anything) (?:else|different)|another(?: one| dish| dinner| meal)?"
_OTHER += r"|a different (?:one|dish|dinner|meal|recipe)"
RULES = {
    "show": r"(?:(?:show|see|view|open|list|read)(?: me| us)? |what(?:'?s| is) (?:on "
    rf"|in )?)?{_PLAN}"
    r"(?: for (?:the|this|next) week)?|what(?:'?s| is) planned.*|what are we (?:having"
    r"|eating) this week|(?:show(?: me)?|list|what are) (?:this|the) week's (?:meals|dinners)",
    "remaining": rf"what(?:'?s| is) (?:left|still) (?:to (?:cook|make)(?: this week)?|(?:in|on)"
    rf" {_PLAN})",
    "calendar": rf".*(?:{_WEEK}|\bmeals|\bdinners).* (?:calendar|ical|ics)\b.*",
    "which": rf"(?:does|do) any(?:thing)?(?: of)?(?: the)?(?: {DINNERS})? (?:in |on )?{_WEEK}"
    rf" (?:have|contain|use)(?: any)? (.+)"
    rf"|(?:is|are) there(?: any)? (.+?) (?:in |on )?{_WEEK}"
    r"|(?:when|(?:which|what) (?:day|night)s?) (?:are we|am i) (?:having|eating)(?: the)? (.+)"
    r"|(?:which|what) (?:day|night)s? (?:has|have|is|uses?)(?!.*(?:est|most|least)\b)(?: the)?"
    r" (.+)",
    "those": rf"which (?:ones?|of (?:them|these|those)|{DINNERS}) (?:is|are)"
    r"(?!.*(?:est|most|least)\b) (.+)",
    "suits": rf"(?:is|are) (?:it all|everything|they all|all of (?:it|them|these)|{_WEEK})"
    r" (?:ok|okay|safe|fine|all right|suitable)(?: for (?P<who>[^@]+))?",
    "saved": rf"(?:save|confirm|accept) {_WEEK}",
    "daily": r"how (?:many|much) \w+ (?:a|per) day is (?:that|this|it)",
    "chart": rf"(?:is|does) {_WEEK} (?:look )?(?:healthy|balanced)|.*\b(?:nutrition|healthy"
    rf"|balanced|salt|calories)\b.* (?:{_PLAN}|(?:the|this|our"
    r"|my) week)"
    r"(?: for (?P<who>.+))?|(?:show )?(?:the |this )?(?:week|plan)'?s? nutrition(?: for "
    r"(?P<whom>.+))?",
    "wishes": r"(?:what are|show|list)(?: me)? (?:my|our|the) wishes",
    "drop": r"(?:drop|forget|remove|cancel) (?:the |my )?wish(?: for| about)? (?P<words>.+)",
    "clear_all": rf"(?:clear|delete|scrap|cancel|empty) {_PLAN}",
    "day": rf"what(?:'?s| is| are we| am i| will we be)(?: for \w+| planned| \w+ing| on)?"
    rf"(?: {_PLAN})? {_WHEN}|what (?:did|have) (?:you|we|i) (?:plan(?:ned)?|got) {_WHEN}"
    rf"|(?:(?:am i|are we) cooking|what do (?:i|we) have|(?:do \w+ have|is there) anything)"
    rf"(?: planned)? {_WHEN}",
    "why_not": r"why (?:not|no|(?:is|are|do|can)n'?t (?:there |we have |we having )?) ?"
    r"(?P<dish>.+?)"
    rf" (?:{_WHEN}|(?:in|on) {_PLAN}|this week)",
    "why": rf"(?:why|how come|explain)\b(?P<dish>.*?) ?{_WHEN}",
    "why_this": r"why(?: (?:this|that)(?: one| dish| dinner)?)?",
    "why_dish": rf"why (?:is|are|do we have|did you put) (?P<dish>[^@]+?) (?:in|on) {_PLAN}",
    "move": rf"(?:move|shift|swap|switch|push|do|have|put) {_WHEN} (?:(?:and|with|for) )?{_WHEN}",
    "move_dish": rf"(?:move|shift|push) (?P<dish>[^@]+?) {_WHEN}",
    "unkeep": rf"(?:unlock|unkeep|unpin|do ?n[o']t keep) {_WHEN}",
    "keep_only": rf"(?:keep|lock|pin)(?: in)? {_WHENS},? (?:and |but )?{_CHANGE} the (?:rest"
    rf"|others)",
    "keep": rf"(?:keep|lock|pin)(?: in)? {_WHENS}(?: as it is)?",
    "redraw": rf"(?:{_CHANGE}|(?:(?:i|we) )?(?:do ?n[o']t (?:like|want|fancy)|not keen on))"
    rf" {_WHENS}"
    rf"(?:(?: for| with| to|,(?: give me| find| pick)?) (?:{_OTHER}))?"
    rf"|(?:(?:give me|find|pick) )?(?:{_OTHER}) {_WHENS}",
    "not_that": rf"(?:not|no more|anything but|(?:i|we)'d rather not(?: have)?) {_WHENS}"
    rf"|{_WHEN} (?:looks|sounds|is) (?:a bit |too )?(?:boring|dull|awful|bad|gross|bland)",
    "take_out": rf"(?:take|leave) {_WHEN} out",
    "double": rf"double (?:the (?:servings|portions|recipe|amount) )?{_WHEN}",
    "redraw_this": rf"(?:{_CHANGE}|i do ?n[o']t (?:like|want|fancy)) (?:it|that)|{_OTHER}",
    "again": rf"(?:(?:{_CHANGE}|regenerate|re-?plan) (?:{_WEEK}|(?:it |them )?all(?: of them)?"
    rf"|everything)"
    r"|(?:start|try) (?:again|over)|(?:re)?shuffle(?: it| them)?|mix it up|more variety)"
    r"(?:,?(?: with| but| and)? (?P<wishes>[^@]+))?",
    "extend": rf"add (?:another|(?P<count>{COUNT}) (?:more|extra)) {DINNERS}(?: to {_PLAN})?",
    "clear": rf"(?:clear|remove|delete|cancel|skip) {_WHENS}",
    "replace": rf"(?:change|replace|swap|set|make) {_WHEN} (?:to|with|for(?! \d)) (?P<dish>[^@]+)",
    "set": rf"(?:put|plan|schedule|set|add|let'?s (?:have|do|make)|we'll have)"
    rf" (?P<dish>[^@]+?)"
    rf" (?:in {_PLAN} |on {_PLAN} |to {_PLAN} |down )?{_WHEN}(?: for (?P<servings>\d+))?",
    "have": rf"(?:have|do) (?P<dish>[^@]+?) {_WHEN}",
    "append": rf"(?:put|add) (?P<dish>[^@]+?) (?:to|in|on|into) {_PLAN}",
    "fewer": r"(?:(?:that's|there's) )?(?:too (?:much|many)|a lot of) (?P<some>[^@,]+)"
    r"|(?:get rid of|take out|lose)(?: all)? the (?P<none>[^@,]+)",
    "more": r"(?:add|include|put in) (?:an?|some|one) (?P<some>[^@,]+)",
}
WITHOUT_A_PLAN = ("show", "wishes", "drop", "set", "append")
ONLY_AS_THE_SUBJECT = (
    "those", "suits", "daily", "not_that", "take_out", "redraw_this", "extend", "have", "fewer",
    "more",
)  # fmt: skip
NEEDS_A_DINNER = ("day", "move", "keep", "redraw", "clear")
NOT_A_WISH = re.compile(
    r"^(?:what|why|how|is|does|did|which|show|give|suggest|find|recommend|any)\b"
    r"|\b(?:had|made|cooked|ate|was|were|last|stars?|ideas?|recipes?|since|still|safe)\b"
    r"|\b(?:can|will|should|do|does|are|is) (?:i|they|it|you|those)\b"
)
A_WISH = re.compile(r"(?:use|no|less|more|always|nothing|leftovers|for \d|make it|keep it)\b")
ABOUT_MEALS = re.compile(
    r"\b(?:dinners?|meals?|suppers?|menus?|food|eat|cook|meal[- ]?plan)\b|^\w+ \w+ week,"
)
