// For tests: a folder to write small Tiled files in.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

#include "content/maps/map_file.h"

namespace lair::content::tiled {

class TiledFolder : public testing::Test {
protected:
    ~TiledFolder() override { remove_all(folder); }

    // Both make a map of 3 x 2 cells of 16 x 8 pixels. The body starts on line 2.
    static std::string tmx(const std::string& body, const std::string& more = "") {
        return R"(<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="8" )" + more +
               ">\n" + body + "</map>";
    }
    static std::string tmj(const std::string& body) {
        return std::string(
                   R"({"orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":8,)") +
               "\n" + body + "}";
    }
    static std::string csv_layer(const std::string& name, const std::string& cells) {
        return R"(<layer name=")" + name + R"("><data encoding="csv">)" + cells + "</data></layer>";
    }

    std::filesystem::path write(const std::string& name, const std::string& text) const {
        create_directories((folder / name).parent_path());
        std::ofstream(folder / name, std::ios::binary) << text;
        return folder / name;
    }

    MapFile load(const std::string& text, const std::vector<std::string>& rules = {}) {
        const std::filesystem::path path = write(text.starts_with('{') ? "a.tmj" : "a.tmx", text);
        report = {};
        return load_map(path, rules_from_flags(rules, path), report);
    }

    // The rows, with a space between them.
    std::string walls(const std::string& text, const std::vector<std::string>& rules = {}) {
        const map::Grid grid = load(text, rules).grid;
        std::string rows;
        for (int32_t y = 0; y < grid.height(); ++y) {
            if (y > 0) rows += ' ';
            for (int32_t x = 0; x < grid.width(); ++x) rows += grid.blocked({x, y}) ? '#' : '.';
        }
        return rows;
    }

    std::string refusal(const std::string& text, const std::vector<std::string>& rules = {}) {
        try {
            load(text, rules);
        } catch (const Error& fault) {
            return fault.what();
        }
        return "it loaded";
    }

    std::filesystem::path folder = testing::TempDir() + "lair-tiled-" + std::to_string(getpid());
    Report report;
};

}  // namespace lair::content::tiled
