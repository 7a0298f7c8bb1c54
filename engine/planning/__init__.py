"""This package holds the plan: which dinner is on which day, chosen together so
that the week is a good one."""
