"""Sentences about the plan and the shopping list. These are read before any other kind.

Their limits belong to days, so "no meat on Monday" must not narrow the whole conversation.
"""

from engine.conversation.planning.days import read_day
from engine.conversation.planning.requests import make_plan, read_new_plan
from engine.conversation.planning.wishes import read_wishes

__all__ = ["make_plan", "read_day", "read_new_plan", "read_wishes"]
