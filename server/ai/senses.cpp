#include "ai/senses.h"

#include <cstdlib>
#include <utility>

namespace lair::ai {

bool is_looking(const Monster& monster) {
    const Senses& senses = monster.program.senses;
    const Tick now = monster.world.tick;
    if (monster.brain.target && (!senses.always_nearest || senses.uses_threat || monster.body.in_duel))
        return false;
    // By serial, so that the looks of many monsters are spread over the interval.
    return (senses.interval <= 1 || (now.count + monster.body.serial) % senses.interval == 0) &&
           now >= monster.blackboard().dazed_until;
}

void consider(Monster& monster, Slot other, EntityId known) {
    const Senses& senses = monster.program.senses;
    const sim::World& world = monster.world;
    const Vec2 eye = monster.body.position;
    const Vec2 at = world.bodies[other].position;
    const Squared distance = distance_squared(eye, at);
    if (distance > squared(senses.range)) return;
    if (const sim::Body* target = monster.target()) {
        const uint32_t rank = monster.brain.target == known ? 0 : target->serial;
        if (std::pair(distance, world.bodies[other].serial) >=
            std::pair(distance_squared(eye, target->position), rank))
            return;
    }
    const bool is_in_cone = senses.half_cone >= Angle::kHalf || distance <= squared(senses.all_round) ||
                            std::abs(angle_of(at - eye) - monster.body.facing) <= senses.half_cone;
    if (is_in_cone && monster.would_target(world.id_of(other)) &&
        (!senses.needs_sight || map::line_is_clear(*world.grid, eye, at)))
        monster.brain.target = world.id_of(other);
}

[[gnu::noinline]] void follow_threat(Monster monster) {
    ThreatTable& table = monster.ai.threats.edit(monster.slot);
    for (ThreatTable::Entry& entry : table.entries) {
        if (entry.player && (!monster.can_target(entry.player) || monster.shuns(entry.player))) entry = {};
    }
    const ThreatTable::Entry& top = table.top();
    const int64_t held = monster.brain.target ? table.of(monster.brain.target) : 0;
    if (top.threat <= held + held * monster.program.senses.threat_margin / 1000 || monster.body.in_duel)
        return;
    monster.brain.target = top.player;
    // It knows where the blow came from.
    monster.edit_blackboard().note_target_at(monster.target()->position, monster.world.tick);
}

}  // namespace lair::ai
