#include "bots/output/outcome.h"

namespace lair::bots {

std::string describe_failure(const Outcome& outcome) {
    if (const auto& capacity = outcome.capacity) {
        if (capacity->limit == Limit::kSignal || capacity->limit == Limit::kErrors) return capacity->reason;
        return capacity->bots == 0 ? "no level held: " + capacity->reason : "";
    }
    const Report& report = outcome.report;
    if (report.cut == Report::Cut::kBySignal) return "stopped by a signal";
    std::string line = report.clean() ? "" : describe_problems(report);
    if (outcome.misses.empty()) return line;
    line.append(line.empty() ? "" : "; ").append(describe_misses(outcome.misses));
    if (report.strain.is_bottleneck()) line += "; lair-bots itself was the bottleneck";
    return line;
}

}  // namespace lair::bots
