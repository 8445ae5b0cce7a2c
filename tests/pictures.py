"""Pictures of our own making."""

import io

import numpy as np
import PIL.Image
import tifffile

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


def room(width=360, height=270):
    """Linear RGB in white light: a pale wall, with shaded things of many colours before it."""
    rng = np.random.default_rng(4)
    down, across = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    scene = np.repeat((0.45 - 0.25 * down + 0.1 * across)[..., None], 3, axis=2)
    paints = [(0.4, 0.07, 0.05), (0.1, 0.2, 0.05), (0.07, 0.12, 0.3), (0.3, 0.18, 0.09)]
    for paint in [*paints, (0.7,) * 3, (0.04,) * 3] * 3:
        x, y, size = rng.uniform((0, 0.3, 0.05), (1, 1, 0.12))
        inside = np.maximum(abs(across - x), abs(down - y)) < size
        scene[inside] = (paint * (0.85 - 2 * (down - y))[..., None])[inside]
    return scene * rng.normal(1, 0.01, scene.shape)


def photographed(scene, cast=(0, 0)):
    """As a camera would render it, with this error in its white balance."""
    tinted = scene * np.exp([-cast[0], 0, -cast[1]])
    matrix = np.array([[1.6, -0.5, -0.1], [-0.2, 1.5, -0.3], [0.05, -0.55, 1.5]])
    return opaque((255 * (tinted @ matrix.T).clip(0, 1) ** (1 / 2.2)).round())


def dng(linear):
    """A Bayer raw file behind a small thumbnail, from a camera that was set for white light."""
    rows, columns = np.indices(linear.shape[:2])
    mosaic = (60000 * linear[rows, columns, rows % 2 + columns % 2].clip(0, 1)).astype(np.uint16)
    from_xyz = [3.24, -1.54, -0.5, -0.97, 1.88, 0.04, 0.06, -0.2, 1.06]
    matrix = [part for value in from_xyz for part in (round(100 * value), 100)]
    camera = [(50706, "B", 4, (1, 4, 0, 0)), (271, "s", 0, "Inkling"), (272, "s", 0, "Test")]
    camera += [(50721, "2i", 9, matrix), (50728, "2I", 3, (1,) * 6)]
    sensor = [(33421, "H", 2, (2, 2)), (33422, "B", 4, (0, 1, 1, 2)), (50717, "H", 1, 60000)]
    file = io.BytesIO()
    with tifffile.TiffWriter(file) as tiff:
        small, taken = np.zeros((8, 8, 3), np.uint8), "2021:06:07 08:09:10"
        tiff.write(small, subfiletype=1, subifds=1, datetime=taken, extratags=camera)
        tiff.write(mosaic, photometric="cfa", subfiletype=0, extratags=sensor)
    return file.getvalue()
