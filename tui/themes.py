"""whydish's own light and dark themes, and what the main themes are called."""

from textual.theme import Theme

DARK = Theme(
    name="whydish-dark",
    primary="#7fb685",
    secondary="#6fa8c7",
    accent="#f2a65a",
    success="#7fb685",
    warning="#e9c46a",
    error="#ef6f6c",
    foreground="#e8e3d9",
    background="#1b1a18",
    surface="#252320",
    panel="#312e2a",
    variables={"block-cursor-foreground": "#1b1a18", "footer-background": "#252320"},
)
LIGHT = Theme(
    name="whydish-light",
    primary="#3b7a4a",
    secondary="#2f6f91",
    accent="#c2570c",
    success="#3b8a4a",
    warning="#b98200",
    error="#c8312d",
    foreground="#2a2723",
    background="#fbf8f1",
    surface="#f1ece0",
    panel="#e5dece",
    dark=False,
    variables={"block-cursor-foreground": "#fbf8f1", "footer-background": "#f1ece0"},
)
TERMINAL = "ansi-dark"
TITLES = {
    DARK.name: "Dark",
    LIGHT.name: "Light",
    TERMINAL: "The terminal's own colours, on dark",
    "ansi-light": "The terminal's own colours, on light",
}
