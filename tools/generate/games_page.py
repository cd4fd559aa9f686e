"""Writes docs/using/games.md from the declarations: `make docs`."""

from pathlib import Path
from urllib.parse import quote

from pocket52.solitaire import catalog
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import pages

PAGE = Path("docs/using/games.md")
_KEPT_FROM = "## Differences from published rules"  # The rest is edited in the page itself.

_INTRODUCTION = """\
# The games

`make docs` writes this page from the declarations that the engine runs, with the words of the
rules page on the device. `pocket52 games` lists the slugs that the command line takes.

Most of these follow the desktop game [lsol](https://github.com/oddstream/lsol), which departs
from the books [here and there](#differences-from-published-rules). Unless a game says otherwise, a
card never leaves a foundation, an exposed card turns up by itself, and a whole suit wins where it
lies, whether discarded or not. The *columns* are what books call the tableau, and B is the button
that uses the stock.
"""


def page(present: str) -> str:
    """The `present` page, brought up to date."""
    parts = [_INTRODUCTION]
    for family, names in solitaires.families():
        parts.append(f"## {family}\n")
        for name in names:
            slug = catalog.slug(name)
            rules = solitaires.games()[slug]
            said = [each for paragraph in pages.paragraphs(rules) for each in paragraph.sentences]
            text = f"**{name}** (`{slug}`). " + " ".join(said)
            if rules.wikipedia:
                title = quote(rules.wikipedia.replace(" ", "_"))
                text += f" [Wikipedia](https://en.wikipedia.org/wiki/{title})"
            parts.append(text + "\n")
    return "\n".join([*parts, present[present.index(_KEPT_FROM) :]])


if __name__ == "__main__":
    PAGE.write_text(page(PAGE.read_text("utf-8")), "utf-8")
