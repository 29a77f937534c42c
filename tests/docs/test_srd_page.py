import runpy

from tests.manual import ROOT


def test_the_page_on_the_srd_is_up_to_date():
    script = runpy.run_path(ROOT / "schemas/srd_page.py")
    is_current = script["PAGE"].read_text("utf-8") == script["page"]()
    assert is_current, "Run: uv run python schemas/srd_page.py"
