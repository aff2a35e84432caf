// A folder of one test's own, for the commands that read and write worlds.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace lair::tools {

class InFolder : public testing::Test {
protected:
    ~InFolder() override { std::filesystem::remove_all(folder); }

    void write(const std::string& name, const std::string& text) const {
        create_directories((folder / name).parent_path());
        std::ofstream(folder / name) << text;
    }

    const std::filesystem::path library = "server/worlds";
    const std::filesystem::path folder = testing::TempDir() + "lair-world-" + std::to_string(getpid());
};

}  // namespace lair::tools
