#include "bots/mix.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "bots/profiles/profile.h"

namespace lair::bots {
namespace {

Share parse_share(std::string_view text) {
    constexpr uint32_t kMaxWeight = 1'000'000;
    const size_t equals = text.find('=');
    Share share{.profile = std::string(text.substr(0, equals))};
    share.steady = make_profile(share.profile, 0)->is_steady();
    if (equals == std::string_view::npos) return share;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + equals + 1, last, share.weight);
    if (error != std::errc() || end != last || share.weight == 0 || share.weight > kMaxWeight) {
        throw std::invalid_argument("the weight of the profile " + share.profile +
                                    " must be a whole number from 1 to " + std::to_string(kMaxWeight));
    }
    return share;
}

}  // namespace

Mix parse_mix(std::string_view text) {
    Mix mix;
    for (size_t start = 0; start <= text.size();) {
        const size_t comma = std::min(text.find(',', start), text.size());
        Share share = parse_share(text.substr(start, comma - start));
        for (const Share& earlier : mix) {
            if (earlier.profile == share.profile)
                throw std::invalid_argument("the profile " + share.profile + " is named twice");
        }
        mix.push_back(std::move(share));
        start = comma + 1;
    }
    return mix;
}

}  // namespace lair::bots
