#include "game/pickups.h"

#include <algorithm>
#include <tuple>

#include "game/spawning.h"
#include "map/sight.h"
#include "sim/combat.h"

namespace lair::game {
namespace {

constexpr uint32_t kLootStream = (1U << 31) + 16;

// One that only heals is left for somebody who needs it.
bool is_of_use(const sim::World& world, const sim::Gift& gift, Slot player) {
    const bool only_heals = gift.health > 0 && gift.stats.empty() && gift.weapons == sim::kUnarmed;
    return !only_heals || world.bodies[player].health < world.kind_of(player).max_health;
}

void find_claims(Game& game) {
    const sim::World& world = game.world;
    for (const Slot player : world.players) {
        const sim::Body& body = world.bodies[player];
        if (!body.is_living()) continue;
        const Fixed radius = world.kind_of(player).radius;
        world.for_each_within(body.position, radius + world.widest, [&](Slot slot) {
            const Vec2 at = world.bodies[slot].position;
            const sim::Kind& kind = world.kind_of(slot);
            if (kind.role == sim::Role::kPickup && within(body.position, at, radius + kind.radius) &&
                is_of_use(world, kind.gift, player) && map::line_is_clear(*world.grid, body.position, at)) {
                game.claims.push_back({distance_squared(body.position, at), world.id_of(slot), player});
            }
        });
    }
}

}  // namespace

void take_pickups(Game& game) {
    sim::World& world = game.world;
    const std::vector<sim::Kind>& kinds = world.rules->kinds;
    if (std::none_of(kinds.begin(), kinds.end(),
                     [](const sim::Kind& kind) { return kind.role == sim::Role::kPickup; }))
        return;
    find_claims(game);
    // Of several players who touch one pickup, the nearest gets it.
    std::sort(game.claims.begin(), game.claims.end(), [](const Claim& a, const Claim& b) {
        return std::tie(a.distance, a.pickup.slot, a.player) < std::tie(b.distance, b.pickup.slot, b.player);
    });
    for (const Claim& claim : game.claims) {
        if (!world.exists(claim.pickup)) continue;
        const sim::Gift& gift = world.kind_of(claim.pickup.slot).gift;
        if (!is_of_use(world, gift, claim.player)) continue;
        sim::raise(world, sim::kPickup, claim.pickup, world.id_of(claim.player), claim.pickup);
        sim::give(world, claim.pickup, claim.player, gift);
        destroy(game, claim.pickup.slot);
    }
    game.claims.clear();
    std::erase_if(game.perishables, [&](const Perishable& thing) {
        if (world.exists(thing.id) && world.tick >= thing.until) destroy(game, thing.id.slot);
        return !world.exists(thing.id);
    });
}

void drop_loot(Game& game) {
    sim::World& world = game.world;
    // By index, as what is dropped may raise events.
    for (size_t index = 0, count = world.events.size(); index < count; ++index) {
        const EntityId id = world.events[index].target;
        if (world.events[index].type != sim::kDeath || !world.exists(id)) continue;
        const std::vector<sim::Drop>& drops = world.kind_of(id.slot).drops;
        if (drops.empty()) continue;
        Random random = world.random(id.serial, kLootStream);
        const sim::Drop& drop = random.by_weight(drops);
        if (drop.weight == 0) continue;
        const Place place{.point = world.bodies[id.slot].position,
                          .spread = drop.count > 1 ? Fixed::of(1) : Fixed{}};
        for (int32_t i = 0; i < drop.count; ++i) create(game, drop.kind, pick_point(world, place, random));
    }
}

}  // namespace lair::game
