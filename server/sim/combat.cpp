#include "sim/combat.h"

#include <algorithm>
#include <cstdlib>

#include "map/sight.h"

namespace lair::sim {
namespace {

bool is_foe(const World& world, Slot attacker, Slot other) {
    const Body& a = world.bodies[attacker];
    const Body& b = world.bodies[other];
    if (attacker == other || !b.is_living()) return false;
    return a.role != b.role || (a.role == Role::kPlayer && world.rules->friendly_fire);
}

bool in_reach(const World& world, Slot attacker, Slot other, const Weapon& weapon) {
    const Body& body = world.bodies[attacker];
    const Vec2 at = world.bodies[other].position;
    if (!is_foe(world, attacker, other) || !within(body.position, at, weapon.range)) return false;
    const bool in_front = within(body.position, at, world.kind_of(attacker).radius) ||
                          std::abs(angle_of(at - body.position) - body.facing) <= weapon.half_arc;
    return in_front && map::line_is_clear(*world.grid, body.position, at);
}

// The one that the blow is meant for, or else the nearest.
Slot melee_victim(const World& world, Slot attacker, const Weapon& weapon) {
    const EntityId meant = world.actors[attacker].action.target;
    if (world.exists(meant) && in_reach(world, attacker, meant.slot, weapon)) return meant.slot;
    const Vec2 from = world.bodies[attacker].position;
    Slot victim = 0;
    Squared nearest = squared(weapon.range) + 1;
    world.for_each_within(from, weapon.range, [&](Slot other) {
        const Squared distance = distance_squared(from, world.bodies[other].position);
        if (distance >= nearest || !in_reach(world, attacker, other, weapon)) return;
        nearest = distance;
        victim = other;
    });
    return victim;
}

void land(World& world, EntityId attacker, const Weapon& weapon) {
    if (const Slot victim = melee_victim(world, attacker.slot, weapon))
        hurt(world, attacker, victim, weapon.damage);
}

void start_action(World& world, const Intent& intent) {
    Body& body = world.bodies[intent.slot];
    Actor& actor = world.actors[intent.slot];
    if (!body.is_living() || world.is_acting(intent.slot)) return;
    for (size_t button = 0; button < actor.weapons.size(); ++button) {
        const WeaponId id = actor.weapons[button];
        if ((intent.buttons >> button & 1) == 0 || id == kNoWeapon || world.tick < actor.ready[button])
            continue;
        const Weapon& weapon = world.rules->weapons[id];
        actor.action = {world.tick, intent.target, id, weapon.duration};
        actor.ready[button] = world.tick + weapon.cooldown;
        body.rooted = weapon.roots;
        ++body.revision;
        world.acting.push_back(world.id_of(intent.slot));
        return;
    }
}

void drop_finished_actions(World& world) {
    std::erase_if(world.acting, [&](EntityId id) { return !world.exists(id) || !world.is_acting(id.slot); });
}

}  // namespace

void fight(World& world, std::span<const Intent> intents) {
    drop_finished_actions(world);
    for (const Intent& intent : intents) {
        if (intent.buttons != 0) start_action(world, intent);
    }
    for (const EntityId id : world.acting) {
        if (!world.is_acting(id.slot)) continue;  // killed earlier in this loop
        const Action action = world.actors[id.slot].action;
        const Weapon& weapon = world.rules->weapons[action.weapon];
        if (world.tick == action.start + weapon.windup) land(world, id, weapon);
        if (world.tick + 1 == action.start + action.duration) world.bodies[id.slot].rooted = false;
    }
}

void cancel_action(World& world, Slot slot) {
    if (!world.is_acting(slot)) return;
    Action& action = world.actors[slot].action;
    action.duration = static_cast<Ticks>(world.tick - action.start);
    world.bodies[slot].rooted = false;
    ++world.bodies[slot].revision;
}

void hurt(World& world, EntityId attacker, Slot victim, int32_t damage) {
    Body& body = world.bodies[victim];
    if (damage <= 0 || !body.is_living() || body.invulnerable) return;
    const EntityId id = world.id_of(victim);
    const int32_t lost = std::min(damage, body.health);
    body.health -= lost;
    world.actors[victim].attacker = attacker;
    world.actors[victim].hit_at = world.tick;
    raise(world, kHit, attacker, id, id, lost);
    if (body.is_living()) return;

    cancel_action(world, victim);
    if (body.role == Role::kPlayer) body.state = kDead;
    world.actors[victim].died_at = world.tick;
    world.fallen.push_back(id);
    raise(world, kDeath, attacker, id, id);
}

void revive(World& world, Slot slot, Vec2 at) {
    Body& body = world.bodies[slot];
    body.health = world.kind_of(slot).max_health;
    body.state = kActive;
    world.actors[slot].died_at = {};
    teleport(world, slot, at);
    raise(world, kRespawn, {}, world.id_of(slot), world.id_of(slot));
}

}  // namespace lair::sim
