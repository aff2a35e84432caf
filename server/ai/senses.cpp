#include "ai/senses.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "ai/monster.h"
#include "map/sight.h"

namespace lair::ai {
namespace {

bool perceives(const Monster& monster, Slot player, Squared distance) {
    const Senses& senses = monster.program.senses;
    const sim::World& world = monster.world;
    const Vec2 eye = monster.body.position;
    const Vec2 at = world.bodies[player].position;
    if (world.bodies[player].in_duel || (senses.own_zone && !monster.in_own_zone(at))) return false;
    if (senses.half_cone < Angle::kHalf && distance > squared(senses.all_round) &&
        std::abs(angle_of(at - eye) - monster.body.facing) > senses.half_cone) {
        return false;
    }
    return !monster.shuns(world.id_of(player)) &&
           (!senses.needs_sight || map::line_is_clear(*world.grid, eye, at));
}

}  // namespace

[[gnu::noinline]] void notice_players(Monster monster) {
    const Senses& senses = monster.program.senses;
    const sim::World& world = monster.world;
    const sim::Body* target = monster.target();
    if (target != nullptr && (!senses.always_nearest || senses.uses_threat || monster.body.in_duel)) return;
    // By serial, so that the looks of many monsters are spread over the interval.
    if (senses.interval > 1 && (world.tick.count + monster.body.serial) % senses.interval != 0) return;
    const Vec2 eye = monster.body.position;
    Squared nearest = squared(senses.range) + 1;
    if (target != nullptr) nearest = std::min(nearest, distance_squared(eye, target->position));
    monster.minds.nearby.for_each(eye, [&](const Nearby::Find& find) {
        const Squared distance = distance_squared(eye, find.position);
        if (distance < nearest && perceives(monster, find.player, distance)) {
            nearest = distance;
            monster.brain.target = world.id_of(find.player);
        }
    });
}

[[gnu::noinline]] void follow_threat(Monster monster) {
    ThreatTable& table = monster.minds.threats[monster.slot];
    for (ThreatTable::Entry& entry : table.entries) {
        if (entry.player && (!monster.can_target(entry.player) || monster.shuns(entry.player))) entry = {};
    }
    const ThreatTable::Entry& top = table.top();
    const int64_t held = monster.brain.target ? table.of(monster.brain.target) : 0;
    if (top.threat <= held + held * monster.program.senses.threat_margin / 1000 || monster.body.in_duel)
        return;
    monster.brain.target = top.player;
    // It knows where the blow came from.
    monster.memory().note_target_at(monster.target()->position, monster.world.tick);
}

void Nearby::rebuild(const sim::World& world, Fixed range) {
    // A player then marks at most 5 x 5 patches, and the largest map has a million.
    constexpr Fixed kLeastPatch = Fixed::of(4);
    constexpr size_t kMostPatchesEach = 25;
    for (const uint32_t patch : std::span(patches_).first(marked_)) first_[patch] = 0;
    patch_bits_ =
        static_cast<int>(std::bit_width(static_cast<uint32_t>(std::max(range, kLeastPatch).raw))) - 1;
    const Vec2 corner{Fixed::of(world.grid->width()), Fixed::of(world.grid->height())};
    columns_ = line_of(corner.x) + 1;
    first_.resize(size_t{columns_} * (line_of(corner.y) + 1));

    // This order decides between players who are equally near, so it is part of the rules.
    order_.clear();
    for (const Slot player : world.players) {
        const sim::Body& body = world.bodies[player];
        if (body.is_living())
            order_.push_back(static_cast<uint64_t>(world.index.bucket_of(body.position)) << 32 | player);
    }
    std::sort(order_.begin(), order_.end());

    finds_.resize(1 + order_.size() * kMostPatchesEach);
    patches_.resize(finds_.size());
    finds_[0].position = {Fixed::of(-(1 << 14)), Fixed::of(-(1 << 14))};
    uint32_t count = 1;
    for (const uint64_t key : order_) {
        const auto player = static_cast<Slot>(key);
        const Vec2 at = world.bodies[player].position;
        const size_t left = line_of(std::max(Fixed{}, at.x - range));
        const size_t right = line_of(std::min(corner.x, at.x + range));
        const size_t bottom = line_of(std::min(corner.y, at.y + range));
        for (size_t y = line_of(std::max(Fixed{}, at.y - range)); y <= bottom; ++y) {
            const size_t row = y * columns_;
            for (size_t patch = row + left; patch <= row + right; ++patch, ++count) {
                finds_[count] = {at, player, std::exchange(first_[patch], count)};
                patches_[count] = static_cast<uint32_t>(patch);
            }
        }
    }
    marked_ = count;
}

}  // namespace lair::ai
