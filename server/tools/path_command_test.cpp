#include "tools/path_command.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numbers>
#include <sstream>

#include "content/maps/map_file.h"
#include "map/test_grids.h"

namespace lair::tools {
namespace {

class PathCommand : public testing::Test {
protected:
    ~PathCommand() override { std::filesystem::remove(file); }

    int run(std::string_view scenario, bool json) {
        std::ofstream(file, std::ios::binary) << scenario;
        out.str("");
        err.str("");
        return run_path(grid, file, json, out, err);
    }

    map::Grid grid = map::draw_grid({"...#.",  //
                                     "...#."});
    std::string file = testing::TempDir() + "lair-" + std::to_string(getpid()) + ".scen";
    std::ostringstream out;
    std::ostringstream err;
};

TEST_F(PathCommand, JsonHasALengthOrNullForEachRow) {
    ASSERT_EQ(run("\xEF\xBB\xBFversion 1.0\r\n"
                  "0\tmy maps/a.map\t5\t2\t0\t0\t2\t1\t2.41\r\n"
                  "\r\n"
                  "0 a.map 5 2 0 0 4 0 0\r\n"
                  "0 a.map 5 2 3 0 3 0 0\r\n"
                  "0 a.map 5 2 1 1 1 1 0\r\n"
                  "\r\n",
                  true),
              0);
    const auto report = nlohmann::json::parse(out.str());
    EXPECT_EQ(report.at("lengths"), (nlohmann::json{1 + std::numbers::sqrt2, nullptr, nullptr, 0}));
    EXPECT_TRUE(report.at("mean_us").is_number());
    EXPECT_TRUE(report.at("prepare_ms").is_number());
    EXPECT_EQ(err.str(), "");
}

TEST_F(PathCommand, AScenarioMayHaveNoRows) {
    ASSERT_EQ(run("version 1", true), 0);
    const auto report = nlohmann::json::parse(out.str());
    EXPECT_EQ(report.at("lengths"), nlohmann::json::array());
    EXPECT_EQ(report.at("mean_us"), 0);
}

TEST_F(PathCommand, TheSummaryComparesLengthsWithThoseStated) {
    ASSERT_EQ(run("version 1\n0 a 5 2 0 0 2 1 2.41\n0 a 5 2 0 0 2 1 3\n0 a 5 2 0 0 4 0 4", false), 0);
    EXPECT_THAT(out.str(),
                testing::StartsWith("3 rows: 1 of the stated length, 1 of another, 1 with no path\n"));
}

TEST_F(PathCommand, ABadScenarioIsAnErrorAtItsPlace) {
    const std::pair<std::string_view, std::string> cases[] = {
        {"\n", ":1:1: error: the scenario is empty"},
        {"type octile\n", ":1:1: error: a scenario starts with"},
        {"version 2\n", ":1:9: error: only version 1"},
        {"version 1\n\n0 a 5 2 0 0\r\n", ":3:12: error: a row has 9 fields, not 6"},
        {"version 1\n0 карта 5 2 0 y 1 1 1\n", ":2:15: error: start y must be a number"},
        {"version 1\n0 a 5 2 0.5 0 1 1 1\n", ":2:9: error: start x must be a whole number"},
        {"version 1\n0 a 5 2 0 0 5 1 1\n", ":2:13: error: goal x is 5, but the map goes from 0 to 4"},
        {"version 1\n0 a 5 2 0 0 1 -1 1\n", ":2:15: error: goal y is -1"},
        {"version 1\n0 a 5 2 0 0 1 1 nan\n", ":2:17: error: the length must be a number"},
    };
    for (const auto& [scenario, message] : cases) {
        EXPECT_EQ(run(scenario, true), 1);
        EXPECT_THAT(err.str(), testing::StartsWith(file + message));
        EXPECT_EQ(out.str(), "");
    }
}

TEST_F(PathCommand, AMissingScenarioIsAnErrorThatNamesIt) {
    EXPECT_EQ(run_path(grid, file, true, out, err), 1);
    EXPECT_THAT(err.str(), testing::StartsWith(file));
}

// Returns the lines whose length is null, as "file:line".
std::vector<std::string> expect_stated_lengths(const std::filesystem::path& scenario,
                                               const nlohmann::json& lengths) {
    std::vector<std::string> without_path;
    std::ifstream text(scenario);
    size_t row = 0;
    std::string line;
    for (int number = 1; std::getline(text, line); ++number) {
        if (number == 1 || line.find_first_not_of(" \t\r") == std::string::npos) continue;
        const std::string place = scenario.filename().string() + ":" + std::to_string(number);
        const nlohmann::json& length = lengths.at(row++);
        if (length.is_null()) {
            without_path.push_back(place);
        } else {
            EXPECT_NEAR(length.get<double>(), std::stod(line.substr(line.find_last_of(" \t"))), 0.006)
                << place;
        }
    }
    EXPECT_EQ(row, lengths.size()) << scenario;
    return without_path;
}

TEST_F(PathCommand, EveryMovingAiRowHasItsStatedLength) {
    const char* const maps = std::getenv("LAIR_TEST_MAPS");
    const auto folder = std::filesystem::path(maps != nullptr ? maps : "") / "movingai";
    if (!std::filesystem::is_directory(folder)) GTEST_SKIP() << "LAIR_TEST_MAPS has no movingai folder";

    std::vector<std::string> without_path;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::filesystem::path& scenario = entry.path();
        if (scenario.extension() != ".scen") continue;
        out.str("");
        ASSERT_EQ(run_path(content::load_map(folder / scenario.stem()).grid, scenario, true, out, err), 0)
            << err.str();
        const auto lines = expect_stated_lengths(scenario, nlohmann::json::parse(out.str()).at("lengths"));
        without_path.insert(without_path.end(), lines.begin(), lines.end());
    }
    // These start and end on trees.
    EXPECT_THAT(without_path, testing::ElementsAre("gardenofwar.map.scen:115", "gardenofwar.map.scen:247",
                                                   "gardenofwar.map.scen:262", "gardenofwar.map.scen:447",
                                                   "gardenofwar.map.scen:633", "gardenofwar.map.scen:897"));
}

}  // namespace
}  // namespace lair::tools
