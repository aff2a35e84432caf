#include "bots/report.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>
#include <vector>

namespace lair::bots {

std::string to_json(const Report& report) {
    const auto rounded = [](double value) { return std::round(value * 100) / 100; };
    const nlohmann::ordered_json object{
        {"bots", report.bots},
        {"joined", report.joined},
        {"disconnects", report.disconnects},
        {"errors", report.errors},
        {"snapshots_per_client_per_s", rounded(report.snapshots_per_client_per_s)},
        {"down_bytes_per_client_per_s", rounded(report.down_bytes_per_client_per_s)},
        {"mean_in_view", rounded(report.mean_in_view)},
        {"input_latency_ms",
         {{"p50", report.latency_p50_ms}, {"p99", report.latency_p99_ms}, {"max", report.latency_max_ms}}},
        {"seconds", rounded(report.seconds)},
        {"checksums_verified", report.checksums},
        {"resumes", report.resumes},
        {"rejoins", report.rejoins},
    };
    return object.dump() + "\n";
}

std::string to_summary(const Report& report) {
    std::ostringstream out;
    out << std::fixed << std::setprecision(1);
    out << "joined         " << report.joined << " of " << report.bots << " bots\n";
    out << "disconnects    " << report.disconnects << "\n";
    if (report.resumes + report.rejoins > 0) {
        out << "came back      " << report.resumes << " times to the same seat, " << report.rejoins
            << " to a new one\n";
    }
    out << "errors         " << report.errors << ", with " << report.checksums << " checksums verified\n";
    out << "measured for   " << report.seconds << " s\n";
    out << "snapshots      " << report.snapshots_per_client_per_s << " a second for each bot\n";
    out << "download       " << std::llround(report.down_bytes_per_client_per_s)
        << " bytes a second for each bot\n";
    out << "in view        " << report.mean_in_view << " entities on average\n";
    out << "input latency  p50 " << report.latency_p50_ms << " ms, p99 " << report.latency_p99_ms
        << " ms, max " << report.latency_max_ms << " ms\n";
    return out.str();
}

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

}  // namespace lair::bots
