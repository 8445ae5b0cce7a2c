"""A palette, and the files that other programs read it from."""

import colorsys
import io
import json
import struct
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from inkling_models import images
from inkling_models.errors import InputError
from inkling_models.palette import dish
from inkling_models.palette.colour import Floats, to_bytes, to_hex
from inkling_models.palette.swatches import ramps

DISH_PIXELS = 2048


@dataclass(frozen=True, eq=False)
class Palette:
    """Colours are sRGB in 0..1."""

    blobs: Floats  # [8, 5]: r, g, b, and the place u, v in the unit square
    swatches: Floats  # [count, 3], the largest share first
    shares: Floats  # [count], of the picture

    @property
    def hexes(self) -> list[str]:
        return [to_hex(colour) for colour in self.swatches]

    def as_dict(self) -> dict[str, Any]:
        rows = zip(self.hexes, self.shares.tolist(), ramps(self.swatches), strict=True)
        swatches = [
            {"hex": code, "share": share, "ramp": [to_hex(step) for step in ramp]}
            for code, share, ramp in rows
        ]
        return {"blobs": self.blobs.tolist(), "swatches": swatches}


def export(palette: Palette, kind: str, name: str = "Inkling") -> bytes:
    """Return a file's bytes. `kind` is its suffix: png, json, css, gpl, ase or swatches."""
    if kind not in WRITERS:
        raise InputError(f"the kinds of palette file are {', '.join(WRITERS)}")
    # A line break in a name would begin a new entry in a text format.
    return WRITERS[kind](palette, "".join(filter(str.isprintable, name)))


def _css(palette: Palette, _name: str) -> bytes:
    lines = []
    for number, swatch in enumerate(palette.as_dict()["swatches"], 1):
        lines.append(f"  --colour-{number}: {swatch['hex']}; /* {swatch['share']:.1%} */")
        lines += [f"  --colour-{number}-{i}: {code};" for i, code in enumerate(swatch["ramp"], 1)]
    return "\n".join([":root {", *lines, "}\n"]).encode()


def _gimp(palette: Palette, name: str) -> bytes:
    rows = zip(to_bytes(palette.swatches).tolist(), palette.hexes, strict=True)
    lines = [f"{red:3} {green:3} {blue:3}\t{code}" for (red, green, blue), code in rows]
    return "\n".join(["GIMP Palette", f"Name: {name}", "Columns: 0", "#", *lines, ""]).encode()


def _adobe(palette: Palette, _name: str) -> bytes:
    colour_entry, normal_colour = 1, 2
    blocks = []
    for colour, code in zip(palette.swatches.tolist(), palette.hexes, strict=True):
        label = struct.pack(">H", len(code) + 1) + f"{code}\0".encode("utf-16-be")
        body = label + struct.pack(">4s3fH", b"RGB ", *colour, normal_colour)
        blocks.append(struct.pack(">HI", colour_entry, len(body)) + body)
    return struct.pack(">4sHHI", b"ASEF", 1, 0, len(blocks)) + b"".join(blocks)


def _procreate(palette: Palette, name: str) -> bytes:
    swatches = [
        {"hue": hue, "saturation": saturation, "brightness": value, "alpha": 1, "colorSpace": 0}
        for hue, saturation, value in (colorsys.rgb_to_hsv(*c) for c in palette.swatches.tolist())
    ]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        content = json.dumps([{"name": name, "swatches": swatches}])
        archive.writestr(zipfile.ZipInfo("Swatches.json"), content)
    return file.getvalue()


WRITERS: dict[str, Callable[[Palette, str], bytes]] = {
    "png": lambda palette, _: images.encode(dish.render(palette.blobs, DISH_PIXELS)),
    "json": lambda palette, name: json.dumps({"name": name, **palette.as_dict()}).encode(),
    "css": _css,
    "gpl": _gimp,
    "ase": _adobe,
    "swatches": _procreate,
}
