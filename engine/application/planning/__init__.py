"""This package holds a session's plan and shopping list.

Keys, commands, sentences and Python all come here.
"""
