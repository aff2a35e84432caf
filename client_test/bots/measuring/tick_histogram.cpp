#include "bots/measuring/tick_histogram.h"

#include <cmath>
#include <cstdlib>
#include <string>

namespace lair::bots {
namespace {

double leading_number(std::string_view text) { return std::strtod(std::string(text).c_str(), nullptr); }

}  // namespace

std::optional<TickHistogram> parse_tick_histogram(std::string_view metrics) {
    constexpr std::string_view kBucket = "lair_tick_seconds_bucket{le=\"";
    constexpr std::string_view kSum = "lair_tick_seconds_sum ";
    TickHistogram histogram;
    bool has_sum = false;
    // A last line with no end may have lost digits.
    for (size_t end = 0; (end = metrics.find('\n')) != std::string_view::npos;
         metrics.remove_prefix(end + 1)) {
        const std::string_view line = metrics.substr(0, end);
        if (!line.starts_with(kBucket) && !line.starts_with(kSum)) continue;
        const double value = leading_number(line.substr(line.find(' ') + 1));
        if (!std::isfinite(value)) return std::nullopt;
        if (line.starts_with(kSum)) {
            histogram.seconds = value;
            has_sum = true;
        } else {
            histogram.buckets.push_back({leading_number(line.substr(kBucket.size())), value});
        }
    }
    if (!has_sum || histogram.buckets.empty() || !std::isinf(histogram.buckets.back().up_to_seconds))
        return std::nullopt;
    return histogram;
}

std::optional<TickTimes> ticks_between(const TickHistogram& before, const TickHistogram& after) {
    if (before.buckets.size() != after.buckets.size() || after.seconds < before.seconds) return std::nullopt;
    const double ticks = after.buckets.back().ticks - before.buckets.back().ticks;
    if (ticks < 1) return std::nullopt;
    const double rank = 0.99 * ticks;
    TickHistogram::Bucket below;
    double p99_seconds = 0;
    for (size_t index = 0; index + 1 < after.buckets.size(); ++index) {
        const TickHistogram::Bucket bucket{after.buckets[index].up_to_seconds,
                                           after.buckets[index].ticks - before.buckets[index].ticks};
        p99_seconds = bucket.up_to_seconds;
        if (bucket.ticks >= rank) {
            p99_seconds -= (bucket.up_to_seconds - below.up_to_seconds) * (bucket.ticks - rank) /
                           (bucket.ticks - below.ticks);
            break;
        }
        below = bucket;
    }
    return TickTimes{.mean_ms = 1000 * (after.seconds - before.seconds) / ticks,
                     .p99_ms = 1000 * p99_seconds};
}

}  // namespace lair::bots
