"""Find the sheet or the board in a photo, and look at it straight on."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inkling_models.sketch.tracing.filters import (
    Pixels,
    closed,
    disc,
    resized,
    rim,
    strongest,
    towards_middle,
)
from inkling_models.sketch.tracing.skeleton import Mask

SIDE = 256  # The sheet is looked for at this size.
STEP = 9  # The least sharp change that is an edge, in levels of LOGARITHM: about 9%.
LOGARITHM = np.round(255 + 100 * np.log((np.arange(256) + 22) / 277)).astype(np.uint8)
SAME_TINT = 16  # How far shade may change the balance of the channels, in those levels.
SMALLEST = 0.08  # Of the photo.
INSET = 2.0  # Pixels at SIDE. A region stops a little more than this short of its true edge.


class Sheet(NamedTuple):
    pixels: Pixels
    inside: Mask  # Where the pixels are of the sheet, at a smaller size.
    share: float  # Of the photo.
    whole: bool  # Its four corners were found, and `pixels` is the sheet alone.
    to_photo: NDArray[np.floating]  # A homography.


def find(photo: Pixels) -> Sheet:
    """`photo` has dark lines on light, whatever was photographed."""
    zoom = SIDE / max(photo.shape)
    small = resized(photo, zoom)
    bare = cv2.medianBlur(closed(small, 7), 5)
    regions = _regions(bare)
    parts = _paper(regions, bare, strongest(cv2.absdiff(bare, small)))
    # A part that reaches the photo's border could be a plain table, or the sheet's own corner.
    border = rim(regions)
    reach = np.bincount(border, minlength=parts.max() + 1)[parts] / len(border)
    reach[0] = 0
    for most, fit in ((0.15, 0.975), (0, 0.92), (0.15, 0.92), (1, 0.92)):
        hull = _hull(np.isin(regions, parts[reach <= most]))
        if (corners := _corners(hull, regions.shape, fit)) is not None:
            outwards = corners - corners.mean(axis=0)
            corners += outwards * (1.4 * INSET / np.linalg.norm(outwards, axis=1, keepdims=True))
            return _straightened(photo, (corners + 0.5) / zoom - 0.5)
    inside = np.zeros(regions.shape, np.uint8)
    cv2.fillConvexPoly(inside, _hull(np.isin(regions, parts)), 1)
    share = float(np.isin(regions, parts).mean())
    return Sheet(photo, cv2.erode(inside, disc(5)) > 0, share, False, np.eye(3))


def patchiness(sheet: Sheet) -> tuple[float, float]:
    """Return the share of the sheet that has patches of other shades, and that of its margin.

    A median keeps the edge of a shadow where it is, so a shadow is no patch.
    """
    light = cv2.LUT(closed(resized(sheet.pixels, 192 / max(sheet.pixels.shape)), 5), LOGARITHM)
    patches = strongest(cv2.absdiff(light, cv2.medianBlur(light, 25))) > 6
    size = light.shape[1::-1]
    inside = cv2.resize(sheet.inside.view(np.uint8), size, interpolation=cv2.INTER_NEAREST)
    margin = inside - cv2.erode(inside, np.ones((25, 25), np.uint8), borderValue=(0,))
    return float(patches[inside > 0].mean()), float(patches[margin > 0].mean())


def _regions(bare: Pixels) -> NDArray[np.int32]:
    """Number the areas between sharp edges from 1. A soft shadow makes no edge."""
    light = cv2.LUT(bare, LOGARITHM)
    sharp = cv2.addWeighted(light, 1, cv2.GaussianBlur(light, (0, 0), 2.5), -1, 128)
    edges = strongest(cv2.morphologyEx(sharp, cv2.MORPH_GRADIENT, disc(3))) > STEP / 2
    between = ~cv2.morphologyEx(edges.view(np.uint8), cv2.MORPH_CLOSE, disc(5)).view(bool)
    return np.asarray(cv2.connectedComponents(between.view(np.uint8), connectivity=4)[1], np.int32)


def _paper(regions: NDArray[np.int32], bare: Pixels, grain: Pixels) -> NDArray[np.int64]:
    """Return the regions that look like the paper, lit or shaded, with the surest first."""
    light = bare.mean(axis=2)
    scores = np.bincount(
        regions.ravel(), (towards_middle(light.shape) * (light + 1) ** 2).ravel(), 2
    )
    first = int(scores[1:].argmax()) + 1
    areas = np.bincount(regions.ravel(), minlength=first + 1)
    if not areas[first]:
        return np.array([0])
    logs = LOGARITHM[bare].astype(np.float32)
    tints = logs - logs.mean(axis=2, keepdims=True)
    parts, paper = [first], regions == first
    others = [n for n in np.argsort(-areas)[:12].tolist() if n not in (0, first) and areas[n] > 150]
    for number in others * 2:  # Twice, for a region that lies beyond a shadow.
        region = regions == number
        # Compared where they meet, since the light's colour drifts across a sheet.
        ours = paper & (cv2.dilate(region.view(np.uint8), np.ones((27, 27), np.uint8)) > 0)
        theirs = region & (cv2.dilate(paper.view(np.uint8), np.ones((27, 27), np.uint8)) > 0)
        if number in parts or not ours.any():
            continue
        tint = np.abs(np.median(tints[ours], axis=0) - np.median(tints[theirs], axis=0)).max()
        smooth = np.median(grain[region]) <= np.median(grain[paper]) + 2
        if tint < SAME_TINT and smooth and light[theirs].mean() > 0.25 * light[ours].mean():
            parts.append(number)
            paper |= region
    return np.array(parts)


def _hull(mask: Mask) -> NDArray[np.int32]:
    return np.asarray(cv2.convexHull(cv2.findNonZero(mask.view(np.uint8))), np.int32)


def _corners(
    hull: NDArray[np.int32], shape: tuple[int, ...], fit: float
) -> NDArray[np.float32] | None:
    """Return the hull's four corners, clockwise from the top left, if it is a sheet in full view.

    It must fill the share `fit` of them: a corner may be cut off by the photo's border.
    """
    area = cv2.contourArea(hull)
    if len(hull) < 4 or area < SMALLEST * shape[0] * shape[1]:
        return None
    corners = np.asarray(cv2.approxPolyN(hull.astype(np.float32), 4), np.float32).reshape(-1, 2)
    sides = np.roll(corners, -1, axis=0) - corners
    middles = corners + sides / 2
    along_border = ((middles < 2) | (middles > np.subtract(shape[::-1], 3))).any()
    headings = sides / np.linalg.norm(sides, axis=1, keepdims=True)
    skew = np.abs((headings * np.roll(headings, 1, axis=0)).sum(axis=1)).max()
    if along_border or skew > 0.6 or area < fit * cv2.contourArea(corners):
        return None
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    sides = np.roll(corners, -1, axis=0) - corners
    across = sides - np.roll(sides, 2, axis=0)  # Each side together with its opposite.
    top = int((across[:, 0] / np.linalg.norm(across, axis=1)).argmax())
    return np.roll(corners, -top, axis=0)


def _straightened(photo: Pixels, corners: NDArray[np.floating]) -> Sheet:
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    size = np.array([top + bottom, left + right]) / 2
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    target = square * size
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), target.astype(np.float32))
    width, height = size.astype(int).tolist()
    flat = cv2.warpPerspective(photo, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return Sheet(np.asarray(flat), np.ones((SIDE, SIDE), bool), 1.0, True, np.linalg.inv(warp))
