#include "journal/soundness.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace lair::journal {
namespace {

void require(bool holds, const char* what) {
    if (!holds) throw Damaged(std::string("the checkpoint has impossible ") + what);
}

bool is_amount(int64_t value) { return value >= -limits::kAmount && value <= limits::kAmount; }
bool is_time(Ticks ticks) { return ticks >= 0 && ticks <= limits::kSeconds * (limits::kTickRate + 1); }

class Inspector {
public:
    explicit Inspector(const Checkpoint& checkpoint)
        : outline_(checkpoint.outline), state_(checkpoint.state) {}

    void check_tables() const {
        const size_t slots = state_.bodies.size();
        require(slots > 0 && state_.bodies[0].serial == 0 && state_.actors.size() == slots &&
                    state_.stats.size() == slots * outline_.stats.size() &&
                    state_.spawned_by.size() <= slots && state_.brains.size() <= slots &&
                    state_.memories.size() == state_.brains.size() && state_.past.depth >= 0 &&
                    state_.past.moves.size() == slots * state_.past.depth &&
                    outline_.buttons.size() <= limits::kAbilities && !state_.routes.empty(),
                "sizes of tables");
        require(state_.tick.count >= 0 && state_.rounds_begun >= 0 && state_.rounds_begun < limits::kAmount &&
                    is_time(outline_.round_time),
                "times");
        require(std::all_of(state_.stats.begin(), state_.stats.end(), is_amount), "stats");
        for (const game::Outline::Weapon& weapon : outline_.weapons)
            require(is_time(weapon.windup), "weapons");
        for (const game::Outline::Spawner& spawner : outline_.spawners)
            require(spawner.kind < outline_.kinds.size() && spawner.count >= 0, "spawners");
        for (const game::Respawn& respawn : state_.respawns)
            require(respawn.spawner < outline_.spawners.size(), "respawns");
    }

    void check_entities() const {
        std::set<Slot> free;
        for (const Slot slot : state_.free_slots)
            require(slot > 0 && slot < state_.bodies.size() && state_.bodies[slot].serial == 0 &&
                        free.insert(slot).second,
                    "free slots");
        std::vector<Slot> players;
        uint32_t last_player = 0;
        for (const game::Player& player : state_.players) {
            require(is(player.id, sim::Role::kPlayer) && player.id.serial > last_player, "players");
            last_player = player.id.serial;
            players.push_back(player.id.slot);
        }
        const auto bodies =
            std::count_if(state_.bodies.begin(), state_.bodies.end(),
                          [](const sim::Body& body) { return body.role == sim::Role::kPlayer; });
        require(players == state_.player_slots && bodies == std::ssize(players), "players");
        for (Slot slot = 0; slot < state_.bodies.size(); ++slot) check_entity(slot);
    }

    void check_lists() const {
        for (const auto* list : {&state_.moving, &state_.acting, &state_.fallen, &state_.striding}) {
            for (const EntityId id : *list) check_ids({id});
        }
        for (const EntityId id : state_.acting) require(static_cast<bool>(id), "actions");
        for (const sim::Flight& flight : state_.flights) {
            check_ids({flight.id, flight.owner});
            require(flight.weapon < outline_.weapons.size() && is_or_was(flight.id, sim::Role::kProjectile),
                    "projectiles");
        }
        for (const sim::Duel& duel : state_.duels) {
            require(is_or_was(duel.monster, sim::Role::kMonster) &&
                        is_or_was(duel.player, sim::Role::kPlayer) && is_weapon(duel.weapon),
                    "duels");
        }
        for (const sim::Event& event : state_.events) {
            check_ids({event.source, event.target, event.subject});
            require(event.type < outline_.events.size() &&
                        event.source_kind.value_or(0) < outline_.kinds.size() &&
                        event.target_kind.value_or(0) < outline_.kinds.size() &&
                        (event.type != sim::kCleared ||
                         static_cast<size_t>(event.amount) < outline_.groups.size()),
                    "events");
        }
        for (const game::Perishable& thing : state_.perishables)
            require(is_or_was(thing.id, sim::Role::kPickup), "pickups");
    }

    void check_minds() const {
        for (const ai::Route& route : state_.routes)
            require(is_or_was(route.owner, sim::Role::kMonster), "routes");
        for (const auto* list : {&state_.unused_routes, &state_.route_queue}) {
            for (const ai::RouteId route : *list)
                require(route > 0 && route < state_.routes.size(), "routes");
        }
        for (const ai::ThreatTable& table : state_.threats) {
            for (const ai::ThreatTable::Entry& entry : table.entries) {
                require(is_or_was(entry.player, sim::Role::kPlayer) && entry.threat >= 0 &&
                            entry.threat < int64_t{1} << 45,
                        "threats");
            }
        }
        state_.sleepless.for_each([&](Slot slot) {
            require(slot < state_.bodies.size() && state_.bodies[slot].role == sim::Role::kMonster,
                    "sleepless monsters");
        });
        for (const ai::PackCall& call : state_.calls) {
            check_ids({call.target});
            require(is_or_was(call.caller, sim::Role::kMonster), "calls");
        }
        for (const ai::Summons& summons : state_.summons) {
            require(is_or_was(summons.summoner, sim::Role::kMonster) &&
                        summons.kind < outline_.kinds.size() &&
                        outline_.kinds[summons.kind].role != sim::Role::kPlayer,
                    "summons");
        }
    }

    // Only a state that goes on where it stood has places that matter.
    void check_places(const game::Definition& definition) const {
        const map::Grid& walls = definition.walls;
        require(state_.open_doors.size() == definition.doors.size(), "doors");
        for (Slot slot = 1; slot < state_.bodies.size(); ++slot) {
            const sim::Body& body = state_.bodies[slot];
            const sim::Stride& stride = state_.actors[slot].stride;
            if (body.serial == 0) continue;
            require(walls.contains(map::cell_of(body.position)), "positions");
            if (definition.rules.on_grid && body.is_living())
                require(walls.contains(stride.from) && walls.contains(stride.to), "cells");
            if (body.role == sim::Role::kMonster)
                require(walls.contains(map::cell_of(state_.brains[slot].home)), "homes");
        }
        for (const ai::Route& route : state_.routes) {
            for (const Vec2 point : route.waypoints) require(walls.contains(map::cell_of(point)), "routes");
        }
    }

private:
    bool is_weapon(sim::WeaponId weapon) const {
        return weapon == sim::kNoWeapon || weapon < outline_.weapons.size();
    }

    bool is(EntityId id, sim::Role role) const {
        return id && id.slot < state_.bodies.size() && state_.bodies[id.slot].serial == id.serial &&
               state_.bodies[id.slot].role == role;
    }

    // An id may outlive its entity, but it cannot be of one that is yet to come.
    bool is_or_was(EntityId id, sim::Role role) const {
        check_ids({id});
        return !id || state_.bodies[id.slot].serial != id.serial || is(id, role);
    }

    void check_ids(std::initializer_list<EntityId> ids) const {
        for (const EntityId id : ids)
            require(id.slot < state_.bodies.size() && id.serial <= state_.last_serial, "ids");
    }

    void check_entity(Slot slot) const {
        const sim::Body& body = state_.bodies[slot];
        const sim::Actor& actor = state_.actors[slot];
        const uint32_t spawner = slot < state_.spawned_by.size() ? state_.spawned_by[slot] : game::kNoSpawner;
        if (body.serial == 0) {
            require(body.role == sim::Role::kNone && body.kind == 0 && body.health == 0 &&
                        spawner == game::kNoSpawner,
                    "free slots");
            return;
        }
        require(body.kind < outline_.kinds.size() && body.role == outline_.kinds[body.kind].role &&
                    body.state < outline_.states.size() && body.health >= 0 &&
                    (body.is_creature() || body.health == 0),
                "bodies");
        require(spawner == game::kNoSpawner ||
                    (spawner < outline_.spawners.size() && outline_.spawners[spawner].kind == body.kind),
                "spawners");
        check_ids({{slot, body.serial}, actor.action.target, actor.attacker});
        const sim::Action& action = actor.action;
        const bool is_acting = state_.tick < action.start + action.duration;
        require(is_weapon(action.weapon) &&
                    (!is_acting || (body.is_creature() && action.weapon != sim::kNoWeapon)) &&
                    std::abs(int64_t{action.duration}) < limits::kAmount && action.rewind >= 0 &&
                    std::all_of(actor.weapons.begin(), actor.weapons.end(),
                                [&](sim::WeaponId id) { return is_weapon(id); }),
                "actions");
        if (body.role != sim::Role::kMonster) return;
        require(slot < state_.brains.size(), "brains");
        const ai::Brain& brain = state_.brains[slot];
        const ai::Memory& memory = state_.memories[slot];
        check_ids({brain.target, memory.shunned});
        require(brain.state < outline_.kinds[body.kind].states.size() && brain.route < state_.routes.size() &&
                    memory.patrol < outline_.patrols.size() &&
                    is_or_was(memory.summoner, sim::Role::kMonster) && is_amount(memory.minions),
                "brains");
    }

    const game::Outline& outline_;
    const game::State& state_;
};

}  // namespace

void check_soundness(const Checkpoint& checkpoint, const game::Definition& definition) {
    const Inspector inspector(checkpoint);
    inspector.check_tables();
    inspector.check_entities();
    inspector.check_lists();
    inspector.check_minds();
    if (checkpoint.outline.ground == game::ground_of(definition)) inspector.check_places(definition);
}

}  // namespace lair::journal
