"""Keep numerical libraries to one thread where the matrices are too small to share out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController


@contextmanager
def one_thread(pools: ThreadpoolController) -> Iterator[None]:
    """A pool that is already at one is left alone, so uses that overlap cannot leave it there."""
    lowered = [(pool, count) for pool in pools.lib_controllers if (count := pool.num_threads) != 1]
    try:
        for pool, _ in lowered:
            pool.set_num_threads(1)
        yield
    finally:
        for pool, count in lowered:
            pool.set_num_threads(count)
