"""Divide an idea that is too long for one slide."""

from collections.abc import Sequence
from functools import cache

from lrcore.course.lecture.blocks import HEIGHT, Block, Kind, height_of

_SQUEEZE = 1.12  # slightly smaller type can be better than an idea cut in two


def fits(blocks: Sequence[Block]) -> bool:
    return height_of(blocks) <= HEIGHT * _SQUEEZE


def pages(blocks: Sequence[Block]) -> list[list[Block]]:
    """The division with few pages, evenly filled, that cuts where it hurts least."""

    @cache
    def best_from(start: int) -> tuple[float, list[list[Block]]]:
        if start == len(blocks):
            return 0, []
        options = []
        for end in range(start + 1, len(blocks) + 1):
            page = list(blocks[start:end])
            if len(page) > 1 and not fits(page):
                break
            cost, rest = best_from(end)
            spare = 1 - height_of(page) / HEIGHT
            cost += 2 + (spare**2 if spare > 0 else -50 * spare)
            cost += _harm_of_cut(page[-1], blocks[end]) if rest else 0
            options.append((cost, [page, *rest]))
        return min(options, key=lambda option: option[0])

    return best_from(0)[1]


def _harm_of_cut(before: Block, after: Block) -> float:
    """In units where one more page costs 2."""
    if after.kind is Kind.OUTPUT:
        return 4
    if before.kind is Kind.PARAGRAPH and after.kind is not Kind.PARAGRAPH:
        return 3 if before.text.endswith(":") else 1
    return 0
