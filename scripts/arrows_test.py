import unittest

import arrows
from test_trees import make_tree

HEADERS = [
    *(f"server/{module}/a.h" for module in arrows.ARROWS),
    "server/map/test_grids.h",
    "server/tools/test_command.h",
    "server/tools/test_command.cpp",
    "proto/wire/a.h",
    "client_test/client/a.h",
]


class ArrowsTest(unittest.TestCase):
    def faults(self, name, text):
        root = make_tree(self, {**dict.fromkeys(HEADERS, ""), name: text})
        return arrows.check(root, [root / name])

    def test_a_fault_names_its_file_line_and_cause(self):
        self.assertEqual(
            self.faults("server/map/b.cpp", '#include "core/a.h"\n#include "sim/a.h"\n'),
            ["server/map/b.cpp:2: error: server/map may not include server/sim"],
        )

    def test_includes_along_the_arrows_pass(self):
        for name, header in [
            ("server/game/b.cpp", '"core/a.h"'),
            ("server/core/b.cpp", "<map>"),
            ("server/app/b.cpp", '"net/a.h"'),
            ("server/app/b.cpp", '"tools/test_command.h"'),
            ("server/net/b.cpp", "<boost/asio.hpp>"),
            ("server/replication/b.cpp", '"lair/v1/protocol.pb.h"'),
            ("server/ai/b_test.cpp", '"content/a.h"'),
            ("server/bench/b.cpp", '"client/a.h"'),
            ("client_test/bots/b.cpp", '"client/a.h"'),
            ("client_test/bots/b.cpp", '"wire/a.h"'),
            ("client_test/e2e/b.h", '"room/a.h"'),
        ]:
            with self.subTest(name=name, header=header):
                self.assertEqual(self.faults(name, f"#include {header}\n"), [])

    def test_other_includes_fail(self):
        for name, header in [
            ("server/nav/b.cpp", '"sim/a.h"'),
            ("server/core/b.h", '"../map/a.h"'),
            ("server/core/b.h", "<map/a.h>"),
            ("server/net/b.cpp", '"game/a.h"'),
            ("server/room/b.cpp", '"net/a.h"'),
            ("server/app/b.cpp", '"client/a.h"'),
            ("server/nav/b.cpp", '"map/test_grids.h"'),
            ("server/unlisted/b.cpp", "<vector>"),
            ("proto/wire/b.cpp", '"core/a.h"'),
            ("client_test/bots/b.cpp", '"core/a.h"'),
            ("server/sim/b.cpp", '"lair/v1/protocol.pb.h"'),
            ("server/sim/b.cpp", "<boost/asio/io_context.hpp>"),
            ("server/game/b.cpp", "<spdlog/spdlog.h>"),
            ("server/game/b.cpp", "<chrono>"),
            ("server/ai/b.cpp", "<fstream>"),
            ("server/ai/b.cpp", "<thread>"),
        ]:
            with self.subTest(name=name, header=header):
                self.assertEqual(len(self.faults(name, f"#include {header}\n")), 1)

    def test_the_simulation_has_no_floats(self):
        for code in ["double a;", "auto a = 0.5;", "auto a = 1e-3;", "int a = 1'000 * .5F;"]:
            with self.subTest(code=code):
                self.assertEqual(len(self.faults("server/sim/b.cpp", code)), 1)
                self.assertEqual(self.faults("server/content/b.cpp", code), [])

    def test_words_and_integers_are_not_floats(self):
        code = "// a float\nauto doubled = f(\"1.5\", '\"', 0x1E'00, v1.e, R\"(\"2.5)\"); /* 0.5\n */"
        self.assertEqual(self.faults("server/sim/b.cpp", code), [])


if __name__ == "__main__":
    unittest.main()
