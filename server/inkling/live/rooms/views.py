"""A room as its members are told of it. Cookies never leave here, nor a word that is secret."""

from typing import Any

import msgspec

from inkling.game.room import AI, Room
from inkling.game.words import blanks


def view(room: Room, now: float, drawer: bool) -> dict[str, Any]:
    turn, limit = room.turn, room.limit
    scores, gained = room.points(room.turns), room.points([turn] if turn else [])
    secret = turn and turn.drawer and room.phase == "drawing" and not drawer

    def standing(who: str) -> dict[str, Any]:
        return {
            "id": who,
            "score": scores[who],
            "points": gained[who],
            "seconds": turn and turn.times.get(who),
        }

    return {
        "code": room.code,
        "version": room.version,
        "classroom": room.classroom,
        "options": msgspec.to_builtins(room.options),
        "host": room.party.host,
        "keeper": room.keeper,
        "locked": room.party.locked,
        "phase": room.phase,
        "paused": room.paused_at is not None,
        "round": room.round_id,
        "number": len(room.turns),
        "length": room.length,
        "seconds": limit,
        "remaining": limit and max(limit - room.elapsed(now), 0),
        "word": turn.word if turn and not secret else None,
        "blanks": blanks(turn.word) if turn and secret else None,
        "drawer": turn and turn.drawer,
        "ai": standing(AI) if room.options.mode == "duel" else None,
        "members": [
            {
                **standing(each.id),
                "name": each.name,
                "plays": each.plays,
                "here": bool(each.servers),
            }
            for each in room.party.members
        ],
    }
