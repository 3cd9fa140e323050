import gc
import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from catlib import data
from catlib.data import raw

settings.register_profile("book", derandomize=True, database=None, deadline=None, max_examples=15)
settings.load_profile("book")

read_once = cache(raw.read)  # the largest file takes ten seconds to parse


def pytest_collection_finish():
    gc.freeze()  # or every full collection of garbage searches all that has been imported


@pytest.fixture(scope="session")
def people():
    return data.nosofsky1994()


@pytest.fixture
def outside_data(monkeypatch):
    """The folder of other people's files, which the project may read but does not hold."""
    if not os.environ.get("CATLIB_TEST_DATA"):
        pytest.skip("needs outside data: set CATLIB_TEST_DATA (see docs/testing.md)")
    monkeypatch.setattr(raw, "read", lambda file, folder: read_once(file, Path(folder)).copy())
    return Path(os.environ["CATLIB_TEST_DATA"])


@pytest.fixture(params=[1, 2, 3])
def seed(request):
    """Seeds that the book does not use, for claims that must not hang on one."""
    return request.param
