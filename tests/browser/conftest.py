import os

import pytest

from tests.browser import harness


@pytest.fixture(scope="module")
def browser():
    if not harness.CHROMIUM:
        stop = pytest.fail if os.environ.get("LRCORE_REQUIRE_ALL") else pytest.skip
        stop("Chromium is not on PATH, so the browser tests cannot run.")
    with harness.chromium() as launched:
        yield launched
