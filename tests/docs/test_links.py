"""Every relative link in the manual leads to a file, and to a heading if it names one."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

import pytest

from tests.manual import DOCS, ROOT

PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text("utf-8"))


def links(page):
    """Each relative link or image, as the file that it leads to and its anchor."""
    for target in re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`]*`", "", prose(page))):
        parts = urlsplit(target)
        if not parts.scheme:
            file = (page.parent / unquote(parts.path)).resolve() if parts.path else page
            yield file, parts.fragment


def anchors(page):
    """As GitHub makes them from headings, with a number after any repeat."""
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.+)$", prose(page)):
        words = re.sub(r"\]\([^)]*\)", "", heading).lower()
        anchor = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def broken_links(page):
    return [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# It's `here`\n[a](#its-here) [b](#gone) ![c](gone.png) `[d](code)`\n")
    assert broken_links(page) == [(page, "gone"), (tmp_path / "gone.png", "")]


def test_every_page_can_be_reached_from_the_readme():
    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        reached.add(page := waiting.pop())
        waiting += {file for file, _ in links(page) if file in PAGES} - reached
    assert set(DOCS.rglob("*.md")) - reached == set()


def test_the_pages_that_deployment_files_name_exist():
    named = {
        page
        for file in (ROOT / "deploy").glob("*.*")
        for page in re.findall(r"docs/\S+\.md", file.read_text("utf-8"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
