import os
from pathlib import Path

import pytest
from hypothesis import settings

from catlib import data

settings.register_profile("book", derandomize=True, database=None, deadline=None, max_examples=15)
settings.load_profile("book")


@pytest.fixture(scope="session")
def people():
    return data.nosofsky1994()


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's files, which the project may read but does not hold."""
    if not os.environ.get("CATLIB_TEST_DATA"):
        pytest.skip("needs outside data: set CATLIB_TEST_DATA (see docs/testing.md)")
    return Path(os.environ["CATLIB_TEST_DATA"])


@pytest.fixture(params=[1, 2, 3])
def seed(request):
    """Seeds that the book does not use, for claims that must not hang on one."""
    return request.param
