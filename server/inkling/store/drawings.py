"""Players' past drawings, their links, and their offers to the gallery."""

import secrets
import time
from collections.abc import Collection
from dataclasses import fields
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Engine, func, insert, select, update

from inkling.game.keeping import Copy, to_keep
from inkling.store.database import read_only
from inkling.store.deletions import refuse_if_deleted, writing
from inkling.store.tables import drawings
from inkling_models.sketch.ink import Listed
from inkling_models.sketch.pens import Pens

Standing: TypeAlias = Literal["offered", "approved", "declined"]


class Kept(NamedTuple):
    id: str
    round: str
    word: str
    won: bool
    strokes: Listed
    pens: Pens
    drawn_at: float
    link: str | None
    gallery: Standing | None
    label: str | None


class DrawingStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def keep(
        self,
        player: str,
        since: float,
        round_id: str,
        word: str,
        copy: Copy,
        label: str | None = None,
    ) -> None:
        """Save a round's drawing, unless the stored copy is the better one, or was deleted."""
        own = (drawings.c.player == player) & (drawings.c.round == round_id)
        columns = [drawings.c[each.name] for each in fields(Copy)]
        with writing(self._engine, player, since) as connection:
            # A round has one drawing, so whatever comes for it began before the deletion.
            refuse_if_deleted(connection, player, "drawing", round_id, since=0)
            row = connection.execute(select(drawings.c.gallery, *columns).where(own)).first()
            if row is None:
                first = {"id": secrets.token_hex(6), "round": round_id, "drawn_at": time.time()}
                connection.execute(
                    insert(drawings),
                    {"player": player, "word": word, "label": label, **first, **vars(copy)},
                )
            # The gallery's moderator must see what will be shown.
            elif row.gallery is None and (better := to_keep(Copy(*row[1:]), copy)):
                connection.execute(update(drawings).where(own), vars(better))

    @read_only
    def count(self, player: str) -> int:
        with self._engine.begin() as connection:
            return connection.scalar(select(func.count()).where(drawings.c.player == player)) or 0

    @read_only
    def in_rounds(self, player: str, round_ids: Collection[str]) -> dict[str, Kept]:
        found = self._find((drawings.c.player == player) & drawings.c.round.in_(round_ids))
        return {each.round: each for each in found}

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
