#include "sim/combat.h"

#include <algorithm>

#include "core/prefetch.h"
#include "sim/placement.h"
#include "sim/weapons.h"

namespace lair::sim {
namespace {

void start_action(World& world, const Press& press) {
    Body& body = world.bodies[press.slot];
    // A dead monster's behaviour may have a last word.
    if ((!body.is_living() && body.role == Role::kPlayer) || body.in_duel || world.is_acting(press.slot))
        return;
    for (size_t button = 0; button < limits::kAbilities; ++button) {
        if ((press.buttons >> button & 1) == 0) continue;
        const WeaponId id = world.weapon_on(press.slot, button);
        if (id == kNoWeapon || world.tick < world.ready_at(press.slot, button)) continue;
        const Weapon& weapon = world.config->weapons[id];
        if (weapon.form == Weapon::Form::kFlee || !pay_for(world, press.slot, id)) continue;
        world.edit(world.actions, press.slot) = {world.tick, press.target, id, weapon.duration, press.rewind};
        set_ready_at(world, press.slot, button, world.tick + weapon.cooldown);
        body.rooted = weapon.roots;
        world.acting.insert(press.slot);
        return;
    }
}

void continue_action(World& world, Slot slot, std::vector<Application>& effects) {
    if (!world.is_acting(slot) || world.bodies[slot].in_duel) return world.acting.erase(slot);
    const Action& action = world.actions[slot];
    if (world.tick == action.start + world.config->weapons[action.weapon].windup)
        land(world, slot, action, effects);
    if (world.tick + 1 == action.start + action.duration) world.bodies[slot].rooted = false;
}

// Help comes before harm. Among blows a lot decides, and not who joined first, whose is the kill.
void put_in_order(const World& world, std::vector<Application>& effects) {
    const auto rank = [&](const Application& one) {
        const bool helps =
            world.exists(one.source) && world.relation(one.source.slot, one.subject.slot) == Relation::kAlly;
        return std::pair(!helps, scramble(static_cast<uint64_t>(world.tick.count) << 32 ^ one.source.serial));
    };
    std::ranges::stable_sort(effects, {}, rank);
}

}  // namespace

void fight(World& world, Intents& intents) {
    // The rows lie scattered, so their loads are set going together.
    for (const Press& press : intents.presses) {
        prefetch(&world.actions[press.slot]);
        prefetch(world.cooldowns[press.slot].data());
    }
    for (const Press& press : intents.presses) start_action(world, press);
    world.acting.for_each([&](Slot slot) { continue_action(world, slot, intents.effects); });
    fly_projectiles(world, intents.effects);
    put_in_order(world, intents.effects);
}

void cancel_action(World& world, Slot slot) {
    if (!world.is_acting(slot)) return;
    Action& action = world.edit(world.actions, slot);
    action.duration = static_cast<Ticks>(world.tick - action.start);
    world.bodies[slot].rooted = false;
}

void hurt(World& world, EntityId attacker, Slot victim, int32_t damage) {
    Body& body = world.bodies[victim];
    if (damage <= 0 || !body.is_living() || body.invulnerable) return;
    const EntityId id = world.id_of(victim);
    const int32_t lost = std::min(damage, body.health);
    world.edit(world.injuries, victim) = {attacker, world.tick};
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
    world.edit(world.injuries, victim).died_at = world.tick;
    world.dead.push_back(world.id_of(victim));
    raise(world, kDeath, killer, world.id_of(victim), world.id_of(victim));
}

void heal(World& world, EntityId healer, Slot patient, int32_t amount) {
    Body& body = world.bodies[patient];
    const int32_t gained = std::min(amount, world.kind_of(patient).max_health - body.health);
    if (gained <= 0 || !body.is_living()) return;
    body.health += gained;
    raise(world, kHeal, healer, world.id_of(patient), world.id_of(patient), gained);
}

bool pay_for(World& world, Slot user, WeaponId weapon) {
    const std::vector<StatAmount>& cost = world.config->weapons[weapon].cost;
    for (const StatAmount part : cost) {
        if (world.stat(user, part.stat) < part.amount) return false;
    }
    for (const StatAmount part : cost) add_to_stat(world, user, {part.stat, -part.amount});
    return true;
}

void revive(World& world, Slot slot, Vec2 at) {
    Body& body = world.bodies[slot];
    body.health = world.kind_of(slot).max_health;
    body.state = kActive;
    world.edit(world.injuries, slot).died_at = {};
    teleport(world, slot, at);
}

}  // namespace lair::sim
