import pytest
from hypothesis import settings

from support import SHARED
from support.server import Server

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout, which is not part of the project."""
    if not (SHARED / "data").is_dir():
        pytest.skip("../shared/data is absent")
    return SHARED


@pytest.fixture
def server():
    with Server() as running:
        yield running
