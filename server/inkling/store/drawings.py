"""Players' past drawings, their links, and their offers to the gallery."""

import secrets
import time
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Engine, delete, func, select, update

from inkling.store.database import read_only, truncate_log, upsert
from inkling.store.tables import drawings
from inkling_models.sketch.ink import Listed

Standing: TypeAlias = Literal["offered", "approved", "declined"]


class Kept(NamedTuple):
    id: str
    word: str
    won: bool
    strokes: Listed
    drawn_at: float
    link: str | None
    gallery: Standing | None


class DrawingStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def keep(self, player: str, round_id: str, word: str, won: bool, strokes: Listed) -> None:
        """Save a round's drawing, over an earlier state of it unless that has been shown around."""
        first = {"id": secrets.token_hex(6), "player": player, "round": round_id, "word": word}
        query = upsert(self._engine, drawings).values(
            **first, won=won, strokes=strokes, drawn_at=time.time()
        )
        with self._engine.begin() as connection:
            connection.execute(
                query.on_conflict_do_update(
                    index_elements=["player", "round"],
                    set_={"won": drawings.c.won | query.excluded.won, "strokes": strokes},
                    where=drawings.c.link.is_(None) & drawings.c.gallery.is_(None),
                )
            )

    @read_only
    def of(self, player: str, skip: int, count: int | None) -> list[Kept]:
        """Newest first."""
        return self._find(drawings.c.player == player, skip, count)

    @read_only
    def linked(self, link: str) -> Kept | None:
        return next(iter(self._find(drawings.c.link == link)), None)

    @read_only
    def standing(self, gallery: Standing) -> list[Kept]:
        return self._find(drawings.c.gallery == gallery)

    @read_only
    def approved_ids(self) -> list[str]:
        with self._engine.begin() as connection:
            return sorted(
                connection.scalars(select(drawings.c.id).where(drawings.c.gallery == "approved"))
            )

    def share(self, player: str, drawing: str, shared: bool) -> None:
        link = func.coalesce(drawings.c.link, secrets.token_urlsafe(16)) if shared else None
        self._update(_own(player, drawing), link=link)

    def offer(self, player: str, drawing: str, offered: bool) -> None:
        standing = func.coalesce(drawings.c.gallery, "offered") if offered else None
        self._update(_own(player, drawing) & drawings.c.won, gallery=standing)

    def judge(self, drawing: str, standing: Standing) -> bool:
        """Say whether there was such an offer."""
        offered = (drawings.c.id == drawing) & drawings.c.gallery.is_not(None)
        return self._update(offered, gallery=standing)

    def discard(self, player: str, drawing: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(drawings).where(_own(player, drawing)))
        truncate_log(self._engine)

    def forget(self, player: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(drawings).where(drawings.c.player == player))
        truncate_log(self._engine)

    def _find(
        self, condition: ColumnElement[bool], skip: int = 0, count: int | None = None
    ) -> list[Kept]:
        query = select(*(drawings.c[name] for name in Kept._fields)).where(condition)
        query = query.order_by(drawings.c.drawn_at.desc()).offset(skip).limit(count)
        with self._engine.begin() as connection:
            return [Kept(*row) for row in connection.execute(query)]

    def _update(self, condition: ColumnElement[bool], **values: object) -> bool:
        with self._engine.begin() as connection:
            return bool(
                connection.execute(update(drawings).where(condition).values(**values)).rowcount
            )


def _own(player: str, drawing: str) -> ColumnElement[bool]:
    return (drawings.c.player == player) & (drawings.c.id == drawing)
