"""A fit gives back the threads that it took away."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import ThreadpoolController

from lrcore.maths import optimum
from lrcore.threads import one_thread

pools = ThreadpoolController().select(user_api="blas")


def counts():
    return {pool.num_threads for pool in pools.lib_controllers}


def test_uses_that_overlap_leave_the_count_as_it_was():
    with pools.limit(limits=2):
        first, second = one_thread(pools), one_thread(pools)
        first.__enter__()
        second.__enter__()
        assert counts() == {1}
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert counts() == {2}


def test_fits_side_by_side_agree_and_leave_the_count_as_it_was():
    rng = np.random.default_rng(0)
    features, y = rng.normal(size=(2000, 10)), rng.integers(0, 2, 2000)
    with pools.limit(limits=2), ThreadPoolExecutor(4) as workers:
        thetas = list(workers.map(lambda _: optimum(features, y, 0.01).theta, range(16)))
        assert counts() == {2}
    np.testing.assert_allclose(thetas, [thetas[0]] * 16, atol=1e-12)
