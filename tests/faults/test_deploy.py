"""No container or service is started here, so the files are held to what they rely on."""

import json
import re
import tomllib

import typer

from fightlog.cli import build_app
from tests.redis_server import DEPLOY


def one(pattern, name):
    [found] = re.findall(f"(?m){pattern}", (DEPLOY / name).read_text())
    return found


def options_of(arguments):
    """As the real command reads them, without running it."""
    name, *rest = arguments
    return typer.main.get_command(build_app()).commands[name].make_context(name, rest).params


def test_the_image_has_what_the_wheel_needs_and_serves_without_root():
    project = tomllib.loads((DEPLOY.parent / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    for path in ("pyproject.toml", project["project"]["readme"], *packages):
        top = re.escape(path.partition("/")[0])
        assert one(rf"^COPY .*\b{top} ", "Dockerfile")
        assert one(f"^!{top}$", "Dockerfile.dockerignore")
    assert one(r"^USER (\d+):", "Dockerfile") == one(r"useradd --uid (\d+)", "Dockerfile") != "0"
    served = options_of(json.loads(one("^CMD (.*)", "Dockerfile")))
    assert (served["host"], served["port"]) == ("0.0.0.0", int(one("^EXPOSE (.*)", "Dockerfile")))


def test_the_proxy_names_each_node_and_a_node_is_given_time_to_drain():
    name = "compose.nodes.yaml"
    served = options_of(re.findall(r'[^\s",]+', one(r"^  command: \[(.*)]", name)))
    nodes = re.findall(r"(\w+): \*node", (DEPLOY / name).read_text())
    proxied = re.findall(r"server (\w+):(\d+)", (DEPLOY / "nginx.conf").read_text())
    assert proxied == [(node, str(served["port"])) for node in nodes] != []
    assert 0 < served["drain"] < int(one(r"stop_grace_period: (\d+)s", name))


def test_the_service_listens_on_loopback_and_keeps_its_data_where_it_may_write():
    name = "fightlog.service"
    assert options_of(one(r"^ExecStart=\S+ (.*) \$", name).split())["host"] is None
    assert one("FIGHTLOG_HOME=/var/lib/(.*)", name) == one("^StateDirectory=(.*)", name)
