"""A link to another recipe is plain text, so that it survives any edit and any export."""

import re

LOOSE = "(linked)"
_MARKUP = re.compile(
    r"\[recipe:\s*(?P<paprika>[^\]]+)\]"
    r"|(?<!!)\[\[(?:[^\]|#]*/)?(?P<wiki>[^\]|#/]+?)(?:\.md)?(?:[|#][^\]]*)?\]\]",
    re.IGNORECASE,
)


def link_to(name: str) -> str:
    return f"{name.strip()} (see recipe)"


def loose_link_to(name: str) -> str:
    """For a link in a note, where people also link plain foods such as flour."""
    return f"{name.strip()} {LOOSE}"


def with_plain_links(text: str) -> str:
    """Paprika writes a link as [recipe:Pesto], and note-taking apps write [[Pesto]]."""
    if "[" not in text:
        return text
    return _MARKUP.sub(
        lambda link: link_to(link["paprika"]) if link["paprika"] else loose_link_to(link["wiki"]),
        text,
    )
