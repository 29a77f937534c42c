import sys

import pytest

from fightlog_clients import channel
from tests.faults.deployment import Deployment
from tests.forking import warm_starts
from tests.needs import skip_without

__all__ = ["warm_starts"]


def pytest_addoption(parser):
    about = "the fault tests in full: 100 kills, 10,000 bad frames, ten minutes a parser"
    parser.addoption("--long", action="store_true", help=about)


@pytest.fixture
def is_long(request):
    return request.config.getoption("--long", default=False)


@pytest.fixture
def linux():
    skip_without(sys.platform == "linux", "Linux")


@pytest.fixture
async def deployment(tmp_path, monkeypatch):
    """Clients come back sooner than they would for people, so that no test stands idle."""
    monkeypatch.setattr(channel, "LONGEST_WAIT_S", 0.2)
    async with Deployment(tmp_path) as opened:
        yield opened
    for node in opened.nodes:
        assert "Traceback" not in node.log.read_text()
