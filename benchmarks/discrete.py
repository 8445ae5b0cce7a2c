"""The two discrete palettes that the Playful Palette paper compares against, in outline."""

import cv2
import numpy as np
from scipy.optimize import linprog
from scipy.spatial import ConvexHull
from sklearn.cluster import KMeans

FALLOFF = 80  # In Lab: how far a chosen seed discourages its neighbours.
FIRST_HULL = 40  # Vertices.


def binned(pixels, side):
    _, bins, counts = np.unique(
        (pixels * (side - 1e-6)).astype(int) @ (side * side, side, 1),
        return_inverse=True,
        return_counts=True,
    )
    return np.column_stack([np.bincount(bins, axis) / counts for axis in pixels.T]), counts


def chang(pixels, count=8):
    """Chang et al. 2015: weighted k-means over a 16-a-side histogram in Lab, from spread seeds."""
    colours, counts = binned(pixels, 16)
    lab = cv2.cvtColor(colours[None].astype(np.float32), cv2.COLOR_RGB2Lab)[0]
    weights, seeds = counts.astype(float), []
    for _ in range(count):
        seeds.append(lab[weights.argmax()])
        weights *= 1 - np.exp(-np.square(lab - seeds[-1]).sum(axis=1) / FALLOFF**2)
    centres = KMeans(count, init=np.array(seeds)).fit(lab, sample_weight=counts).cluster_centers_
    return cv2.cvtColor(centres[None], cv2.COLOR_Lab2RGB)[0].clip(0, 1)


def tan(pixels, count=8):
    """Tan et al. 2016: collapse the hull's edge that adds the least volume, until few are left.

    It starts from the hull's extremes in 40 directions, not from all of its vertices.
    """
    colours = binned(pixels, 32)[0]
    points = colours[
        np.unique((colours @ np.random.default_rng(0).normal(size=(3, FIRST_HULL))).argmax(0))
    ]
    while True:
        hull = ConvexHull(points, qhull_options="QJ")
        edges = {tuple(sorted(face[[i, i - 1]])) for face in hull.simplices for i in range(3)}
        options = [] if len(hull.vertices) <= count else [collapse(hull, edge) for edge in edges]
        if not (options := [option for option in options if option]):
            return points[hull.vertices].clip(0, 1)
        _, edge, apex = min(options, key=lambda option: option[0])
        points = np.vstack([points[np.setdiff1d(hull.vertices, edge)], apex])


def collapse(hull, edge):
    """The point outside all faces at the edge's ends that adds the least volume to them."""
    touching = np.isin(hull.simplices, edge).any(axis=1)
    planes, corners = hull.equations[touching], hull.points[hull.simplices[touching]]
    areas = np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1)
    found = linprog(areas @ planes[:, :3], -planes[:, :3], planes[:, 3], bounds=(None, None))
    return (found.fun + areas @ planes[:, 3], edge, found.x) if found.success else None
