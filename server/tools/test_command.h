// `lair test`.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

namespace lair::tools {

struct TestOptions {
    std::string world;
    std::filesystem::path library;  // the folder of the shipped worlds
    std::string only;               // a part of the names of the tests to play
    bool trace = false;
};

// Plays the tests in the world's tests/ folder, and gives the exit status. Throws content::Error.
int run_tests(const TestOptions& options, std::ostream& out);

}  // namespace lair::tools
