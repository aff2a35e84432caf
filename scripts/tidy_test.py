import json
import unittest
from unittest import mock

from sources import ROOT, files_under, is_cpp
from test_trees import make_tree
from tidy import Tidy

CLEAN = {
    "server/core/size.h": "#pragma once\ninline constexpr int kSize = 1;\n",
    "server/map/a.cpp": '#include "core/size.h"\nint share(int whole) { return whole / kSize; }\n',
    "server/map/b.cpp": "int one() { return 1; }\n",
}


class TidyTest(unittest.TestCase):
    def setUp(self):
        self.cache = make_tree(self, {})

    def findings(self, files):
        """Lints server/map in a new checkout."""
        root = make_tree(self, {".clang-tidy": (ROOT / ".clang-tidy").read_text(), **CLEAN, **files})
        cpp = [path for path in files_under([root / "server/map"]) if is_cpp(path)]
        command = f"c++ -I{root}/server -std=c++20 -o out"
        commands = [{"file": str(path), "command": command} for path in cpp if path.suffix == ".cpp"]
        (root / "build").mkdir()
        (root / "build/compile_commands.json").write_text(json.dumps(commands))
        return "\n".join(Tidy(root, root / "build", self.cache).check(cpp, jobs=1))

    def test_a_pass_is_remembered_in_another_checkout(self):
        self.assertEqual(self.findings({}), "")
        with mock.patch.object(Tidy, "run") as run:
            self.assertEqual(self.findings({}), "")
        run.assert_not_called()

    def test_a_change_to_another_modules_header_is_analyzed(self):
        self.assertEqual(self.findings({}), "")
        zero = {"server/core/size.h": "#pragma once\ninline constexpr int kSize = 0;\n"}
        self.assertIn("core.DivideZero", self.findings(zero))

    def test_a_failure_is_not_remembered(self):
        for _ in range(2):
            self.assertIn("'BadName'", self.findings({"server/map/unused.h": "void BadName();\n"}))

    def test_files_that_share_a_private_name_are_still_checked(self):
        private = "namespace { constexpr int kSame = 1; }\n"
        self.assertEqual(self.findings({"server/map/a.cpp": private, "server/map/b.cpp": private}), "")
        faulty = {"server/map/a.cpp": private, "server/map/b.cpp": private + "void BadName();\n"}
        self.assertIn("'BadName'", self.findings(faulty))


if __name__ == "__main__":
    unittest.main(buffer=True)
