"""What holds for each ruleset that we ship."""

import ast
import re
from pathlib import Path

import pytest

from fightlog.files.rulesets import installed

ROOT = Path(__file__).resolve().parents[2]
OURS = sorted(path.parent.name for path in ROOT.glob("server/fightlog/rulesets/*/__init__.py"))
RULE_ID = r"\b[A-Z][A-Z\d]+-\d+\b"

each_ruleset = pytest.mark.parametrize("name", OURS)


def nodes(folder, pattern):
    for path in (ROOT / folder).rglob(pattern):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def rules_tested_in(folder):
    """The ids that tests name in their docstrings."""
    tests = (
        node
        for node in nodes(folder, "test_*.py")
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name.startswith("test")
    )
    return {rule for test in tests for rule in re.findall(RULE_ID, ast.get_docstring(test) or "")}


@each_ruleset
def test_its_rules_are_numbered_with_no_gap(name):
    numbers = [int(rule.split("-")[1]) for rule in installed()[name].rules]
    assert numbers
    assert numbers == list(range(1, len(numbers) + 1))


@each_ruleset
def test_every_rule_has_a_test(name):
    assert set(installed()[name].rules) - rules_tested_in(f"tests/rulesets/{name}") == set()


def test_every_common_rule_has_a_test():
    assert {f"ALL-{number}" for number in range(1, 11)} - rules_tested_in("tests") == set()


@each_ruleset
def test_its_page_gives_every_rule_and_option(name):
    page = (ROOT / f"docs/play/games/{name}.md").read_text(encoding="utf-8")
    ruleset = installed()[name]
    assert set(ruleset.rules) - set(re.findall(RULE_ID, page)) == set()
    assert [key for key in ruleset.options.__struct_fields__ if key not in page] == []


@each_ruleset
def test_nothing_names_it_but_its_own_package(name):
    own = ROOT / "server/fightlog/rulesets" / name
    sources = [
        path
        for folder in ("server", "clients", "schemas/fightlog_schemas")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js", ".html", ".css") and own not in path.parents
    ]
    assert len(sources) > 50
    assert [path for path in sources if name in path.read_text(encoding="utf-8").lower()] == []


@pytest.mark.parametrize(
    ("folder", "pattern"), [("server/fightlog/rulesets", "*.py"), ("tests", "toy.py")]
)
def test_rulesets_use_only_the_public_imports(folder, pattern):
    imported = {node.module for node in nodes(folder, pattern) if isinstance(node, ast.ImportFrom)}
    ours = {module for module in imported if re.match(r"fightlog\.(?!rulesets)", module or "")}
    assert "fightlog.scene" in ours
    assert ours <= {"fightlog.scene", "fightlog.scene.board"}
