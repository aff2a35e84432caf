// Every action that a state or a rule can run. To add one, add an entry.
#include <cstdlib>

#include "ai/monster.h"
#include "ai/vocabulary.h"

namespace lair::ai {
namespace {

void wander(Monster& m, const Arguments& arguments) {
    const Fixed speed{arguments[0]};
    if (within(m.body.position, m.brain.home, Fixed{arguments[1]})) {
        m.step = unit(m.brain.heading) * speed;
    } else {
        m.go_to(m.brain.home, speed);
    }
}

void attack(Monster& m, const Arguments& arguments) {
    if (m.target() == nullptr) return;
    m.face(m.target()->position);
    const sim::Weapon& weapon = m.world.rules->weapons[m.actor().weapons.at(arguments[0])];
    if (std::abs(m.brain.heading - m.body.facing) <= weapon.half_arc) {
        m.buttons |= static_cast<uint8_t>(1 << arguments[0]);
    }
}

}  // namespace

std::span<const ActionInfo> actions() {
    using enum Parameter::Type;
    using Order = sim::Command::Type;
    using M = Monster&;
    using A = const Arguments&;
    // clang-format off
    static const std::vector<ActionInfo> table{
        {"pick_axis", {}, "Turns to one of the four axis directions, at random.",
         [](M m, A) { m.brain.heading = Angle::of(m.random().between(0, 3) * Angle::kQuarter); }},

        {"look_around", {{"every", kSeconds}}, "Turns to a random direction this often.",
         [](M m, A a) {
             if (a[0] > 0 && (m.world.tick - m.brain.entered) % a[0] == 0) {
                 m.brain.heading = Angle::of(m.random().between(0, Angle::kTurn - 1));
             }
         }},

        {"wander", {{"speed", kSpeed}, {"radius", kDistance}},
         "Walks straight on, and towards home once further than `radius` from it.", wander},

        {"face_target", {}, "Turns towards its target.",
         [](M m, A) { if (m.target()) m.face(m.target()->position); }},

        {"chase_target", {{"speed", kSpeed}}, "Goes to its target, round walls.",
         [](M m, A a) { if (m.target()) m.go_to(m.target()->position, Fixed{a[0]}); }},

        {"go_home", {{"speed", kSpeed}}, "Goes home, round walls.",
         [](M m, A a) { m.go_to(m.brain.home, Fixed{a[0]}); }},

        {"teleport_home", {}, "Is home at once.",
         [](M m, A) { m.command({.type = Order::kTeleport, .point = m.brain.home}); }},

        {"drop_target", {}, "Forgets its target. It may notice the same player again.",
         [](M m, A) { m.brain.target = {}; }},

        {"attack", {{"weapon", kWeapon}}, "Turns to its target and, once it faces it, uses the weapon whenever ready.",
         attack},

        {"cancel_attack", {}, "Breaks off the use of a weapon. If it has not landed, it never does.",
         [](M m, A) { m.command({.type = Order::kCancelAction}); }},

        {"raise", {{"event", kEvent}}, "Raises an event, with itself as source and its target as target.",
         [](M m, A a) { m.command({.type = Order::kRaise, .value = a[0], .other = m.brain.target}); }},
    };
    // clang-format on
    return table;
}

}  // namespace lair::ai
