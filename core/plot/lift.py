"""Feature space in three dimensions, in which the boundary and the margins are flat."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.plot.charts import Plane, grid_points
from core.plot.jumps import Function, along_lines
from core.plot.margin_view import main_directions
from solver.arrays import Floats, Rows
from solver.kernels.custom import Custom
from solver.kernels.functions import Kernel
from solver.monitor import Monitor
from solver.rows import dense
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Fit, Subproblem

MESH_LINES = 17
MAX_LANDMARKS = 200

Monomial = tuple[float, tuple[int, ...]]


@dataclass(frozen=True, eq=False)
class Lift:
    """`points` is (n, 3), and f = normal·point + offset, if there is a normal.

    `mesh` is the input space itself, lifted: (lines, vertices, 3). `monomials` names the axes of an explicit map,
    and `constant` is its coordinate that has no axis, being the same for every point.
    """

    points: Floats
    normal: Floats | None = None
    offset: float = 0.0
    mesh: Floats = field(default_factory=lambda: np.empty((0, 2, 3)))
    flat_mesh: Floats = field(default_factory=lambda: np.empty((0, 2, 3)))
    monomials: tuple[Monomial | None, ...] = ()
    constant: Monomial | None = None

    def in_unit_ball(self, stretches: bool = False) -> Lift:
        """The lift, moved and scaled: alike in all directions, so that right angles stay, or else each axis to fit."""
        centre = (self.points.min(axis=0) + self.points.max(axis=0)) / 2
        spans = np.ptp(self.points, axis=0)
        units = np.where(stretches & (spans > 1e-9 * spans.max()), spans, spans.max() or 1.0)
        reach = units * (float(np.linalg.norm((self.points - centre) / units, axis=1).max()) or 1.0)
        moved = replace(self, points=(self.points - centre) / reach, mesh=(self.mesh - centre) / reach)
        if self.normal is None:
            return moved
        return replace(moved, normal=self.normal * reach, offset=float(self.offset + self.normal @ centre))

    @property
    def edge_on(self) -> float:
        """The turn, in degrees, from which upright sheets are seen from the side, with the classes apart."""
        if self.normal is None or np.hypot(*self.normal[:2]) < 0.3 * np.linalg.norm(self.normal):
            return 0.0
        return float((np.degrees(np.arctan2(self.normal[1], self.normal[0])) + 90) % 180 - 90)

    def sheet(self, level: float) -> Floats:
        """The four corners of a square of the plane f = level, round its nearest point to the origin."""
        assert self.normal is not None
        unit = self.normal / np.linalg.norm(self.normal)
        side = np.cross(unit, (0, 0, 1) if abs(unit[2]) < 0.99 else (0, 1, 0))
        side = side / np.linalg.norm(side)
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ np.array([side, np.cross(unit, side)])
        # Along an axis that the map does not use, a narrow strip hides less.
        corners = corners * [1.0 if monomial else 0.3 for monomial in self.monomials or (True,) * 3]
        return np.asarray(0.85 * corners + unit * (level - self.offset) / np.linalg.norm(self.normal))


def explicit_lift(kernel: Kernel, subproblem: Subproblem, machine: DecisionFunction | None) -> Lift | None:
    """φ itself, where it has at most three coordinates besides a constant. The highest degree goes up."""
    x = subproblem.x
    if (x.shape[1] > 3 and not isinstance(kernel, Custom)) or kernel.features(x) is None:
        return None
    x = dense(x) if x.shape[1] <= 3 else x
    monomials = kernel.monomials(subproblem.x.shape[1])
    varying = sorted(
        (k for k, (_, columns) in enumerate(monomials) if columns),
        key=lambda k: len(set(monomials[k][1])) + len(monomials[k][1]),
    )
    if len(varying) > 3:
        return None
    axes = [0, 2] if len(varying) == 2 and not kernel.is_linear else list(range(len(varying)))

    def spread(features: Floats) -> Floats:
        lifted = np.zeros((*features.shape[:-1], 3))
        lifted[..., axes] = features[..., varying]
        return lifted

    def lifted(points: Rows) -> Floats:
        features = kernel.features(points)
        assert features is not None
        return spread(dense(features))

    names = dict(zip(axes, (monomials[k] for k in varying), strict=True))
    constant = next(((factor, columns) for factor, columns in monomials if factor and not columns), None)
    result = Lift(lifted(x), monomials=tuple(names.get(axis) for axis in range(3)), constant=constant)
    if x.shape[1] <= 2 and not kernel.is_linear:
        mesh = _mesh(dense(x))
        result = replace(result, mesh=_on_mesh(lifted, mesh, kernel), flat_mesh=flattened(mesh, dense(x)))
    if machine is None or machine.weights is None or not (normal := spread(machine.weights)).any():
        return result
    return replace(result, normal=normal, offset=float(machine.values(x[:1], Monitor())[0] - result.points[0] @ normal))


def principal_lift(subproblem: Subproblem, fit: Fit, monitor: Monitor) -> Lift:
    """The margin view and one more direction. Up is the distance from the hyperplane, or f where there is none."""
    heights = fit.machine.values(subproblem.x, monitor) / (fit.norm or 1.0)
    landmarks = np.searchsorted(subproblem.ids, subproblem.sampled(MAX_LANDMARKS).ids)
    floor = main_directions(fit.machine.kernel, subproblem.x, landmarks, heights if fit.norm else None, 2, monitor)
    return Lift(np.column_stack([floor, heights]), np.array([0, 0, fit.norm or 1.0]))


def surface_lift(plane: Plane, positions: Floats, machine: DecisionFunction, monitor: Monitor) -> Lift:
    """z = f(x) over the plot's own plane, with the height scaled to fit."""
    mesh = _mesh(positions[:, : len(plane.inputs)])
    heights = _on_mesh(lambda xy: plane.values(machine, xy, monitor), mesh, machine.kernel)
    own = plane.values(machine, positions, monitor)
    unit = 0.6 / max(1.5, float(np.abs(own).max()))
    floor = flattened(positions, positions)
    flat_mesh = flattened(mesh, positions[:, : mesh.shape[2]])
    up = np.array([0, 0, unit])
    return Lift(
        floor + own[:, None] * up, np.array([0, 0, 1 / unit]), 0.0, flat_mesh + heights[..., None] * up, flat_mesh
    )


def flattened(xy: Floats, points: Floats) -> Floats:
    """Points of a line or a plane on the floor z = 0, scaled so that the points fill the unit disc."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    floor = np.zeros((*xy.shape[:-1], 3))
    floor[..., : xy.shape[-1]] = (xy - centre) / (np.linalg.norm(points - centre, axis=1).max() or 1.0)
    return floor


def seen_from(points: Floats, turn: float, tilt: float) -> Floats:
    """Right, up, and towards the viewer. The angles are in degrees."""
    cos_turn, cos_tilt = np.cos(np.radians([turn, tilt]))
    sin_turn, sin_tilt = np.sin(np.radians([turn, tilt]))
    right = np.array([cos_turn, sin_turn, 0])
    away = np.array([-sin_turn, cos_turn, 0])
    up = np.array([0, 0, 1])
    return np.asarray(points @ np.array([right, cos_tilt * up + sin_tilt * away, sin_tilt * up - cos_tilt * away]).T)


def height_needed(points: Floats, tilt: float) -> float:
    """How far up or down they can appear at that tilt, however they are turned."""
    cosine = abs(np.cos(np.radians(tilt)))
    sine = abs(np.sin(np.radians(tilt)))
    return max(float((np.abs(points[:, 2]) * cosine + np.hypot(points[:, 0], points[:, 1]) * sine).max()), 0.1)


def _on_mesh(function: Function, mesh: Floats, kernel: Kernel) -> Floats:
    if not kernel.is_continuous:
        return along_lines(function, mesh)
    values = function(mesh.reshape(-1, mesh.shape[2]))
    return values.reshape(*mesh.shape[:2], *values.shape[1:])


def _mesh(x: Floats) -> Floats:
    """Lines over the points' extent, as (lines, vertices, d), for one or two features."""
    room = 0.08 * np.ptp(x, axis=0)
    fine, coarse = (
        np.linspace(x.min(axis=0) - room, x.max(axis=0) + room, count) for count in (3 * MESH_LINES, MESH_LINES)
    )
    if x.shape[1] == 1:
        return fine[None]
    along_x = grid_points(fine[:, 0], coarse[:, 1]).reshape(len(coarse), len(fine), 2)
    return np.concatenate([along_x, grid_points(fine[:, 1], coarse[:, 0]).reshape(along_x.shape)[..., ::-1]])
