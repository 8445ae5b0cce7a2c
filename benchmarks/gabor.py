"""The competitive code: a classic palm matcher, which compares the directions of lines."""

import cv2
import numpy as np

DIRECTIONS, STEP, SHIFT = 6, 4, 8
KERNELS = [
    (kernel := cv2.getGaborKernel((35, 35), 4.5, angle, 14, 0.55, 0)) - kernel.mean()
    for angle in np.arange(DIRECTIONS) * np.pi / DIRECTIONS
]
_turns = np.abs(np.arange(DIRECTIONS)[:, None] - np.arange(DIRECTIONS))
APART = (np.minimum(_turns, DIRECTIONS - _turns) / (DIRECTIONS / 2)).astype(np.float32)


def codes(palms):
    responses = ([cv2.filter2D(x.astype(np.float32), -1, k) for k in KERNELS] for x in palms)
    return np.array([np.argmin(each, axis=0) for each in responses], np.uint8)


def distances(probes, enrolled):
    """[probes, enrolled], from 0 to 1, at the best of a few shifts."""

    def window(code, down, across):
        return code[
            :, down : 128 - 2 * SHIFT + down : STEP, across : 128 - 2 * SHIFT + across : STEP
        ]

    fixed = APART[window(enrolled, SHIFT, SHIFT)].reshape(len(enrolled), -1)
    best = np.inf
    for down, across in STEP // 2 * np.indices((2 * 2 * SHIFT // STEP + 1,) * 2).reshape(2, -1).T:
        moved = np.eye(DIRECTIONS, dtype=np.float32)[window(probes, down, across)]
        best = np.minimum(best, moved.reshape(len(probes), -1) @ fixed.T)
    return best * DIRECTIONS / fixed.shape[1]
