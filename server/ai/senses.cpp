#include "ai/senses.h"

#include <algorithm>
#include <cstdlib>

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

void notice_players(Monster& monster) {
    const Senses& senses = monster.program.senses;
    const sim::World& world = monster.world;
    const sim::Body* target = monster.target();
    if (target != nullptr && (!senses.always_nearest || senses.uses_threat || monster.body.in_duel)) return;
    // By serial, so that the looks of many monsters are spread over the interval.
    if (senses.interval > 1 && (world.tick.count + monster.body.serial) % senses.interval != 0) return;
    const Nearby& nearby = monster.minds.nearby;
    const Vec2 eye = monster.body.position;
    Squared nearest = squared(senses.range) + 1;
    if (target != nullptr) nearest = std::min(nearest, distance_squared(eye, target->position));
    for (uint32_t at = nearby.first[monster.slot]; at != 0; at = nearby.finds[at].next) {
        const Slot player = nearby.finds[at].player;
        const Squared distance = distance_squared(eye, world.bodies[player].position);
        if (distance >= nearest || !perceives(monster, player, distance)) continue;
        nearest = distance;
        monster.brain.target = world.id_of(player);
    }
}

void follow_threat(Monster& monster) {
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
    monster.memory().set_goal(monster.target()->position);
    monster.memory().seen_at = monster.world.tick;
}

}  // namespace

void find_nearby(Nearby& nearby, const sim::World& world, Fixed range) {
    nearby.first.resize(world.bodies.size());
    for (const Nearby::Find& find : nearby.finds) nearby.first[find.monster] = 0;
    nearby.finds.resize(1);
    // Across the map in order, so that the bodies are read in nearly the order in which they lie in memory.
    nearby.order.clear();
    for (const Slot player : world.players) {
        const sim::Body& body = world.bodies[player];
        if (body.is_living())
            nearby.order.push_back(static_cast<uint64_t>(world.index.bucket_of(body.position)) << 32 |
                                   player);
    }
    std::sort(nearby.order.begin(), nearby.order.end());
    for (const uint64_t key : nearby.order) {
        const auto player = static_cast<Slot>(key);
        world.for_each_within(world.bodies[player].position, range, [&](Slot slot) {
            if (world.bodies[slot].role != sim::Role::kMonster) return;
            nearby.finds.push_back({slot, player, nearby.first[slot]});
            nearby.first[slot] = static_cast<uint32_t>(nearby.finds.size() - 1);
        });
    }
}

void choose_target(Monster& monster) {
    if (monster.brain.target && !monster.can_target(monster.brain.target)) monster.drop_target();
    if (!monster.body.is_living() || monster.program.states[monster.brain.state].ignores_players) return;
    if (monster.program.senses.uses_threat) follow_threat(monster);
    if (monster.minds.nearby.first[monster.slot] != 0) notice_players(monster);
}

}  // namespace lair::ai
