"""The textbook cost with each usual guard against log 0, for exercises to know as mistakes."""

from functools import partial

import numpy as np

from lrcore.maths.types import Vector


def _nudged(p: Vector, y: Vector, tiny: float) -> Vector:
    return -y * np.log(p + tiny) - (1 - y) * np.log(1 - p + tiny)


def _clipped(p: Vector, y: Vector, tiny: float) -> Vector:
    return _nudged(np.clip(p, tiny, 1 - tiny), y, 0)


_TINY = [2.0**-52, *(10.0**-power for power in range(5, 17))]
GUARDED_COSTS = [partial(guard, tiny=tiny) for guard in (_clipped, _nudged) for tiny in _TINY]
