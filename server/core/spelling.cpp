#include "core/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace lair {
namespace {

constexpr size_t kLongestCompared = 64;
constexpr size_t kLongestList = 12;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Insertions, deletions, changes, and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> before(b.size() + 1);
    std::vector<size_t> last(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), size_t{0});
    for (size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min(
                {last[j] + 1, row[j - 1] + 1, last[j - 1] + (lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
        std::swap(before, last);
        std::swap(last, row);
    }
    return last.back();
}

}  // namespace

std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string_view> known) {
    std::string message = "unknown " + std::string(what) + " '" + std::string(name) + "'";
    const std::string_view* best = nullptr;
    size_t least = std::min(name.size(), kLongestCompared) / 3 + 2;
    for (const std::string_view& candidate : known) {
        const size_t distance =
            edit_distance(name.substr(0, kLongestCompared), candidate.substr(0, kLongestCompared));
        if (distance >= least) continue;
        least = distance;
        best = &candidate;
    }
    if (best != nullptr) return message + "; did you mean '" + std::string(*best) + "'?";
    if (known.size() > kLongestList) return message;
    for (const std::string_view& candidate : known) {
        message += &candidate == known.data() ? "; known are: " : ", ";
        message += candidate;
    }
    return message;
}

}  // namespace lair
