"""Every link between the project's pages, and every page that its code names, leads somewhere."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BUILT = {"node_modules", "__pycache__", "dist", "generated"}


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def leads_somewhere(base, link):
    path, _, anchor = link.partition("#")
    target = base.parent / path if path else base
    if not target.exists() or not anchor:
        return target.exists()
    headings = re.findall(r"^#+ (.+)$", prose(target), re.M)
    return anchor in {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Docs(unittest.TestCase):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        broken = [f"{page.relative_to(ROOT)}: {link}" for page in PAGES
                  for link in re.findall(r"\]\(([^)\s]+)\)", prose(page))
                  if "://" not in link and not leads_somewhere(page, link)]
        self.assertEqual([], broken)

    def test_every_page_that_the_code_names_exists(self):
        files = [path for folder in ("server", "proto", "docker", "scripts", "cmake", "client_test")
                 for path in (ROOT / folder).rglob("*")
                 if path.is_file() and BUILT.isdisjoint(path.parts[len(ROOT.parts):])]
        broken = [f"{path.relative_to(ROOT)}: {link}" for path in files
                  for link in re.findall(r"\bdocs/[a-z/-]+\.md(?:#[a-z-]+)?", path.read_text("latin-1"))
                  if not leads_somewhere(ROOT / "README.md", link)]
        self.assertEqual([], broken)

    def test_the_index_lists_every_page(self):
        index = ROOT / "docs/README.md"
        listed = {index.parent / link for link in re.findall(r"\]\(([a-z/-]+\.md)\)", prose(index))}
        self.assertEqual(set(PAGES[2:]) - {index}, listed)
