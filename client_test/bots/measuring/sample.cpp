#include "bots/measuring/sample.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace lair::bots {
namespace {

constexpr size_t kTimedBots = 50;
constexpr size_t kLeastTimedOfProfile = kGroups;

struct Place {
    uint32_t index = 0;
    uint32_t room = 0;
    uint32_t group = 0;
};

}  // namespace

// The first bots open a room each, and the others are dealt out to them. A mix repeats too, so there
// each round starts one room further on, lest a room get only one profile.
uint32_t room_of(uint32_t index, const Options& options) {
    if (options.rooms == 0) return 0;
    return (index + (options.mix.size() > 1 ? index / options.rooms : 0)) % options.rooms;
}

std::vector<bool> pick_sample(uint32_t bots, const Options& options) {
    std::vector<std::vector<Place>> of_share(options.mix.size());
    Dealer dealer(options.mix);
    for (uint32_t index = 0; index < bots; ++index) {
        const Assignment assignment = dealer.next();
        of_share[assignment.share].push_back({index, room_of(index, options), group_of(assignment)});
    }
    std::vector<bool> sample(bots);
    // Steady profiles count together, as they do in the totals.
    std::vector<uint32_t> steady_in_room(std::max(options.rooms, 1U));
    std::vector<uint32_t> others_in_room(steady_in_room.size());
    for (size_t share = 0; share < of_share.size(); ++share) {
        const std::span<const Place> places = of_share[share];
        std::vector<uint32_t>& in_room = options.mix[share].steady ? steady_in_room : others_in_room;
        std::array<uint32_t, kGroups> in_group{};
        const auto crowding = [&](const Place& place) {
            return std::pair(in_room[place.room], in_group[place.group]);
        };
        const size_t count =
            std::min(places.size(), std::max(kLeastTimedOfProfile, kTimedBots * places.size() / bots));
        // One from each stretch of the run.
        for (size_t part = 0; part < count; ++part) {
            const size_t from = places.size() * part / count;
            const size_t to = places.size() * (part + 1) / count;
            const Place place = std::ranges::min(places.subspan(from, to - from), {}, crowding);
            sample[place.index] = true;
            ++in_room[place.room];
            ++in_group[place.group];
        }
    }
    // A room may stall alone, so each needs a timed bot that counts in the totals.
    for (size_t share = 0; share < of_share.size(); ++share) {
        if (!options.mix[share].steady) continue;
        for (const Place& place : of_share[share]) {
            if (steady_in_room[place.room] > 0) continue;
            sample[place.index] = true;
            ++steady_in_room[place.room];
        }
    }
    return sample;
}

}  // namespace lair::bots
