#include "bots/output/page.h"

#include <algorithm>
#include <limits>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "bots/output/plot.h"
#include "bots/output/tables.h"

namespace lair::bots {
namespace {

constexpr std::string_view kPageHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --dim: #596376; --rule: #dde1e8;
  --shade: #2563c912; --c0: #2563c9; --c1: #c96a00; --c2: #9a86b8; --good: #1a7f45; --bad: #c62f3b; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1b2029; --ink: #e6e9ef; --dim: #9aa4b5; --rule: #303846;
    --shade: #6ea8ff14; --c0: #6ea8ff; --c1: #f5a742; --c2: #8d7bb0; --good: #52c785; --bad: #ff7580; } }
body { max-width: 1120px; margin: 0 auto; padding: 24px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 24px; } h2 { margin: 24px 0 4px; font-size: 17px; }
p { margin: 4px 0 0; color: var(--dim); }
.verdict, .tiles div, figure, .table { margin: 0; padding: 12px 16px; background: var(--card);
  border: 1px solid var(--rule); border-radius: 8px; }
.verdict { margin-top: 12px; border-left: 5px solid; } .verdict b { font-size: 19px; }
.verdict p { color: var(--ink); }
.good { color: var(--good); } .bad, .limit { color: var(--bad); }
.c0 { color: var(--c0); } .c1, .doubt { color: var(--c1); } .c2 { color: var(--c2); }
.tiles, .plots { display: grid; gap: 12px; margin-top: 12px; }
.tiles { grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); } .tiles b { font-size: 22px; }
.plots { grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); }
figcaption { display: flex; flex-wrap: wrap; gap: 0 8px; align-items: baseline; margin-bottom: 4px; }
figcaption > span, figure p, .tiles p { color: var(--dim); font-size: 13px; }
.keys { margin-left: auto; } .key { margin-left: 12px; }
.key::before { content: ""; display: inline-block; width: 14px; margin: 0 4px 3px 0; border-top: 3px solid; }
.key.limit::before { border-top-style: dotted; } .empty { padding: 64px 0; text-align: center; }
svg { display: block; width: 100%; } text { fill: var(--dim); font-size: 11px; }
.grid { stroke: var(--rule); } .measured { fill: var(--shade); }
.line { fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round; stroke-linecap: round; }
.line.limit { stroke-width: 1.2; stroke-dasharray: 4 5; }
.table { margin-top: 12px; overflow-x: auto; } table { width: 100%; border-collapse: collapse; white-space: nowrap; }
th, td { padding: 4px 10px; text-align: right; font-variant-numeric: tabular-nums; }
th { color: var(--dim); font-weight: 500; } td { border-top: 1px solid var(--rule); }
tr > :first-child, tr > :last-child { text-align: left; }
</style>
)";

std::string describe_run(const Options& options, const Report& report) {
    std::string text = options.address + " · ";
    if (report.tick_rate > 0) text += std::to_string(report.tick_rate) + " ticks a second · ";
    for (const Share& share : options.mix) {
        text += (&share == &options.mix.front() ? "" : ", ") + share.profile;
        if (options.mix.size() > 1) text.append("=").append(std::to_string(share.weight));
    }
    if (options.rooms > 0) text += " · " + std::to_string(options.rooms) + " rooms";
    if (options.latency_ms + options.jitter_ms > 0) {
        text += " · " + std::to_string(options.latency_ms) + " ms of latency and " +
                std::to_string(options.jitter_ms) + " ms of jitter added";
    }
    return text + " · measured for " + with_decimals(report.seconds, 1) +
           (options.find_capacity ? " s a level" : " s");
}

void write_box(std::ostream& out, std::string_view style, std::string_view title, std::string_view text) {
    out << "<div class='verdict " << style << "'><b>" << escape_html(title) << "</b><p>" << escape_html(text)
        << "</p></div>\n";
}

void write_verdict(std::ostream& out, const Outcome& outcome, const Thresholds& thresholds) {
    const std::string failure = describe_failure(outcome);
    if (const auto& capacity = outcome.capacity) {
        const char* const style = capacity->is_servers_limit() ? "good" : "doubt";
        write_box(out, failure.empty() ? style : "bad", "Capacity: " + describe_capacity(*capacity),
                  "Why the search ended: " + capacity->reason + ".");
    } else if (failure.empty()) {
        const bool judged = thresholds.max_p99_ms || thresholds.min_snapshot_rate;
        write_box(out, "good", "Passed",
                  std::string("Every bot joined, stayed and found no error. ") +
                      (judged ? "The thresholds were met." : "No threshold was set."));
    } else {
        write_box(out, "bad", "Failed", failure);
    }
    if (outcome.report.strain.is_bottleneck()) {
        write_box(out, "doubt", "lair-bots itself was the bottleneck",
                  "It was " + describe_strain(outcome.report.strain) +
                      ", so the server may be better than these figures. Give it a core of its own, or "
                      "share the bots among several processes.");
    }
}

void write_tiles(std::ostream& out, const Report& report) {
    const auto tile = [&](const std::string& value, std::string_view label) {
        out << "<div><b>" << value << "</b><p>" << label << "</p></div>";
    };
    out << "<div class='tiles'>";
    tile(std::to_string(report.joined), "bots joined");
    tile(with_decimals(report.figures.snapshots_per_client_per_s, 1), "snapshots/s a bot");
    tile(describe_latency(report.figures, &Figures::latency_p50_ms, 0, " ms"), "input latency, p50");
    tile(describe_latency(report.figures, &Figures::latency_p99_ms, 0, " ms"), "input latency, p99");
    tile(with_decimals(report.figures.down_bytes_per_client_per_s, 0) + " B/s", "down to each bot");
    tile(std::to_string(report.disconnects) + " / " + std::to_string(report.errors), "disconnects / errors");
    out << "</div>\n";
}

void write_table(std::ostream& out, std::string_view title, const Table& table) {
    out << "<h2>" << title << "</h2><div class='table'><table>";
    for (const auto& row : table) {
        const std::string_view tag = &row == &table.front() ? "th" : "td";
        out << "<tr>";
        for (const std::string& cell : row)
            out << '<' << tag << '>' << escape_html(cell) << "</" << tag << '>';
        out << "</tr>\n";
    }
    out << "</table></div>\n";
}

Plot tick_plot(const Timeline& timeline, const Options& options) {
    Plot plot{.title = "Server's tick time", .unit = "ms, of one room", .lines = {{"mean"}, {"p99"}}};
    for (const TickTimes& times : timeline.ticks) {
        plot.lines[0].points.push_back({times.at, times.mean_ms});
        plot.lines[1].points.push_back({times.at, times.p99_ms});
    }
    if (options.metrics_address.empty()) {
        plot.note = "For this plot, add --metrics HOST:7781, the address of the server's admin port.";
    } else if (!timeline.metrics_failure.empty()) {
        plot.note = (timeline.ticks.empty() ? "Could not read " : "Could not always read ") +
                    options.metrics_address + ": " + timeline.metrics_failure;
    } else if (timeline.ticks.empty()) {
        plot.note = options.metrics_address + " did not give two readings with a tick between them.";
    } else {
        plot.note = "The p99 is estimated from the buckets of lair_tick_seconds.";
    }
    return plot;
}

std::vector<Plot> plots_of(const Timeline& timeline, const Options& options, const Thresholds& thresholds) {
    const auto line = [&](std::string name, double (*value)(const Moment&)) {
        Line drawn{std::move(name)};
        for (const Moment& moment : timeline.moments) drawn.points.push_back({moment.at, value(moment)});
        return drawn;
    };
    const auto latency = [&](std::string name, double Figures::* figure) {
        constexpr double kGap = std::numeric_limits<double>::quiet_NaN();
        Line drawn{std::move(name)};
        for (const Moment& moment : timeline.moments)
            drawn.points.push_back(
                {moment.at, moment.figures.inputs_timed > 0 ? moment.figures.*figure : kGap});
        return drawn;
    };
    std::vector<Plot> plots;
    plots.push_back({"Bots", "joined", {line("bots", [](const Moment& m) -> double { return m.bots; })}});
    plots.push_back({"Input latency",
                     "ms",
                     {latency("p50", &Figures::latency_p50_ms), latency("p99", &Figures::latency_p99_ms),
                      latency("max", &Figures::latency_max_ms)},
                     thresholds.max_p99_ms});
    plots.push_back({"Snapshots",
                     "a second, for each bot",
                     {line("rate", [](const Moment& m) { return m.figures.snapshots_per_client_per_s; })},
                     thresholds.min_snapshot_rate});
    plots.push_back({"Bandwidth",
                     "kB/s, of all bots",
                     {line("down", [](const Moment& m) { return m.down_bytes_per_s / 1000; }),
                      line("up", [](const Moment& m) { return m.up_bytes_per_s / 1000; })}});
    plots.push_back(tick_plot(timeline, options));
    plots.push_back({"Load on lair-bots",
                     "% of its thread",
                     {line("busy", [](const Moment& m) { return 100 * m.busy; })},
                     100 * Strain::kMostBusy,
                     "Near 100%, the figures measure the load tester and not the server."});
    return plots;
}

double last_second(const Timeline& timeline) {
    return std::max({timeline.moments.empty() ? 0 : timeline.moments.back().at,
                     timeline.ticks.empty() ? 0 : timeline.ticks.back().at,
                     timeline.measured.empty() ? 0 : timeline.measured.back().to});
}

}  // namespace

std::string to_page(const Outcome& outcome, const Options& options) {
    const Report& report = outcome.report;
    const Thresholds& thresholds = outcome.capacity ? outcome.capacity->thresholds : options.thresholds;
    const std::string& world = report.world.empty() ? options.world : report.world;
    const std::string title = escape_html(world.empty() ? "Lair load test" : "Lair load test: " + world);
    std::ostringstream out;
    out << kPageHead << "<title>" << title << "</title>\n<h1>" << title << "</h1><p>"
        << escape_html(describe_run(options, report)) << "</p>\n";
    write_verdict(out, outcome, thresholds);
    if (outcome.capacity) {
        out << (outcome.capacity->bots > 0 ? "<h2>At the last level that held</h2>"
                                           : "<h2>At the first level</h2>");
    }
    write_tiles(out, report);
    out << "<h2>Over time</h2><p>The measured time is shaded.</p><div class='plots'>\n";
    for (const Plot& plot : plots_of(outcome.timeline, options, thresholds))
        out << draw(plot, last_second(outcome.timeline), outcome.timeline.measured);
    out << "</div>\n";
    if (outcome.capacity) write_table(out, "Levels", level_table(*outcome.capacity));
    write_table(out,
                outcome.capacity ? "Profiles, at " + std::to_string(report.joined) + " bots" : "Profiles",
                profile_table(report));
    out << "</html>\n";
    return out.str();
}

}  // namespace lair::bots
