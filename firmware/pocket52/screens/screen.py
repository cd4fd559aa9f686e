"""What the app asks of every screen."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.app import App
    from pocket52.gfx.canvas import Canvas


class Screen:
    busy = False  # true while `tick` has thinking to do: the processor then does not idle

    def __init__(self, app: "App") -> None:
        self.app = app

    def enter(self) -> None:
        """The screen comes to the front, or the panel wakes."""

    def leave(self) -> None:
        """Another screen comes to the front, or the panel sleeps."""

    def press(self, key: int) -> None:
        """Act on a press (keys.py). A frame follows."""

    def tick(self, now: int) -> bool:
        """Let time pass. Returns whether a frame is needed. Must not allocate while at rest."""
        return False

    def draw(self, canvas: "Canvas") -> None:
        """Describe the whole picture, on bare baize."""
