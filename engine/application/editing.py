"""A recipe goes to the person's own text editor, and is saved when it comes back."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from engine.application.cookbook import Cookbook
from store.errors import DataError, WhydishError
from store.records import Recipe
from store.writers.editable import from_editable, to_editable


def edit_in_editor(cookbook: Cookbook, recipe: str) -> Recipe | None:
    """Give the saved recipe, or None if it was left as it was."""
    original = cookbook.page(recipe).recipe
    before = to_editable(original)
    handle, name = tempfile.mkstemp(prefix="whydish-", suffix=".txt")
    draft = Path(name)
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(before)
    try:
        _run_editor(draft)
        after = draft.read_text(encoding="utf-8-sig")
        edited = from_editable(after, original) if after != before else None
        if edited:
            cookbook.save_edit(edited)
    except (WhydishError, UnicodeError) as error:
        raise DataError(f"{error} Nothing was saved. Your text is still in {draft}") from error
    draft.unlink()
    return edited


def _run_editor(draft: Path) -> None:
    fallback = "notepad" if os.name == "nt" else "vi"
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or fallback
    try:
        words = [word.strip('"') for word in shlex.split(editor, posix=os.name != "nt")]
        subprocess.run([*words, draft], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise DataError(f'The editor "{editor}" failed. Set EDITOR to one that works.') from error
