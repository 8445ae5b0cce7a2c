"""Contact sheets, to look at what a judge can be fooled about."""

import cv2
import numpy as np

from inkling_models.sketch.ink import split
from inkling_models.sketch.simplify import fit

CELL = 150
COLOURS = ((61, 29, 34), (232, 75, 91))  # Blue, green, red.


def write_sheet(path, cells, columns):
    """Each cell is a caption, the start and the AI's ink."""
    sheet = np.full((-(-len(cells) // columns) * CELL, columns * CELL, 3), 255, np.uint8)
    for number, (caption, start, added) in enumerate(cells):
        corner = np.array(divmod(number, columns))[::-1] * CELL
        both = fit(np.concatenate([start, added]))
        both[:, :2] = (both[:, :2] - both[:, :2].max(axis=0) / 2) * 0.44 + corner + (75, 84)
        for colour, ink in zip(COLOURS, np.split(both, [len(start)]), strict=True):
            lines = [
                (16 * each[[0, *range(len(each))], :2]).astype(np.int32) for each in split(ink)
            ]
            cv2.polylines(sheet, lines, False, colour, 2, cv2.LINE_AA, shift=4)
        place = (corner + np.array([8, 16])).tolist()
        cv2.putText(sheet, caption, place, cv2.FONT_HERSHEY_SIMPLEX, 0.45, (110, 110, 110))
    cv2.imwrite(str(path), sheet)
