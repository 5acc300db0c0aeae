import pytest

from lrcore import figures


@pytest.fixture
def opened():
    """`figures.playground`, with whatever it opens closed afterwards."""
    boards = []

    def open_playground(*arguments, **keywords):
        boards.append(figures.playground(*arguments, **keywords))
        return boards[-1]

    yield open_playground
    for board in boards:
        board.close()


@pytest.fixture
def board(opened):
    return opened()
