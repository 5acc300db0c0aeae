"""Refuse impossible settings and data, in words that say what to do."""

import math


def check_penalty(alpha: float, penalty: str) -> None:
    if penalty not in ("l1", "l2"):
        raise ValueError(f'penalty must be "l1" or "l2", not {penalty!r}. For none, use alpha=0.')
    if not 0 <= alpha < math.inf:
        raise ValueError(f"alpha must be 0 (no penalty) or a positive number, not {alpha!r}.")
