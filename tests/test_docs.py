import re
import subprocess
import sys
from pathlib import Path

import pytest

from llm_tools_battledrones.commands import main
from support.serving import plain_environment

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each([page for page in PAGES if blocks(page, "sh")])
def test_the_shell_blocks_of_a_page_run_in_an_empty_folder(page, tmp_path):
    script = "\n".join(["set -euo pipefail", *blocks(page, "sh")])
    # With no other plugin, since provider plugins take seconds to import.
    environment = plain_environment(
        LLM_USER_PATH=str(tmp_path / ".llm"), LLM_LOAD_PLUGINS="llm-tools-battledrones"
    )
    done = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()


@each(PAGES)
def test_commands_that_cannot_be_run_here_use_real_names_and_flags(page):
    shown = "".join(blocks(page, "console")).replace("\\\n", " ")
    for name, rest in re.findall(r"(?m)^\$ .*?(?:\barena|llm battledrones) ([a-z]+)([^#|&\n]*)", shown):
        command = main.get_command(main.context_class(main), name)
        flags = {flag for param in command.params for flag in [*param.opts, *param.secondary_opts]}
        assert set(re.findall(r" (--?[a-z][a-z-]*)", rest)) <= flags


@each(PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_the_generated_pages_are_current():
    pages = [page for page in PAGES if "[[[cog" in text_of(page)]
    cog = [sys.executable, "-m", "cogapp", "--check", "--diff", "-n", "utf-8", *pages]
    done = subprocess.run(cog, capture_output=True, encoding="utf-8", errors="replace")
    assert pages
    assert done.returncode == 0, f"Run `uv run cog -r` on these pages.\n{done.stdout}{done.stderr}"
