#include "tools/scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "content/parsing/files.h"
#include "content/parsing/report.h"
#include "core/limits.h"

namespace lair::tools {
namespace {

constexpr std::string_view kFieldSeparators = " \t";
constexpr size_t kRowFields = 9;

class ScenarioLine {
public:
    ScenarioLine(std::string_view text, content::Position start) : text_(text), start_(std::move(start)) {
        for (size_t at = text.find_first_not_of(kFieldSeparators); at != std::string_view::npos;) {
            const size_t end = text.find_first_of(kFieldSeparators, at);
            fields_.push_back(text.substr(at, end - at));
            at = text.find_first_not_of(kFieldSeparators, end);
        }
    }

    bool blank() const { return fields_.empty(); }

    void expect_version() const {
        if (fields_.size() != 2 || fields_[0] != "version") {
            fail(fields_[0], "a scenario starts with the line \"version 1\"");
        }
        if (real(fields_[1], "the version") != 1) fail(fields_[1], "only version 1 is known");
    }

    ScenarioRow row(const map::Grid& grid) const {
        if (fields_.size() < kRowFields) {
            fail(fields_.back().substr(fields_.back().size()),
                 fmt::format("a row has {} fields, not {}: bucket, map, width, height, start x, start y, "
                             "goal x, goal y, length",
                             kRowFields, fields_.size()));
        }
        // Counted from the end, because the map's name may hold spaces.
        const auto last = fields_.end();
        real(fields_[0], "the bucket");
        real(last[-7], "the width");
        real(last[-6], "the height");
        return {
            {coordinate(last[-5], "start x", grid.width()), coordinate(last[-4], "start y", grid.height())},
            {coordinate(last[-3], "goal x", grid.width()), coordinate(last[-2], "goal y", grid.height())},
            real(last[-1], "the length")};
    }

private:
    [[noreturn]] void fail(std::string_view field, const std::string& cause) const {
        const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
        const int64_t column = 1 + std::count_if(text_.data(), field.data(), starts_character);
        throw content::Error(start_.at(start_.line, column), cause);
    }

    double real(std::string_view field, std::string_view name) const {
        double value = 0;
        const char* const end = field.data() + field.size();
        const auto [stop, error] = std::from_chars(field.data(), end, value);
        if (error != std::errc{} || stop != end || !std::isfinite(value)) {
            fail(field, fmt::format("{} must be a number", name));
        }
        return value;
    }

    int32_t coordinate(std::string_view field, std::string_view name, int32_t size) const {
        const double value = real(field, name);
        if (value != std::floor(value)) fail(field, fmt::format("{} must be a whole number", name));
        if (value < 0 || value >= size) {
            fail(field, fmt::format("{} is {}, but the map goes from 0 to {}", name, value, size - 1));
        }
        return static_cast<int32_t>(value);
    }

    std::string_view text_;
    content::Position start_;
    std::vector<std::string_view> fields_;
};

}  // namespace

std::vector<ScenarioRow> load_scenario(const std::filesystem::path& path, const map::Grid& grid) {
    const auto file = content::Position::of_file(path.string());
    const std::string whole = content::read_file(path, limits::kMapBytes);
    std::string_view text = whole;
    std::vector<ScenarioRow> rows;
    bool has_version = false;
    for (int64_t number = 1; !text.empty(); ++number) {
        const ScenarioLine line(content::take_line(text), file.at(number, 1));
        if (line.blank()) continue;
        if (has_version) {
            rows.push_back(line.row(grid));
        } else {
            line.expect_version();
            has_version = true;
        }
    }
    if (!has_version) throw content::Error(file.at(1, 1), "the scenario is empty");
    return rows;
}

}  // namespace lair::tools
