"""Small projects on disk, for the tests of the lint scripts."""

import tempfile
from pathlib import Path


def make_tree(test, files):
    """Writes the files into a folder that lasts as long as the test, and returns it."""
    root = Path(test.enterContext(tempfile.TemporaryDirectory())).resolve()
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root
