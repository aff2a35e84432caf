#include "bots/output/plot.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace lair::bots {
namespace {

// In the units of the SVG.
constexpr double kPlotWidth = 520;
constexpr double kPlotHeight = 200;
constexpr double kPlotLeft = 46;
constexpr double kPlotRight = 504;
constexpr double kPlotTop = 10;
constexpr double kPlotBottom = 176;

struct Axes {
    double seconds = 1;
    double step = 1;
    int marks = 1;

    double x(double at) const { return kPlotLeft + (kPlotRight - kPlotLeft) * at / seconds; }
    double y(double value) const { return kPlotBottom - (kPlotBottom - kPlotTop) * value / (step * marks); }
};

std::optional<double> highest_value(const Plot& plot) {
    std::optional<double> highest;
    for (const Line& line : plot.lines) {
        for (const Line::Point& point : line.points) {
            if (std::isfinite(point.value)) highest = std::max(highest.value_or(0), point.value);
        }
    }
    return highest;
}

void draw_level(std::ostream& out, std::string_view style, double y) {
    out << "<path class='" << style << "' d='M" << kPlotLeft << ' ' << y << 'H' << kPlotRight << "'/>";
}

void draw_axes(std::ostream& out, const Axes& axes) {
    for (int mark = 0; mark <= axes.marks; ++mark) {
        const double value = mark * axes.step;
        draw_level(out, "grid", axes.y(value));
        out << "<text text-anchor='end' x='" << kPlotLeft - 6 << "' y='" << axes.y(value) + 4 << "'>"
            << plain_number(value) << "</text>";
    }
    const double step = axis_step(axes.seconds, 8);
    for (int mark = 0; mark * step <= axes.seconds; ++mark) {
        out << "<text text-anchor='middle' x='" << axes.x(mark * step) << "' y='" << kPlotBottom + 17 << "'>"
            << plain_number(mark * step) << " s</text>";
    }
}

void draw_line(std::ostream& out, const Line& line, size_t colour, const Axes& axes) {
    out << "<path class='line c" << colour << "' d='";
    bool joined = false;
    for (const Line::Point& point : line.points) {
        const bool known = std::isfinite(point.value);
        // The stroke of no length makes a lone point a dot.
        if (known)
            out << (joined ? 'L' : 'M') << axes.x(point.at) << ' ' << axes.y(point.value)
                << (joined ? "" : "h0");
        joined = known;
    }
    out << "'/>";
}

void draw_chart(std::ostream& out, const Plot& plot, double highest, double seconds,
                const std::vector<Span>& measured) {
    // A bound far above would flatten the lines.
    const bool shows_bound = plot.bound && *plot.bound <= 5 * highest;
    if (shows_bound) highest = std::max(highest, *plot.bound);
    Axes axes{.seconds = seconds > 0 ? seconds : 1, .step = axis_step(highest, 5)};
    axes.marks = std::max(1, static_cast<int>(std::ceil(highest / axes.step)));

    out << "<span class='keys'>";
    for (size_t index = 0; index < plot.lines.size() && plot.lines.size() > 1; ++index)
        out << "<span class='key c" << index << "'>" << escape_html(plot.lines[index].name) << "</span>";
    if (shows_bound) out << "<span class='key limit'>threshold</span>";
    out << "</span></figcaption><svg role='img' aria-label='" << escape_html(plot.title)
        << " over time' viewBox='0 0 " << kPlotWidth << ' ' << kPlotHeight << "'>";
    for (const Span& span : measured) {
        out << "<rect class='measured' x='" << axes.x(span.from) << "' y='" << kPlotTop << "' width='"
            << axes.x(span.to) - axes.x(span.from) << "' height='" << kPlotBottom - kPlotTop << "'/>";
    }
    draw_axes(out, axes);
    if (shows_bound) draw_level(out, "line limit", axes.y(*plot.bound));
    for (size_t index = plot.lines.size(); index-- > 0;) draw_line(out, plot.lines[index], index, axes);
    out << "</svg>";
}

}  // namespace

std::string draw(const Plot& plot, double seconds, const std::vector<Span>& measured) {
    std::ostringstream out;
    out << std::fixed << std::setprecision(1);
    out << "<figure><figcaption><b>" << escape_html(plot.title) << "</b><span>" << escape_html(plot.unit)
        << "</span>";
    if (const std::optional<double> highest = highest_value(plot)) {
        draw_chart(out, plot, *highest, seconds, measured);
    } else {
        out << "</figcaption><p class='empty'>No data</p>";
    }
    if (!plot.note.empty()) out << "<p>" << escape_html(plot.note) << "</p>";
    out << "</figure>\n";
    return out.str();
}

std::string escape_html(std::string_view text) {
    constexpr std::string_view kSpecial = "<>&\"'";
    std::string safe;
    for (const char byte : text) {
        if (kSpecial.find(byte) == std::string_view::npos) {
            safe += byte;
        } else {
            safe.append("&#").append(std::to_string(static_cast<int>(byte))).append(";");
        }
    }
    return safe;
}

double axis_step(double most, int marks) {
    constexpr double kLeast = 1e-6;
    if (most < kLeast) return 1;
    const double power = std::pow(10, std::floor(std::log10(most / marks)));
    for (const int factor : {1, 2, 5}) {
        if (factor * power * marks >= most) return factor * power;
    }
    return 10 * power;
}

}  // namespace lair::bots
