#include "bots/measuring/capacity.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "bots/measuring/thresholds.h"

namespace lair::bots {
namespace {

struct Stop {
    Limit limit = Limit::kMaxBots;
    std::string reason;
};

Thresholds with_defaults(const Options& options, uint32_t tick_rate) {
    Thresholds thresholds = options.thresholds;
    if (tick_rate == 0) return thresholds;
    // At a low tick rate an input waits long on an idle server too.
    const uint32_t usual_ms = std::max(250U, 5 * 1000 / tick_rate);
    if (!thresholds.max_p99_ms) thresholds.max_p99_ms = usual_ms + options.latency_ms + options.jitter_ms;
    if (!thresholds.min_snapshot_rate) thresholds.min_snapshot_rate = tick_rate * 95 / 100.0;
    return thresholds;
}

Stop out_of_time(const Options& options) {
    return {Limit::kMaxSeconds,
            "--max-seconds " + plain_number(options.max_seconds) + " left no time for the next level"};
}

Stop stopped_by_signal() { return {Limit::kSignal, "stopped by a signal"}; }

// For a failure that bots which fall behind can cause themselves.
Stop blame(Limit limit, const Report& report, const std::string& level, const std::string& failure) {
    if (!report.strain.is_bottleneck()) return {limit, level + failure};
    return {Limit::kLoadTester, level + "lair-bots itself was the bottleneck (" +
                                    describe_strain(report.strain) + ") and " + failure};
}

Stop failed_joins(const Report& report) {
    const std::string joined =
        std::to_string(report.joined) + " of " + std::to_string(report.bots) + " bots joined";
    const std::string problems = describe_problems(report);
    if (report.out_of_sockets)
        return {Limit::kLoadTester, joined + ", and lair-bots could open no more sockets: " + problems};
    if (report.refused > 0) return {Limit::kJoins, joined + ": " + problems};
    return blame(Limit::kJoins, report, joined + ": ", problems);
}

// Of the bots that did join.
std::optional<Stop> find_failure(const Report& report, const Thresholds& thresholds) {
    const std::string level = "at " + std::to_string(report.joined) + " bots, ";
    if (report.broken > 0) return Stop{Limit::kErrors, level + describe_problems(report)};
    if (report.disconnects > 0) return blame(Limit::kDisconnects, report, level, describe_problems(report));
    if (report.starved > 0) return blame(Limit::kSnapshotRate, report, level, describe_problems(report));
    const std::vector<Miss> misses = find_misses(report, thresholds);
    if (misses.empty()) return std::nullopt;
    return blame(misses.front().of == Miss::Of::kLatency ? Limit::kLatency : Limit::kSnapshotRate, report,
                 level, describe_misses(misses));
}

// Of the newest level. One whose joins were refused part of the way still holds for those that got in.
std::optional<Stop> judge_level(const Options& options, Capacity& capacity) {
    Level& level = capacity.levels.back();
    const Report& report = level.report;
    if (report.broken > 0) return find_failure(report, capacity.thresholds);
    if (report.cut == Report::Cut::kBySignal) return stopped_by_signal();
    if (report.cut == Report::Cut::kByDeadline) return out_of_time(options);
    if (report.joined == capacity.bots && report.disconnects + report.starved == 0)
        return failed_joins(report);
    if (std::optional<Stop> failure = find_failure(report, capacity.thresholds)) return failure;
    level.held = true;
    capacity.bots = report.joined;
    if (report.joined < report.bots) return failed_joins(report);
    if (report.bots < options.bots) return std::nullopt;
    return Stop{Limit::kMaxBots, "every level held, up to --bots " + std::to_string(options.bots)};
}

}  // namespace

std::string_view name_of(Limit limit) {
    constexpr std::array<std::string_view, 9> kNames{"snapshot_rate", "latency",     "joins",
                                                     "disconnects",   "errors",      "load_tester",
                                                     "max_bots",      "max_seconds", "signal"};
    return kNames.at(static_cast<size_t>(limit));
}

const Report& Capacity::best() const {
    const auto last =
        std::find_if(levels.rbegin(), levels.rend(), [](const Level& level) { return level.held; });
    return last == levels.rend() ? levels.front().report : last->report;
}

std::string describe_capacity(const Capacity& capacity) {
    if (capacity.bots == 0) return "no level held";
    const std::string bots = std::to_string(capacity.bots) + (capacity.bots == 1 ? " bot" : " bots");
    return capacity.is_servers_limit() ? bots : "at least " + bots + "; the server's limit was not found";
}

Capacity find_capacity(const Options& options, const HoldLevel& hold, const std::function<Time()>& now) {
    const Time deadline = now() + from_seconds(options.max_seconds);
    Capacity capacity;
    std::optional<Stop> stop;
    while (!stop) {
        capacity.levels.push_back({hold(std::min(capacity.bots + options.step, options.bots), deadline)});
        capacity.thresholds = with_defaults(options, capacity.levels.back().report.tick_rate);
        stop = judge_level(options, capacity);
        if (!stop && now() + from_seconds(options.level_seconds()) > deadline) stop = out_of_time(options);
    }
    capacity.limit = stop->limit;
    capacity.reason = std::move(stop->reason);
    return capacity;
}

void judge_leaving(const Report& left, Capacity& capacity) {
    Level& last = capacity.levels.back();
    std::optional<Stop> stop;
    if (left.broken > 0 || (last.held && left.disconnects > 0)) {
        last = {left};
        capacity.bots = capacity.levels.size() > 1 ? capacity.best().joined : 0;
        stop = find_failure(left, capacity.thresholds);
    }
    if (left.broken == 0 && left.cut == Report::Cut::kBySignal) stop = stopped_by_signal();
    if (!stop) return;
    capacity.limit = stop->limit;
    capacity.reason = std::move(stop->reason);
}

}  // namespace lair::bots
