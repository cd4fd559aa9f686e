"""The way into the solitaires."""

import gc

from micropython import const

from pocket52 import Missing, games, memory
from pocket52.seeds import new_seed
from pocket52.solitaire import catalog, results, series, session, winnable
from pocket52.solitaire.game import Game
from pocket52.solitaire.screens import dealer
from pocket52.solitaire.screens.first_deal import introduce
from pocket52.solitaire.screens.picker import Picker
from pocket52.solitaire.screens.table import Table
from pocket52.ui.menu import Page
from pocket52.ui.screen import ToMainMenu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.solitaire.variant import Variant
    from pocket52.ui.screen import Shell


def enter(
    app: "Shell",
    deal: "int | None" = None,
    resume: bool = False,
    slug: str = "",
    fresh: bool = False,
) -> None:
    """Go back to the game on the table, or open the one named, or else offer them all.

    The game named goes on if it is waiting, unless a `fresh` deal is wanted. A fresh `deal` of 0
    is the next in its series.
    """
    saved = session.of(app.saves)
    app.chores = results.catch_up(app.saves)
    if not (fresh and saved.game and saved.game.variant.slug == slug):  # `_deal` collects too.
        gc.collect()  # so that what comes fills the holes, and does not break up the rest
    if slug:
        catalog.number(slug)  # No game must make way for one that does not exist.
        saved.turn_to(slug)
    game, absent = saved.game, saved.absent
    if game and (resume or slug and not (game.won or fresh or deal)):
        app.saves.settings.remember(games.SOLITAIRE.key)
        table = Table(app, game)
        app.show(table)
        if game.won:
            table.show_menu()
    elif (
        absent and (resume or slug == absent) and not (fresh or deal) and absent in catalog.slugs()
    ):
        # The player expects to go on, but the rules have changed.
        dealer.offer(app, absent, ToMainMenu(app))
    elif resume:
        app.home()
    elif slug:
        _deal(app, slug, deal)
    else:
        app.show(Picker(app, ToMainMenu(app, games.SOLITAIRE.title)))


def _deal(app: "Shell", slug: str, number: "int | None") -> None:
    saved = session.of(app.saves)
    variant = saved.game.variant if saved.game else catalog.variant(slug)
    message = ""
    proved = 0
    if number == 0 or number is None and app.saves.settings["winnable"]:
        try:
            proved, message = _winnable_deal(app, variant)
        except Missing as error:
            app.saves.notices.append(str(error))
        if not proved:
            message = "This deal is not proved"
    first = (
        slug not in app.saves.settings.recent and not results.of(app.saves, variant.statistics)[1]
    )
    saved.give_up()
    gc.collect()  # The game's lasting objects must not lie among all that garbage.
    game = Game(variant, number or proved or new_seed(), None, saved.room)
    saved.start(game)
    table = Table(app, game)
    table.message = message
    if proved:
        table.winnable = 0
    app.show(table)
    if first:
        introduce(table)


def _winnable_deal(app: "Shell", variant: "Variant") -> "tuple[int, str]":
    """The series' next deal, or without one any that can be won; and what to say of it."""
    last = session.of(app.saves).game
    deal, done, _ = series.go_on(app.saves, variant.slug, last.deal_number if last else 0)
    if deal:
        return deal, "Series %d/%d: it can be won" % (done + 1, winnable.SERIES)
    app.show(Page(app, variant.name, "Finding a deal that can be won.", None))
    app.draw()
    return winnable.pick(variant, new_seed(), memory.workspace), "This deal can be won"
