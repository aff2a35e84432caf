#include "bots/measuring/report.h"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

namespace lair::bots {

std::string describe_problems(const Report& report) {
    constexpr size_t kMaxListed = 3;
    std::vector<std::pair<std::string, uint32_t>> problems(report.problems.begin(), report.problems.end());
    std::stable_sort(problems.begin(), problems.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::ostringstream out;
    for (size_t index = 0; index < std::min(problems.size(), kMaxListed); ++index) {
        const auto& [sentence, bots] = problems[index];
        out << (index == 0 ? "" : "; ") << sentence << " (" << bots << (bots == 1 ? " bot)" : " bots)");
    }
    if (problems.size() > kMaxListed) out << "; and " << problems.size() - kMaxListed << " more";
    return out.str();
}

std::string describe_strain(const Strain& strain) {
    const std::string busy = "busy " + with_decimals(100 * strain.busy, 0) + "% of the time";
    return strain.late_p99_ms
               ? busy + ", with inputs sent " + with_decimals(*strain.late_p99_ms, 1) + " ms late at p99"
               : busy;
}

std::string with_decimals(double value, int decimals) {
    std::ostringstream out;
    out << std::fixed << std::setprecision(decimals) << value;
    return out.str();
}

std::string describe_latency(const Figures& figures, double Figures::* latency, int decimals,
                             std::string_view unit) {
    if (figures.inputs_timed == 0) return "none timed";
    return with_decimals(figures.*latency, decimals).append(unit);
}

std::string plain_number(double value) {
    std::ostringstream out;
    out << std::setprecision(9) << value;
    return out.str();
}

}  // namespace lair::bots
