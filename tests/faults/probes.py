"""What can be learnt about a server from outside it."""

import asyncio
import re
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from prometheus_client.parser import text_string_to_metric_families

from fightlog.gateway.metrics import scraping_token
from tests.servers import HOST_KEY


def _get(url, headers=()):
    request = Request(url, headers=dict(headers))
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        with error:
            return error.status, ""


async def status_of(node, path):
    status, _ = await asyncio.to_thread(_get, node.address + path)
    return status


async def metric(node, name):
    """Its sum over all labels."""
    bearer = {"Authorization": f"Bearer {scraping_token(HOST_KEY)}"}
    status, text = await asyncio.to_thread(_get, f"{node.address}/metrics", bearer)
    assert status == 200
    families = text_string_to_metric_families(text)
    return sum(one.value for family in families for one in family.samples if one.name == name)


def peak_memory_mib(node):
    status = Path(f"/proc/{node.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) / 1024
