#include "game/carry_over.h"

#include <algorithm>
#include <utility>

#include "game/rounds.h"
#include "game/spawning.h"
#include "map/collision.h"
#include "sim/combat.h"

namespace lair::game {
namespace {

// Until run() is done the game holds both old and new numbers, so the order of its steps matters.
class Carrier {
public:
    Carrier(Game& game, const Outline& old, const Renumbering& numbers)
        : game_(game), world_(game.world), definition_(*game.definition), old_(old), numbers_(numbers) {}

    void run(State state) {
        const Ticks depth = world_.past.depth;
        install(game_, std::move(state));
        if (world_.past.depth != depth)
            world_.past = {depth, std::vector<sim::Past::Move>(world_.bodies.size() * depth)};
        carry_lists();
        const std::vector<int32_t> members = thin_out();
        const std::vector<int32_t> stats = std::exchange(
            world_.stats, std::vector<int32_t>(world_.bodies.size() * world_.rules->stats.size()));
        game_.group_sizes.assign(definition_.groups.size(), 0);
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            if (world_.id_of(slot)) carry_entity(slot);
            carry_stats(slot, stats);
        }
        carry_lifetimes();

        // From here on, every number is a new one.
        for (const Slot slot : stateless_) ai::start_over(game_.minds, world_, slot, game_.intents);
        obey_commands(game_);
        top_up(members);
        carry_round();
    }

private:
    sim::WeaponId weapon_for(sim::WeaponId old) const {
        return old == sim::kNoWeapon
                   ? old
                   : static_cast<sim::WeaponId>(numbers_.weapons[old].value_or(sim::kNoWeapon));
    }

    uint32_t spawner_of(Slot slot) const {
        return slot < game_.spawned_by.size() ? game_.spawned_by[slot] : kNoSpawner;
    }

    // Says whether the thing is still there.
    template <class Index>
    static bool update(Index& index, const Indexes& indexes) {
        const std::optional<uint32_t> now = indexes[index];
        index = static_cast<Index>(now.value_or(0));
        return now.has_value();
    }

    // Unlike destroy(), it brings on no respawn and clears no group.
    void discard(Slot slot) {
        if (spawner_of(slot) != kNoSpawner) game_.spawned_by[slot] = kNoSpawner;
        if (world_.bodies[slot].role == sim::Role::kMonster) ai::forget(game_.minds, world_, slot);
        sim::remove(world_, slot);
    }

    void carry_lists() {
        std::erase_if(world_.flights, [&](sim::Flight& flight) {
            if (update(flight.weapon, numbers_.weapons)) return false;
            if (world_.exists(flight.id)) discard(flight.id.slot);
            return true;
        });
        for (sim::Duel& duel : world_.duels) duel.weapon = weapon_for(duel.weapon);
        std::erase_if(game_.minds.summons,
                      [&](ai::Summons& summons) { return !update(summons.kind, numbers_.kinds); });
        std::erase_if(world_.events, [&](sim::Event& event) {
            for (std::optional<sim::KindId>* kind : {&event.source_kind, &event.target_kind}) {
                if (*kind && !update(**kind, numbers_.kinds)) kind->reset();
            }
            return !update(event.type, numbers_.events) ||
                   (event.type == sim::kCleared && !update(event.amount, numbers_.groups));
        });
    }

    // Removes what has no kind or spawner any more, and what a spawner has too many of. Gives how many each
    // new spawner has left, with those that it is about to respawn.
    std::vector<int32_t> thin_out() {
        std::vector<int32_t> members(definition_.spawners.size());
        const auto admit = [&](uint32_t& spawner) {
            if (!update(spawner, numbers_.spawners) ||
                members[spawner] == definition_.spawners[spawner].count)
                return false;
            ++members[spawner];
            return true;
        };
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            const sim::Body& body = world_.bodies[slot];
            if (!world_.id_of(slot) || body.role == sim::Role::kPlayer) continue;
            const bool stays = spawner_of(slot) == kNoSpawner ? numbers_.kinds[body.kind].has_value()
                                                              : admit(game_.spawned_by[slot]);
            if (!stays) discard(slot);
        }
        std::erase_if(game_.respawns, [&](Respawn& respawn) {
            if (!admit(respawn.spawner)) return true;
            const std::optional<Ticks> after = definition_.spawners[respawn.spawner].respawn_after;
            if (after) respawn.due = std::min(respawn.due, world_.tick + *after);
            return !after;
        });
        return members;
    }

    void carry_entity(Slot slot) {
        sim::Body& body = world_.bodies[slot];
        const Outline::Kind& was = old_.kinds[body.kind];
        const Spawner* spawner =
            spawner_of(slot) == kNoSpawner ? nullptr : &definition_.spawners[spawner_of(slot)];
        // Only its spawner knows which of the kinds of one name is meant.
        body.kind = spawner ? spawner->kind
                            : static_cast<sim::KindId>(numbers_.kinds[body.kind].value_or(kFirstClass));
        update(body.state, numbers_.states);
        if (spawner != nullptr) {
            world_.actors[slot].object_id = spawner->object_id;
            if (spawner->group) ++game_.group_sizes[*spawner->group];
        }
        if (!body.is_creature()) return;
        const sim::Kind& kind = world_.kind_of(slot);
        body.health = std::min(body.health, kind.max_health);
        if (kind.wall_radius != was.wall_radius && !world_.rules->on_grid) {
            sim::set_position(world_, slot, map::push_out(*world_.grid, body.position, kind.wall_radius));
            if (body.role == sim::Role::kMonster) {
                Vec2& home = game_.minds.brains[slot].home;
                if (!world_.grid->blocked(map::cell_of(home)))
                    home = map::push_out(*world_.grid, home, kind.wall_radius);
            }
        }
        carry_action(slot);
        if (body.role == sim::Role::kPlayer) {
            carry_player(slot, was);
        } else {
            carry_monster(slot, was, spawner);
        }
    }

    void carry_action(Slot slot) {
        sim::Action& action = world_.actors[slot].action;
        if (action.weapon == sim::kNoWeapon) return;
        const Ticks windup = old_.weapons[action.weapon].windup;
        action.weapon = weapon_for(action.weapon);
        if (action.weapon == sim::kNoWeapon) {
            sim::cancel_action(world_, slot);
            action = {};
        } else if (world_.is_acting(slot)) {
            // A blow lands once, and no later than it would have, whatever becomes of its wind-up.
            const Tick end = action.start + action.duration;
            const Tick start = action.start + (windup - world_.rules->weapons[action.weapon].windup);
            action.start = std::min(start, world_.tick + 1);
            action.duration = static_cast<Ticks>(end - action.start);
        }
    }

    void carry_player(Slot slot, const Outline::Kind& was) {
        sim::Actor& actor = world_.actors[slot];
        const sim::Actor before = actor;
        const sim::Kind& kind = world_.kind_of(slot);
        actor.weapons = kind.weapons;
        actor.cooldowns.left = {};
        for (size_t old = 0; old < numbers_.buttons.size(); ++old) {
            const std::optional<uint32_t> button = numbers_.buttons[old];
            if (!button) continue;
            actor.cooldowns.left.at(*button) = before.cooldowns.left.at(old);
            const sim::WeaponId held = before.weapons.at(old);
            const bool was_granted = held != was.weapons.at(old);
            if (was_granted && weapon_for(held) != sim::kNoWeapon)
                actor.weapons.at(*button) = weapon_for(held);
        }
        // One who was out for the round may now respawn.
        const EntityId id = world_.id_of(slot);
        std::vector<EntityId>& fallen = world_.fallen;
        if (!world_.is_living(id) && kind.respawns &&
            std::find(fallen.begin(), fallen.end(), id) == fallen.end())
            fallen.push_back(id);
    }

    void carry_monster(Slot slot, const Outline::Kind& was, const Spawner* spawner) {
        ai::Minds& minds = game_.minds;
        sim::Actor& actor = world_.actors[slot];
        const sim::Actor before = actor;
        actor.weapons = world_.kind_of(slot).weapons;
        actor.cooldowns.left = {};
        for (size_t old = 0; old < before.weapons.size(); ++old) {
            const sim::WeaponId weapon = weapon_for(before.weapons.at(old));
            for (size_t button = 0; button < actor.weapons.size() && weapon != sim::kNoWeapon; ++button) {
                if (actor.weapons.at(button) == weapon)
                    actor.cooldowns.left.at(button) = before.cooldowns.left.at(old);
            }
        }

        ai::Brain& brain = minds.brains[slot];
        ai::Memory& memory = minds.memories[slot];
        update(memory.patrol, numbers_.patrols);
        if (spawner != nullptr) memory.patrol = spawner->patrol;
        if (memory.waypoint >= world_.rules->patrols[memory.patrol].points.size()) memory.waypoint = 0;
        memory.zone = ai::zone_at(*world_.rules, brain.home);

        sim::Body& body = world_.bodies[slot];
        const ai::Program& program = minds.programs[body.kind];
        if (program.senses.uses_threat && slot >= minds.threats.size())
            minds.threats.resize(world_.bodies.size());
        if (!program.senses.uses_threat && slot < minds.threats.size()) minds.threats[slot] = {};
        const auto state = std::find_if(
            program.states.begin(), program.states.end(),
            [&](const ai::State& one) { return one.name == was.states[brain.state] && one.choices.empty(); });
        if (state == program.states.end()) {
            brain.state = program.initial;
            stateless_.push_back(slot);
            return;
        }
        brain.state = static_cast<ai::StateIndex>(state - program.states.begin());
        body.state = state->shown_as;
        body.invulnerable = state->invulnerable;
        if (!state->may_sleep || minds.sleep_distance == Fixed{}) minds.sleepless.set(slot, true);
    }

    // Those of free slots too: the state hash covers them.
    void carry_stats(Slot slot, const std::vector<int32_t>& before) {
        const std::vector<int32_t>& starts = world_.kind_of(slot).stats;
        int32_t* const own = world_.stats.data() + slot * starts.size();
        std::copy(starts.begin(), starts.end(), own);
        for (size_t old = 0; old < numbers_.stats.size(); ++old) {
            if (const std::optional<uint32_t> stat = numbers_.stats[old])
                own[*stat] = before[slot * numbers_.stats.size() + old];
        }
    }

    void carry_lifetimes() {
        std::vector<bool> is_listed(world_.bodies.size());
        std::erase_if(game_.perishables, [&](Perishable& thing) {
            if (!world_.exists(thing.id)) return false;
            const Ticks lifetime = world_.kind_of(thing.id.slot).lifetime;
            is_listed[thing.id.slot] = true;
            thing.until = std::min(thing.until, world_.tick + lifetime);
            return lifetime == 0;
        });
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            const Ticks lifetime = world_.id_of(slot) ? world_.kind_of(slot).lifetime : 0;
            if (lifetime > 0 && !is_listed[slot])
                game_.perishables.push_back({world_.id_of(slot), world_.tick + lifetime});
        }
    }

    // Those that a spawner has lost for good stay lost, unless it has only now begun to respawn.
    void top_up(const std::vector<int32_t>& members) {
        std::vector<Outline::Spawner> before(members.size());
        for (size_t old = 0; old < old_.spawners.size(); ++old) {
            if (const std::optional<uint32_t> index = numbers_.spawners[old])
                before[*index] = old_.spawners[old];
        }
        for (uint32_t index = 0; index < members.size(); ++index) {
            const Spawner& spawner = definition_.spawners[index];
            const bool refills = spawner.respawn_after && !before[index].respawns;
            const int32_t missing = spawner.count - (refills ? members[index] : before[index].count);
            if (missing > 0) spawn_from(game_, index, missing);
        }
    }

    void carry_round() {
        Round& round = game_.round;
        const std::optional<Rounds>& rounds = definition_.rounds;
        if (!rounds) {
            round = {.all_down = round.all_down};
        } else if (round.number == 0) {
            begin_round(game_);
        } else if (!round.is_over() && rounds->time != old_.round_time) {
            const Tick began = round.ends ? round.ends - old_.round_time : world_.tick;
            round.ends = rounds->time == 0 ? Tick{} : std::max(began + rounds->time, world_.tick + 1);
        }
    }

    Game& game_;
    sim::World& world_;
    const Definition& definition_;
    const Outline& old_;
    const Renumbering& numbers_;
    std::vector<Slot> stateless_;  // monsters whose state is gone
};

}  // namespace

void carry_over(Game& game, State state, const Outline& old, const Renumbering& numbers) {
    Carrier(game, old, numbers).run(std::move(state));
}

}  // namespace lair::game
