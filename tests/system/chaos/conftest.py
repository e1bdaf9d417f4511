import pytest

pytest.register_assert_rewrite("tests.system.chaos.checks", "tests.system.chaos.users")

from tests.system.chaos.cluster import Cluster  # noqa: E402


@pytest.fixture(params=["sqlite", "redis"])
def kind(request):
    return request.param


@pytest.fixture
def cluster(tmp_path):
    """Not yet started. Each process leaves its log in ``tmp_path``."""
    with Cluster(tmp_path) as cluster:
        yield cluster
