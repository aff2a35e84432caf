// A line chart over time, as HTML with inline SVG. The page's style sheet gives its colours.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bots/measuring/timeline.h"

namespace lair::bots {

struct Line {
    struct Point {
        double at = 0;
        double value = 0;  // not finite for a gap
    };
    std::string name;
    std::vector<Point> points;
};

struct Plot {
    std::string title;
    std::string unit;
    std::vector<Line> lines;      // at most three
    std::optional<double> bound;  // a threshold, drawn if it is near the lines
    std::string note;
};

// The time axis runs to `seconds`, and is shaded where the run measured. With no point, there is only
// the title and the note.
std::string draw(const Plot& plot, double seconds, const std::vector<Span>& measured);

// Safe between tags and in a quoted attribute.
std::string escape_html(std::string_view text);

// 1, 2 or 5 times a power of ten, of which at most `marks` reach `most`.
double axis_step(double most, int marks);

}  // namespace lair::bots
