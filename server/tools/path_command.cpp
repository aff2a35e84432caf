#include "tools/path_command.h"

#include <fmt/core.h>

#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>
#include <numbers>
#include <optional>
#include <vector>

#include "content/parsing/report.h"
#include "nav/search.h"
#include "tools/scenario.h"

namespace lair::tools {
namespace {

// Scenarios round their lengths to two decimals or six digits.
constexpr double kStatedLengthTolerance = 0.006;

struct PathReport {
    std::vector<std::optional<double>> lengths;
    double prepare_ms = 0;
    double mean_us = 0;
};

// CPU time, so that other work on the machine does not count.
double cpu_microseconds() { return 1e6 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

PathReport search_rows(const map::Grid& grid, const std::vector<ScenarioRow>& rows) {
    PathReport report;
    report.lengths.reserve(rows.size());
    const double began = cpu_microseconds();
    const nav::Terrain terrain(grid);
    const double prepared = cpu_microseconds();
    nav::Search search;
    std::vector<map::Cell> path;
    for (const ScenarioRow& row : rows) {
        std::optional<double>& length = report.lengths.emplace_back();
        if (search.find(terrain, row.start, row.goal, nav::kNoWorkCap, path).outcome ==
            nav::Outcome::kFound) {
            const nav::StepCounts steps = nav::count_steps(path);
            length = steps.straight + steps.diagonal * std::numbers::sqrt2;
        }
    }
    if (!rows.empty()) report.mean_us = (cpu_microseconds() - prepared) / static_cast<double>(rows.size());
    report.prepare_ms = (prepared - began) / 1000;
    return report;
}

void print_path_json(const PathReport& report, std::ostream& out) {
    nlohmann::json lengths = nlohmann::json::array();
    for (const std::optional<double>& length : report.lengths) {
        lengths.push_back(length ? nlohmann::json(*length) : nlohmann::json(nullptr));
    }
    out << nlohmann::json{{"lengths", lengths},
                          {"mean_us", report.mean_us},
                          {"prepare_ms", report.prepare_ms}}
        << '\n';
}

void print_path_summary(const PathReport& report, const std::vector<ScenarioRow>& rows, std::ostream& out) {
    size_t found = 0;
    size_t as_stated = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
        if (!report.lengths[i]) continue;
        ++found;
        if (std::abs(*report.lengths[i] - rows[i].stated_length) <= kStatedLengthTolerance) ++as_stated;
    }
    out << fmt::format("{} rows: {} of the stated length, {} of another, {} with no path\n", rows.size(),
                       as_stated, found - as_stated, rows.size() - found)
        << fmt::format("{:.1f} us a search, after {:.1f} ms to prepare the map\n", report.mean_us,
                       report.prepare_ms);
}

}  // namespace

int run_path(const map::Grid& grid, const std::filesystem::path& scenario, bool json, std::ostream& out,
             std::ostream& err) {
    std::vector<ScenarioRow> rows;
    try {
        rows = load_scenario(scenario, grid);
    } catch (const content::Error& error) {
        err << error.what() << '\n';
        return 1;
    }
    const PathReport report = search_rows(grid, rows);
    if (json) {
        print_path_json(report, out);
    } else {
        print_path_summary(report, rows, out);
    }
    return 0;
}

}  // namespace lair::tools
