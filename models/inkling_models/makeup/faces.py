"""Find faces, and 468 points on each, with two of MediaPipe's models."""

import functools
import threading
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.images import Image

WEIGHTS = Path(__file__).with_name("weights")
DETECTOR, MESH = "face_detection_short_range.tflite", "face_landmark.tflite"
DETECTOR_SIDE, MESH_SIDE = 128, 192
SEARCH_SIDE = 1536  # A larger photo is searched at this size.
# Of the longer side. The detector sees only faces that are near.
WINDOWS = (1, 1 / 2, 1 / 4, 1 / 8)
SURE = 0.6
SMALLEST = 56  # Pixels from brow to chin.
MOST_TURNED = 50  # Degrees.
OUTER_EYE_CORNERS, CHEEKS, TOP_AND_CHIN = [33, 263], [234, 454], [10, 152]

Floats: TypeAlias = NDArray[np.float32]

_one_at_a_time = threading.Lock()  # An OpenCV network holds its input between two calls.


@dataclass(frozen=True, eq=False)
class Face:
    points: Floats  # [468, 3]: x and y in the photo's pixels, and depth on the same scale.

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, width and height."""
        (left, top), (right, bottom) = self.points[:, :2].min(0), self.points[:, :2].max(0)
        return float(left), float(top), float(right - left), float(bottom - top)

    @property
    def size(self) -> float:
        return float(np.linalg.norm(np.diff(self.points[TOP_AND_CHIN, :2], axis=0)))

    @property
    def turn(self) -> float:
        """Degrees away from facing the camera."""
        x, y, depth = np.diff(self.points[CHEEKS], axis=0)[0]
        return float(np.degrees(np.arctan2(abs(depth), np.hypot(x, y))))

    @property
    def obstacle(self) -> str | None:
        return "tiny" if self.size < SMALLEST else "profile" if self.turn > MOST_TURNED else None


class SeveralFacesError(InputError):
    """`faces` are from left to right, as they are to be numbered."""

    def __init__(self, photo: str, faces: list[Face]) -> None:
        message = "{photo} has {count} faces: say which, from 1 to {count}, from the left"
        super().__init__(message, "severalFaces", photo=photo, count=len(faces))
        self.photo, self.faces = photo, faces


def choose(faces: list[Face], which: int | None, photo: str) -> Face:
    """Return the only face, or the one with this number, if makeup can be put on it."""
    reference = photo == "the reference"
    if not faces:
        raise InputError(
            "there is no face in {photo}, or it is too small or too far turned to find",
            "noReferenceFace" if reference else "noFace",
            photo=photo,
        )
    if which is None and len(faces) > 1:
        raise SeveralFacesError(photo, faces)
    if which is not None and which not in range(1, len(faces) + 1):
        raise InputError(
            "{photo} has no face number {which}: it has {count}",
            "noSuchFace",
            photo=photo,
            which=which,
            count=len(faces),
        )
    face = faces[int(which or 1) - 1]
    if face.obstacle == "tiny":
        raise InputError(
            "the face in {photo} is too small: it needs to be {least} pixels tall",
            "tinyReferenceFace" if reference else "tinyFace",
            photo=photo,
            least=SMALLEST,
        )
    if face.obstacle == "profile":
        raise InputError(
            "the face in {photo} is in profile: both eyes need to show",
            "referenceInProfile" if reference else "faceInProfile",
            photo=photo,
        )
    return face


def find(image: Image) -> list[Face]:
    """Return the faces from left to right."""
    scale = min(SEARCH_SIDE / max(image.shape[:2]), 1)
    size = np.maximum(np.rint(np.multiply(image.shape[1::-1], scale)), 1).astype(int).tolist()
    small = np.array(cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., :3], np.uint8)
    found: list[Face] = []
    with _one_at_a_time:
        for share in WINDOWS:
            side = share * max(size)
            # Beside a portrait's face, one an eighth of its size is a bystander.
            if share < 1 and (side < DETECTOR_SIDE or any(x.size > 1.5 * side for x in found)):
                break
            for centre, extent, eyes in _detections(small, side):
                if not _covered(centre, found) and (face := _mesh(small, centre, extent, eyes)):
                    found += [] if _covered(face.points[:, :2].mean(0), found) else [face]
    faces = [Face(each.points / np.float32(scale)) for each in found]
    return sorted(faces, key=lambda face: face.box[0])


def _covered(centre: Floats, faces: list[Face]) -> bool:
    return any(np.linalg.norm(centre - x.points[:, :2].mean(0)) < 0.5 * x.size for x in faces)


@functools.cache
def _network(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromTFLite(np.fromfile(WEIGHTS / name, np.uint8))


@functools.cache
def _anchors() -> Floats:
    """The middle of each cell, row by row, as often as the cell has outputs."""
    grids = [
        ((np.indices((cells, cells))[::-1].reshape(2, -1).T + 0.5) / cells).repeat(each, axis=0)
        for cells, each in ((16, 2), (8, 6))
    ]
    return np.asarray(np.concatenate(grids) * DETECTOR_SIDE, np.float32)


def _run(name: str, pixels: NDArray[np.number], outputs: list[str]) -> list[Floats]:
    network = _network(name)
    network.setInput(np.ascontiguousarray(pixels.transpose(2, 0, 1)[None], np.float32))
    return [np.array(each[0]) for each in network.forward(outputs)]


def _detections(image: Image, side: float) -> list[tuple[Floats, float, Floats]]:
    """Slide a window over the image. Return centres, sizes and eye lines, surest first."""
    zoom = DETECTOR_SIDE / side
    size = np.maximum(np.rint(np.multiply(image.shape[1::-1], zoom)), 1).astype(int)
    small = cv2.resize(image, size.tolist(), interpolation=cv2.INTER_AREA)
    spare = np.maximum(DETECTOR_SIDE - size, 0)
    small = np.pad(small, [(0, spare[1]), (0, spare[0]), (0, 0)])
    room = size + spare - DETECTOR_SIDE
    corners = (np.linspace(0, each, -(-each // 80) + 1).astype(int) for each in room)
    found = []
    for left, top in product(*corners):
        window = small[top : top + DETECTOR_SIDE, left : left + DETECTOR_SIDE] / 127.5 - 1
        rows, logits = _run(DETECTOR, window, ["regressors", "classificators"])
        for hit in np.flatnonzero(logits.ravel() > np.log(SURE / (1 - SURE))):
            row = rows[hit]
            centre = (_anchors()[hit] + row[:2] + (left, top)) / zoom
            found.append((-logits.ravel()[hit], centre, row[2] / zoom, row[6:8] - row[4:6]))
    return [each[1:] for each in sorted(found, key=lambda each: each[0])]


def _mesh(image: Image, centre: Floats, extent: float, eyes: Floats) -> Face | None:
    """Fit twice, since the first fit frames the face better than the detector does."""
    for _ in range(2):
        step = 1.5 * extent / MESH_SIDE
        across = eyes / (np.linalg.norm(eyes) + 1e-6) * step
        axes = np.array([across, (-across[1], across[0])]).T
        to_image = np.column_stack([axes, centre - axes.sum(axis=1) * MESH_SIDE / 2])
        # Twice the size and then halved, or a large face would be sampled too coarsely.
        flags, finer = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, to_image * (0.5, 0.5, 1)
        crop = cv2.pyrDown(cv2.warpAffine(image, finer, (2 * MESH_SIDE,) * 2, flags=flags))
        points, presence = _run(MESH, crop / 255, ["conv2d_21", "conv2d_31"])
        if presence.item() < 0:
            return None
        points = points.reshape(-1, 3)
        placed = np.column_stack([points[:, :2] @ axes.T + to_image[:, 2], points[:, 2] * step])
        face = Face(placed.astype(np.float32))
        left, top, width, height = face.box
        centre, extent = np.array([left + width / 2, top + height / 2], "f"), max(width, height)
        eyes = np.diff(face.points[OUTER_EYE_CORNERS, :2], axis=0)[0]
    return face
