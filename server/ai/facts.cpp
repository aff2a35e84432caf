// Every fact that a condition can read. To add one, add an entry.
#include "ai/monster.h"
#include "ai/vocabulary.h"
#include "map/sight.h"

namespace lair::ai {

std::span<const FactInfo> facts() {
    using enum Scale;
    using enum Parameter::Type;
    using M = const Monster&;
    // clang-format off
    static const std::vector<FactInfo> table{
        {"hp", kNumber, {}, "Its hit points.",
         [](M m, int32_t) -> Value { return m.body.health * kOne; }},

        {"hp_fraction", kNumber, {}, "Its hit points as a share of the most, from 0 to 1.",
         [](M m, int32_t) -> Value { return m.body.health * kOne / m.world.kind_of(m.slot).max_health; }},

        {"was_hit", kFlag, {}, "It lost hit points in the last tick.",
         [](M m, int32_t) -> Value { return m.actor().hit_at && m.actor().hit_at + 1 == m.world.tick; }},

        {"state_time", kTicks, {}, "Seconds since its last transition.",
         [](M m, int32_t) -> Value { return (m.world.tick - m.brain.entered) * kOne; }},

        {"home_distance", kSquared, {}, "Cells to its home, which is where it spawned.",
         [](M m, int32_t) -> Value { return distance_squared(m.body.position, m.brain.home); }},

        {"has_target", kFlag, {}, "It has a target. A target that dies or leaves is dropped at once.",
         [](M m, int32_t) -> Value { return m.target() != nullptr; }},

        {"target_distance", kSquared, {}, "Cells to its target, centre to centre; infinite without one.",
         [](M m, int32_t) -> Value {
             return m.target() ? distance_squared(m.body.position, m.target()->position) : kInfinite;
         }},

        {"sees_target", kFlag, {}, "No wall is between it and its target.",
         [](M m, int32_t) -> Value {
             return m.target() && map::line_is_clear(*m.world.grid, m.body.position, m.target()->position);
         }},

        {"path_failed", kFlag, {}, "Its last search in this state found no way, or gave up at the work cap.",
         [](M m, int32_t) -> Value { return m.minds.routes.all[m.brain.route].failed; }},

        {"is_acting", kFlag, {}, "It is in the middle of using a weapon.",
         [](M m, int32_t) -> Value { return m.world.is_acting(m.slot); }},

        {"is_ready", kFlag, {{"weapon", kWeapon}}, "That weapon's cooldown is over.",
         [](M m, int32_t button) -> Value { return m.world.tick >= m.actor().ready.at(button); }},
    };
    // clang-format on
    return table;
}

}  // namespace lair::ai
