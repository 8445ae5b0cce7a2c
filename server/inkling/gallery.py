"""The server's gallery folder, and the players' approved drawings in it."""

from pathlib import Path

from inkling.store.drawings import DrawingStore
from inkling_models import sketch
from inkling_models.sketch import colouring
from inkling_models.sketch.gallery import index
from inkling_models.sketch.gallery.shelves import Shelf
from inkling_models.sketch.pens import Picture

FOLDER = "gallery"
PLAYERS = "players"
CREDIT = "Drawn by a player here"


class PlayersShelf:
    """A copy on this machine's disk of what the database says is approved."""

    def __init__(self, data: Path, store: DrawingStore) -> None:
        self._path, self._store = data / FOLDER / f"{PLAYERS}.npz", store
        self._held: list[str] | None = None

    def update(self) -> None:
        if self._store.approved_ids() == self._held:
            return
        approved = self._store.standing("approved")
        index.discard(self._path.parent, PLAYERS)
        if approved:
            drawings = [
                sketch.Drawing(each.word, colouring.lines(Picture.of(each.strokes, each.pens).rows))
                for each in approved
            ]
            Shelf.of(drawings, CREDIT).save(self._path)
        else:
            self._path.unlink(missing_ok=True)
        self._held = sorted(each.id for each in approved)
