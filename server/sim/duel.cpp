#include "sim/duel.h"

#include <algorithm>

#include "sim/combat.h"

namespace lair::sim {
namespace {

void give_turn(World& world, Duel& duel, bool to_player) {
    const Ticks time = std::max(1, to_player ? duel.turn_time : duel.reply_time);
    duel.players_turn = to_player;
    duel.deadline = world.tick + time;
    world.bodies[duel.player.slot].state = to_player ? kDuelTurn : kDuelWait;
    const EntityId next = to_player ? duel.player : duel.monster;
    raise(world, kDuelTurnBegins, to_player ? duel.monster : duel.player, next, next, time);
}

// A duel's blow needs no range and no cooldown.
void strike(World& world, EntityId from, EntityId to, WeaponId id) {
    if (id == kNoWeapon) return;
    const Weapon& weapon = world.rules->weapons[id];
    world.actors[from.slot].action = {world.tick, to, id, weapon.duration};
    ++world.bodies[from.slot].revision;
    if (weapon.form == Weapon::Form::kHeal) {
        heal(world, from, from.slot, weapon.damage);
    } else {
        hurt(world, from, to.slot, weapon.damage);
    }
}

// The weapon that the player picks in this tick, if any. When time is up, its first that does harm.
WeaponId chosen_weapon(World& world, const Duel& duel, std::span<const Press> presses) {
    const auto own = std::find_if(presses.begin(), presses.end(),
                                  [&](const Press& press) { return press.slot == duel.player.slot; });
    const Loadout& weapons = world.actors[duel.player.slot].weapons;
    for (size_t button = 0; button < weapons.size() && own != presses.end(); ++button) {
        const WeaponId id = weapons[button];
        if ((own->buttons >> button & 1) != 0 && id != kNoWeapon && pay_for(world, duel.player.slot, id))
            return id;
    }
    for (const WeaponId id : weapons) {
        if (world.tick < duel.deadline || id == kNoWeapon) continue;
        const Weapon::Form form = world.rules->weapons[id].form;
        if (form != Weapon::Form::kFlee && form != Weapon::Form::kHeal &&
            pay_for(world, duel.player.slot, id))
            return id;
    }
    return kNoWeapon;
}

// Says whether the duel goes on.
bool play_turn(World& world, Duel& duel, std::span<const Press> presses) {
    const auto both_live = [&] { return world.is_living(duel.player) && world.is_living(duel.monster); };
    // In the tick in which the turn began, the player has not yet been told of it.
    if (!both_live() || (duel.players_turn && world.tick + duel.turn_time == duel.deadline))
        return both_live();
    const WeaponId weapon = duel.players_turn ? chosen_weapon(world, duel, presses) : kNoWeapon;
    if (weapon == kNoWeapon && world.tick < duel.deadline) return true;
    if (weapon != kNoWeapon && world.rules->weapons[weapon].form == Weapon::Form::kFlee) {
        raise(world, kDuelFlee, duel.monster, duel.player, duel.player);
        return false;
    }
    if (duel.players_turn) {
        strike(world, duel.player, duel.monster, weapon);
    } else {
        strike(world, duel.monster, duel.player, duel.weapon);
    }
    if (both_live()) give_turn(world, duel, !duel.players_turn);
    return both_live();
}

void end_duel(World& world, const Duel& duel) {
    for (const EntityId id : {duel.monster, duel.player}) {
        if (world.exists(id)) world.bodies[id.slot].in_duel = false;
    }
    if (world.is_living(duel.player)) world.bodies[duel.player.slot].state = kActive;
    const EntityId subject = world.exists(duel.monster) ? duel.monster : duel.player;
    if (world.exists(subject)) raise(world, kDuelEnd, duel.monster, duel.player, subject);
}

}  // namespace

void begin_duel(World& world, Duel duel) {
    for (const EntityId id : {duel.monster, duel.player}) {
        if (!world.is_living(id) || world.bodies[id.slot].in_duel) return;
    }
    for (const EntityId id : {duel.monster, duel.player}) {
        cancel_action(world, id.slot);
        world.bodies[id.slot].in_duel = true;
    }
    raise(world, kDuelStart, duel.monster, duel.player, duel.monster);
    give_turn(world, world.duels.emplace_back(duel), true);
}

void run_duels(World& world, std::span<const Press> presses) {
    std::erase_if(world.duels, [&](Duel& duel) {
        if (play_turn(world, duel, presses)) return false;
        end_duel(world, duel);
        return true;
    });
}

}  // namespace lair::sim
