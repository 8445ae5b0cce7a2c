"""Make careful drawings from openly licensed icons, emoji and clip art that are named for a word.

python -m inkling_models.sketch.training.icons ICONIFY_JSON OPENCLIPART_SVG careful.ndjson
"""

import contextlib
import json
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import cv2
import numpy as np

from inkling_models import images, vectors
from inkling_models.errors import InputError
from inkling_models.sketch import recogniser, tracing
from inkling_models.sketch.ink import Ink, to_strokes
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.tracing import background, filters, skeleton
from inkling_models.sketch.vocabulary import plain

# Iconify's names for the sets. NOTICE.md credits each.
LINE_SETS = """fluent-emoji-high-contrast hugeicons icon-park-outline lucide lucide-lab
    streamline-cyber streamline-emojis streamline-freehand streamline-ultimate tabler""".split()  # noqa: SIM905
FILLED_SETS = """emojione emojione-monotone fa7-solid fluent-emoji-flat fxemoji game-icons mdi noto
    noto-v1 pinhead twemoji""".split()  # noqa: SIM905
STYLES = {"outline", "line", "alt"}
OTHER_THINGS = {"off", "tone", "slash", "plus", "minus", "add", "remove", "check", "filled"}
# These are also parts of the names of many other things.
VAGUE = {"circle", "computer", "face", "hand", "line", "map", "square", "star", "triangle"}
NOT_OBJECTS = {"buttons", "cards", "flags", "icons", "logos", "roadsigns", "shapes", "special"}
# An icon is kept if the recogniser ranks its word this high: a "table" may be a spreadsheet's.
RANK_IF_NAMED, RANK_IF_MENTIONED = 40, 6
SIDE = 300


def main(iconify: Path, clip_art: Path, out: Path) -> None:
    judge = recogniser.load()
    words = {plain(word): word for word in judge.words}
    for line in Path(__file__).with_name("icon_names.tsv").read_text("utf-8").splitlines():
        word, names = line.split("\t")
        words |= {plain(name): word for name in names.split(",")}
    with out.open("w", encoding="utf-8") as file:
        for source, name, svg in [*_clip_art(clip_art), *_icons(iconify)]:
            if not (found := _word_of(name, words)):
                continue
            with contextlib.suppress(InputError):
                image = vectors.render(svg, SIDE)
                ink = tracing.trace(image) if source in LINE_SETS else _outlines(image)
                chances = judge.read(ink).probabilities
                rank = (chances > chances[judge.vocabulary.label(found[0])]).sum()
                if len(ink) and rank < found[1]:
                    drawing = to_strokes(simplified(ink).round())
                    record = {"word": found[0], "source": source, "drawing": drawing}
                    print(json.dumps(record), file=file)


def _icons(folder: Path) -> Iterator[tuple[str, str, bytes]]:
    for source in FILLED_SETS + LINE_SETS:
        collection = json.loads((folder / f"{source}.json").read_bytes())
        for name, icon in collection["icons"].items():
            box = {"left": 0, "top": 0, "width": 16, "height": 16}
            view = " ".join(str(icon.get(key, collection.get(key, box[key]))) for key in box)
            yield source, name, f'<svg viewBox="{view}">{icon["body"]}</svg>'.encode()


def _clip_art(folder: Path) -> Iterator[tuple[str, str, bytes]]:
    for path in sorted(folder.rglob("*.svg")):
        wanted = not path.is_symlink() and not NOT_OBJECTS & set(path.relative_to(folder).parts)
        if wanted and path.stat().st_size < 400_000:
            yield "openclipart", path.stem, path.read_bytes()


def _word_of(name: str, words: Mapping[str, str]) -> tuple[str, int] | None:
    """Return the word that an icon is named for, and the rank that it must reach."""
    parts = [part for part in re.findall("[a-z]+", name.lower()) if part not in STYLES]
    if OTHER_THINGS & set(parts):
        return None
    if word := words.get("".join(parts)):
        return word, RANK_IF_NAMED
    for length in (2, 1):
        # A "sea horse" is no horse, but the last part is more often the thing than the first.
        for start in [len(parts) - length, 0] if length < len(parts) < 5 else []:
            word = words.get("".join(parts[start : start + length]))
            if word and word not in VAGUE and (start or name.count("_")):
                return word, RANK_IF_MENTIONED
    return None


def _outlines(image: images.Image) -> Ink:
    """Draw round the shape and its patches of colour, as a person copying it would."""
    image = np.pad(image, [(8, 8), (8, 8), (0, 0)])
    colours = background.opaque(image)
    patches = filters.closed(cv2.medianBlur(colours, 3), 5)
    shape = cv2.morphologyEx(image[..., 3].copy(), cv2.MORPH_CLOSE, filters.disc(5))
    edges = cv2.max(cv2.Canny(patches, 110, 220, L2gradient=True), cv2.Canny(shape, 200, 400))
    return skeleton.strokes(cv2.dilate(edges, filters.disc(4)) > 0)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
