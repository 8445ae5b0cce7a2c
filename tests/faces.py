"""A face of our own drawing, with enough shading for the landmark models to take it for one."""

import cv2
import numpy as np

LIGHT, DARK = (226, 180, 152), (104, 68, 50)
LOWER_LIP, TEETH, CHEEK, LID, IRIS, HAIR = (
    (372, 256),
    (353, 256),
    (300, 176),
    (214, 196),
    (236, 202),
    (70, 256),
)


def face(skin=LIGHT, lips=None, shadow=None):
    """uint8 [512, 512, 4]. The constants above are places in it, as (row, column)."""
    skin = np.array(skin, float)
    picture = np.full((512, 512, 3), (120, 150, 170), np.float32)

    def blob(centre, axes, colour, soft=1.0, arc=(0, 360), width=-1):
        mask = np.zeros((512, 512), np.float32)
        cv2.ellipse(mask, centre, axes, 0, *arc, 1, width)
        mask = cv2.GaussianBlur(mask, (0, 0), soft)[..., None]
        picture[:] = picture * (1 - mask) + mask * np.array(colour, np.float32)

    blob((256, 200), (150, 165), (48, 34, 26))
    blob((256, 470), (72, 110), skin * 0.8)
    blob((256, 268), (126, 166), skin * 0.86)
    blob((256, 262), (104, 142), skin, 10)
    lips = skin * (0.86, 0.66, 0.72) if lips is None else np.array(lips, float)
    for side in (-1, 1):
        x = 256 + 54 * side
        blob((x, 230), (36, 20), skin * 0.84, 7)
        if shadow:
            blob((x + 4 * side, 222), (36, 17), shadow, 3)
        blob((x, 208), (34, 14), (48, 34, 26), 1.5, (200, 340), 7)
        blob((x, 236), (25, 11), (235, 232, 228))
        blob((x, 236), (11, 11), (70, 48, 30))
        blob((x, 236), (5, 5), (10, 10, 10))
        blob((x, 236), (26, 12), (40, 28, 24), 1, (180, 360), 2)
        blob((256 + 20 * side, 285), (6, 28), skin * 0.84, 5)
        blob((256 + 14 * side, 312), (8, 5), skin * 0.45, 2)
    blob((256, 354), (46, 17), lips * 0.9, 1, (180, 360))
    blob((256, 354), (46, 26), lips, 1, (0, 180))
    blob((256, 354), (38, 7), (60, 20, 20))
    blob((256, 353), (28, 6), (236, 232, 224))
    picture += np.random.default_rng(0).normal(0, 1.5, (512, 512, 1))
    return np.dstack([picture.clip(0, 255), np.full((512, 512), 255)]).astype(np.uint8)
