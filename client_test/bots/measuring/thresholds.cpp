#include "bots/measuring/thresholds.h"

namespace lair::bots {

std::vector<Miss> find_misses(const Report& report, const Thresholds& thresholds) {
    const Figures& figures = report.figures;
    std::vector<Miss> misses;
    if (const auto& least = thresholds.min_snapshot_rate;
        least && figures.snapshots_per_client_per_s < *least) {
        misses.push_back({Miss::Of::kSnapshotRate,
                          "missed --min-snapshot-rate " + plain_number(*least) + ": the mean for a bot was " +
                              with_decimals(figures.snapshots_per_client_per_s, 2) + " snapshots a second"});
    }
    // With nothing timed the p99 reads 0, which must not pass.
    if (const auto& most = thresholds.max_p99_ms;
        most && (figures.inputs_timed == 0 || figures.latency_p99_ms > *most)) {
        const std::string found =
            figures.inputs_timed == 0
                ? "no input was timed"
                : "the p99 of input latency was " + with_decimals(figures.latency_p99_ms, 1) + " ms";
        misses.push_back({Miss::Of::kLatency, "missed --max-p99-ms " + plain_number(*most) + ": " + found});
    }
    return misses;
}

std::string describe_misses(const std::vector<Miss>& misses) {
    std::string line;
    for (const Miss& miss : misses) line.append(line.empty() ? "" : "; ").append(miss.sentence);
    return line;
}

}  // namespace lair::bots
