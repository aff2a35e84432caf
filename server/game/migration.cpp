#include "game/migration.h"

#include <algorithm>
#include <utility>

#include "ai/rule_timers.h"
#include "core/walk.h"
#include "game/doors.h"
#include "game/rounds.h"
#include "game/spawning.h"
#include "game/teams.h"
#include "game/zones.h"
#include "map/collision.h"
#include "sim/attributes.h"
#include "sim/combat.h"
#include "sim/placement.h"

namespace lair::game {
namespace {

// For `walk`. What holds an id of something that is gone goes too, unless the id has a value to fall back on.
struct Renumberer {
    const Renumbering& numbers;

    template <IsId Id>
    bool operator()(Id& id) const {
        const std::optional<Id> now = numbers[id];
        if constexpr (std::is_same_v<Id, sim::WeaponId>) {
            id = now.value_or(sim::kNoWeapon);
        } else {
            id = now.value_or(Id{});
        }
        return now || std::is_same_v<Id, sim::WeaponId> || std::is_same_v<Id, sim::PatrolId> ||
               std::is_same_v<Id, sim::TeamId>;
    }
};

class Migration {
public:
    Migration(Game& game, const Schema& old, const Renumbering& numbers)
        : game_(game), world_(game.world), definition_(*game.definition), old_(old), numbers_(numbers) {}

    void run(SavedGame state) {
        install(std::move(state));
        const std::vector<int32_t> members = thin_out();
        world_.actions.for_each([&](Slot slot) { fit_action(slot); });
        std::erase_if(world_.raised, [&](sim::Event& event) {
            // Only a format 1 game can have one of these waiting, as an event of its world's own.
            if (numbers_[event.type] > sim::kLeave && numbers_[event.type] <= sim::kSay) return true;
            if (event.type != sim::kCleared) return false;
            const std::optional<GroupId> group = numbers_[static_cast<GroupId>(event.amount)];
            event.amount = group.value_or(GroupId{});
            return !group;
        });

        // Apart from the rest, as a body keeps its slot whatever is gone.
        std::vector<sim::Body> bodies = std::move(world_.bodies);
        const Renumberer renumber{numbers_};
        walk<sim::WorldState>(world_, renumber);
        walk<ai::AiState>(game_.ai, renumber);
        walk<GameState>(game_, renumber);
        world_.bodies = std::move(bodies);
        game_.group_sizes.assign(definition_.groups.size(), 0);
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            if (world_.id_of(slot)) renumber_body(slot);
        }
        if (game_.round.winner == sim::kNoTeam) game_.round.winner.reset();
        // Players first, as formulas count them by team.
        for (const Slot slot : world_.players) fit_team(slot);
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            if (world_.bodies[slot].is_creature()) fit_creature(slot);
        }

        fit_lifetimes();
        top_up(members);
        fit_round();
        fit_zones(game_);
    }

private:
    void install(SavedGame state) {
        place_doors(game_, state.game.open_doors);
        static_cast<sim::WorldState&>(world_) = std::move(state.world);
        static_cast<ai::AiState&>(game_.ai) = std::move(state.ai);
        static_cast<GameState&>(game_) = std::move(state.game);
        sim::rebuild(world_);
    }

    // Removes what has no kind, weapon or spawner any more, and what a spawner has too many of. Gives how
    // many each new spawner has left, with those that it is about to respawn.
    std::vector<int32_t> thin_out() {
        std::erase_if(world_.projectiles, [&](const sim::Projectile& projectile) {
            if (numbers_[projectile.weapon]) return false;
            if (world_.exists(projectile.id)) discard(game_, projectile.id.slot);
            return true;
        });
        world_.lingering.for_each([&](Slot slot) {
            const std::optional<sim::WeaponId> weapon = numbers_[world_.grounds[slot].weapon];
            if (!weapon || !world_.config->weapons[*weapon].ground) discard(game_, slot);
        });
        std::vector<int32_t> members(definition_.spawners.size());
        const auto admit = [&](SpawnerId old) {
            const std::optional<SpawnerId> now = numbers_[old];
            if (!now || members[*now] == definition_.spawners[*now].count) return false;
            ++members[*now];
            return true;
        };
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            const sim::Body& body = world_.bodies[slot];
            if (!world_.id_of(slot) || body.role == sim::Role::kPlayer) continue;
            const std::optional<SpawnerId> spawner = game_.spawned_by[slot];
            if (spawner ? !admit(*spawner) : !numbers_[body.kind]) discard(game_, slot);
        }
        std::erase_if(game_.respawns, [&](Respawn& respawn) {
            if (!admit(respawn.spawner)) return true;
            const std::optional<Ticks> after = definition_.spawners[*numbers_[respawn.spawner]].respawn_after;
            if (after) respawn.due = std::min(respawn.due, world_.tick + *after);
            return !after;
        });
        return members;
    }

    void fit_action(Slot slot) {
        const std::optional<sim::WeaponId> weapon = numbers_[world_.actions[slot].weapon];
        if (!weapon) {
            sim::cancel_action(world_, slot);
            world_.actions.erase(slot);
        } else if (world_.is_acting(slot)) {
            // A blow lands once, and no later than it would have, whatever becomes of its wind-up.
            sim::Action& action = world_.edit(world_.actions, slot);
            const Tick end = action.start + action.duration;
            const Ticks sooner = old_.weapons[action.weapon].windup - world_.config->weapons[*weapon].windup;
            action.start = std::min(action.start + sooner, world_.tick + 1);
            action.duration = static_cast<Ticks>(end - action.start);
        }
    }

    void renumber_body(Slot slot) {
        sim::Body& body = world_.bodies[slot];
        const Fixed old_radius = old_.kinds[body.kind].wall_radius;
        if (!numbers_[body.state]) stateless_.insert(slot);
        walk(body, Renumberer{numbers_});
        if (const std::optional<SpawnerId> index = game_.spawned_by[slot]) {
            const Spawner& spawner = definition_.spawners[*index];
            body.kind = spawner.kind;  // only its spawner knows which of the kinds of one name is meant
            if (spawner.group) ++game_.group_sizes[*spawner.group];
            if (spawner.patrol != game_.ai.blackboards[slot].patrol)
                game_.ai.blackboards.edit(slot).patrol = spawner.patrol;
        }
        if (world_.kind_of(slot).wall_radius != old_radius) resized_.insert(slot);
    }

    void drop_lost_teams(Slot slot) {
        if (world_.teams[slot] == sim::kNoTeam) world_.teams.erase(slot);
        if (world_.defections[slot] == sim::kNoTeam) world_.defections.erase(slot);
        if (!world_.statuses.contains(slot)) return;
        for (sim::ActiveStatus& active : world_.edit(world_.statuses, slot)) {
            if (active.team == sim::kNoTeam || !world_.config->statuses[active.status].charms)
                active.team.reset();
        }
    }

    // A player whose team is gone, or whose world now deals players to teams, gets one.
    void fit_team(Slot slot) {
        drop_lost_teams(slot);
        const sim::TeamId team = world_.kind_of(slot).team;
        if (!world_.teams[slot] && (player_teams(*world_.config) & sim::team_bit(team)) == 0)
            world_.edit(world_.teams, slot) = team_for(world_, world_.bodies[slot].kind, {});
        world_.bodies[slot].team = sim::derive_team(world_, slot);
    }

    void fit_statuses(Slot slot) {
        if (!world_.statuses.contains(slot)) return;
        for (sim::ActiveStatus& active : world_.edit(world_.statuses, slot)) {
            const sim::Status& status = world_.config->statuses[active.status];
            active.stacks = std::min(active.stacks, status.max_stacks);
            active.next_effect = std::min(active.next_effect, world_.tick + status.every);
            if (!status.shield) active.shield = 0;
        }
        if (!world_.statuses[slot].empty()) return;
        world_.statuses.erase(slot);
        world_.bearers.erase(slot);
    }

    void fit_creature(Slot slot) {
        sim::Body& body = world_.bodies[slot];
        const sim::Kind& kind = world_.kind_of(slot);
        drop_lost_teams(slot);
        fit_statuses(slot);
        const bool changes_solidity = ((body.traits ^ kind.traits) & sim::kNotSolid) != 0;
        if (changes_solidity) sim::release_cells(world_, slot);
        sim::refresh(world_, slot, sim::Keep::kHitPoints);
        if (changes_solidity) sim::teleport(world_, slot, body.position);
        if (resized_.contains(slot) && !world_.config->on_grid) {
            sim::set_position(world_, slot, map::push_out(*world_.grid, body.position, kind.wall_radius));
            if (body.role == sim::Role::kMonster) {
                Vec2& home = game_.ai.brains[slot].home;
                if (!world_.grid->blocked(map::cell_of(home)))
                    home = map::push_out(*world_.grid, home, kind.wall_radius);
            }
        }
        if (body.role == sim::Role::kMonster) return fit_brain(slot, !stateless_.contains(slot));
        // One who was out for the round may now respawn.
        if (!body.is_living() && kind.respawns && std::ranges::count(world_.dead, world_.id_of(slot)) == 0)
            world_.dead.push_back(world_.id_of(slot));
    }

    void fit_brain(Slot slot, bool has_state) {
        ai::AiSystem& ai = game_.ai;
        const ai::Blackboard& blackboard = ai.blackboards[slot];
        if (blackboard.waypoint != 0 &&
            blackboard.waypoint >= world_.config->patrols[blackboard.patrol].points.size())
            ai.blackboards.edit(slot).waypoint = 0;
        ai::find_zone(ai, world_, slot);
        sim::Body& body = world_.bodies[slot];
        const ai::Program& program = ai.programs[body.kind];
        if (!program.senses.uses_threat) ai.threats.erase(slot);
        const ai::State* state = has_state ? program.state_shown_as(body.state) : nullptr;
        if (state == nullptr) return ai::start_over(ai, world_, slot);
        ai.brains[slot].state = static_cast<ai::StateIndex>(state - program.states.data());
        body.invulnerable = state->invulnerable;
        body.state_traits = state->traits;
        sim::Intents unused;
        ai::Monster monster{world_, ai, unused, slot};
        ai::set_rule_timers(monster);
        if (!state->may_sleep || ai.sleep_distance == Fixed{}) ai::wake(ai, slot);
    }

    void fit_lifetimes() {
        std::vector<bool> is_listed(world_.bodies.size());
        std::erase_if(game_.perishables, [&](Perishable& thing) {
            if (!world_.exists(thing.id)) return false;
            const Ticks lifetime = lifetime_of(game_, thing.id.slot);
            is_listed[thing.id.slot] = true;
            thing.until = std::min(thing.until, world_.tick + lifetime);
            return lifetime == 0;
        });
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            const Ticks lifetime = world_.id_of(slot) ? lifetime_of(game_, slot) : 0;
            if (lifetime > 0 && !is_listed[slot])
                game_.perishables.push_back({world_.id_of(slot), world_.tick + lifetime});
        }
    }

    // Those that a spawner has lost for good stay lost, unless it has only now begun to respawn.
    void top_up(const std::vector<int32_t>& members) {
        std::vector<Schema::Spawner> before(members.size());
        for (size_t old = 0; old < old_.spawners.size(); ++old) {
            if (const std::optional<SpawnerId> index = numbers_[static_cast<SpawnerId>(old)])
                before[*index] = old_.spawners[old];
        }
        for (uint32_t index = 0; index < members.size(); ++index) {
            const Spawner& spawner = definition_.spawners[index];
            const bool refills = spawner.respawn_after && !before[index].respawns;
            const int32_t missing = spawner.count - (refills ? members[index] : before[index].count);
            if (missing > 0 && std::ranges::count(game_.idle_spawners, SpawnerId{index}) == 0)
                spawn_from(game_, SpawnerId{index}, missing);
        }
    }

    void fit_round() {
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
    const Schema& old_;
    const Renumbering& numbers_;
    SlotSet stateless_;  // those whose state is gone
    SlotSet resized_;
};

}  // namespace

void migrate(Game& game, SavedGame state, const Schema& old, const Renumbering& numbers) {
    Migration(game, old, numbers).run(std::move(state));
}

}  // namespace lair::game
