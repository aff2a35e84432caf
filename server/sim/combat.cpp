#include "sim/combat.h"

#include <algorithm>

#include "sim/duel.h"
#include "sim/weapons.h"

namespace lair::sim {
namespace {

void start_action(World& world, const Press& press) {
    Body& body = world.bodies[press.slot];
    Actor& actor = world.actors[press.slot];
    if (!body.is_living() || body.in_duel || world.is_acting(press.slot)) return;
    for (size_t button = 0; button < actor.weapons.size(); ++button) {
        const WeaponId id = actor.weapons[button];
        if ((press.buttons >> button & 1) == 0 || id == kNoWeapon ||
            world.tick < actor.cooldowns.ready_at(button))
            continue;
        const Weapon& weapon = world.rules->weapons[id];
        if (weapon.form == Weapon::Form::kFlee || !pay_for(world, press.slot, id)) continue;
        actor.action = {world.tick, press.target, id, weapon.duration, press.rewind};
        actor.cooldowns.start(button, world.tick, weapon.cooldown);
        body.rooted = weapon.roots;
        ++body.revision;
        world.acting.push_back(world.id_of(press.slot));
        return;
    }
}

void drop_finished_actions(World& world) {
    std::erase_if(world.acting, [&](EntityId id) {
        return !world.exists(id) || !world.is_acting(id.slot) || world.bodies[id.slot].in_duel;
    });
}

}  // namespace

void fight(World& world, std::span<const Press> presses) {
    drop_finished_actions(world);
    for (const Press& press : presses) start_action(world, press);
    for (const EntityId id : world.acting) {
        if (!world.is_acting(id.slot)) continue;  // killed earlier in this loop
        const Action action = world.actors[id.slot].action;
        const Weapon& weapon = world.rules->weapons[action.weapon];
        if (world.tick == action.start + weapon.windup) land(world, id, action);
        if (world.tick + 1 == action.start + action.duration) world.bodies[id.slot].rooted = false;
    }
    fly_projectiles(world);
    run_duels(world, presses);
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
    world.actors[victim].attacker = attacker;
    world.actors[victim].hit_at = world.tick;
    raise(world, kHit, attacker, id, id, lost);
    if (lost < body.health) {
        body.health -= lost;
    } else {
        kill(world, attacker, victim);
    }
}

void kill(World& world, EntityId killer, Slot victim) {
    Body& body = world.bodies[victim];
    if (!body.is_living()) return;
    release_cells(world, victim);
    cancel_action(world, victim);
    body.health = 0;
    if (body.role == Role::kPlayer) body.state = kDead;
    world.actors[victim].died_at = world.tick;
    world.fallen.push_back(world.id_of(victim));
    raise(world, kDeath, killer, world.id_of(victim), world.id_of(victim));
}

void heal(World& world, EntityId healer, Slot patient, int32_t amount) {
    Body& body = world.bodies[patient];
    const int32_t gained = std::min(amount, world.kind_of(patient).max_health - body.health);
    if (gained <= 0 || !body.is_living()) return;
    body.health += gained;
    raise(world, kHeal, healer, world.id_of(patient), world.id_of(patient), gained);
}

void give(World& world, EntityId giver, Slot slot, const Gift& gift) {
    heal(world, giver, slot, gift.health);
    for (const StatAmount change : gift.stats) add_to_stat(world, slot, change);
    // A monster's buttons are its behaviour's own.
    for (size_t button = 0; button < gift.weapons.size() && world.bodies[slot].role == Role::kPlayer;
         ++button) {
        if (gift.weapons[button] == kNoWeapon) continue;
        world.actors[slot].weapons[button] = gift.weapons[button];
        ++world.bodies[slot].revision;
    }
}

bool pay_for(World& world, Slot user, WeaponId weapon) {
    const std::vector<StatAmount>& cost = world.rules->weapons[weapon].cost;
    for (const StatAmount part : cost) {
        if (world.stats_of(user)[part.stat] < part.amount) return false;
    }
    for (const StatAmount part : cost) add_to_stat(world, user, {part.stat, -part.amount});
    return true;
}

void revive(World& world, Slot slot, Vec2 at) {
    Body& body = world.bodies[slot];
    body.health = world.kind_of(slot).max_health;
    body.state = kActive;
    world.actors[slot].died_at = {};
    teleport(world, slot, at);
}

}  // namespace lair::sim
