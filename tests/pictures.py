"""Pictures of our own making."""

import io

import numpy as np
import PIL.Image

LOGO = [(0, 70, 180), (220, 30, 40), (255, 210, 0), (255, 255, 255)]


def landscape(width=320, height=240):
    """A blue sky over a green field, both shaded and grainy."""
    down, across = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j][..., None]
    sky = (60, 110, 200) + down * (240, 200, 60) + across * (20, 0, 0)
    field = (150, 190, 70) - (down - 0.5) * (200, 180, 60) - across * (40, 10, 0)
    grain = np.random.default_rng(0).normal(0, 2, (height, width, 3))
    return opaque((np.where(down < 0.5, sky, field) + grain).clip(0, 255))


def logo():
    image = np.empty((300, 400, 3))
    image[:], image[:, :150], image[:90, 150:], image[250:, 330:] = LOGO[::-1]
    return opaque(image)


def opaque(colours):
    return np.dstack([colours, np.full(colours.shape[:2], 255)]).astype(np.uint8)


def saved(image, kind="PNG", mode="RGB", **options):
    file = io.BytesIO()
    PIL.Image.fromarray(image).convert(mode).save(file, kind, **options)
    return file.getvalue()
