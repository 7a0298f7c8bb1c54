"""A recipe goes to the person's own text editor, and is saved when it comes back."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.application.cookbook import Cookbook
from store.errors import DataError, WhydishError
from store.records import Recipe
from store.writers.editable import from_editable, to_editable


def edit_in_editor(cookbook: Cookbook, recipe: str) -> Recipe | None:
    """Give the saved recipe, or None if it was left as it was."""
    original = cookbook.page(recipe).recipe
    before = to_editable(original)
    with draft_file(before, ".txt") as draft:
        after = run_editor(draft)
        edited = from_editable(after, original) if after != before else None
        if edited:
            cookbook.save_edit(edited)
    return edited


@contextmanager
def draft_file(text: str, suffix: str) -> Iterator[Path]:
    """Give a file to edit. It stays if the work fails, so that nothing typed is lost."""
    handle, name = tempfile.mkstemp(prefix="whydish-", suffix=suffix)
    draft = Path(name)
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(text)
    try:
        yield draft
    except (WhydishError, UnicodeError) as error:
        raise DataError(f"{error} Nothing was saved. Your text is still in {draft}") from error
    draft.unlink()


def run_editor(draft: Path) -> str:
    """Give the file's text once the person has closed it."""
    fallback = "notepad" if os.name == "nt" else "vi"
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or fallback
    try:
        words = [word.strip('"') for word in shlex.split(editor, posix=os.name != "nt")]
        subprocess.run([*words, draft], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise DataError(f'The editor "{editor}" failed. Set EDITOR to one that works.') from error
    return draft.read_text(encoding="utf-8-sig")
