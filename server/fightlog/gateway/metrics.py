"""What `/metrics` counts. No label holds anything that a user chose."""

import hmac
import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_REGISTRY = CollectorRegistry()
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


def _gauge(name: str, about: str, *labels: str) -> Gauge:
    return Gauge(name, about, labels, "fightlog", registry=_REGISTRY, multiprocess_mode="livesum")


def _counter(name: str, about: str, *labels: str) -> Counter:
    return Counter(name, about, labels, "fightlog", registry=_REGISTRY)


SOCKETS = _gauge("sockets", "Open connections.")
MEMBERS = _gauge("guests", "Sockets that have a seat.", "role")
TABLES = _gauge("tables", "Tables in memory.")
REFUSALS = _counter("refusals", "Requests and sockets that were refused.", "reason")
STALLS = _counter("stalls", "Clients dropped for not reading.")
LOSSES = _counter("losses", "Times that the store was found to have lost commits.")
COMMANDS = Histogram(
    "fightlog_command_seconds",
    "From reading a command to answering it.",
    buckets=_SECONDS,
    registry=_REGISTRY,
)


def scraping_token(host_key: str) -> str:
    """The same on every node, and of no use for anything else."""
    return hmac.digest(host_key.encode(), b"metrics", "sha256").hex()


def report() -> bytes:
    """Workers share one port, so whichever is asked answers for them all."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    return generate_latest(MultiProcessCollector(None))  # type: ignore[no-untyped-call]
