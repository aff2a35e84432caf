#include "journal/validation.h"

#include <algorithm>
#include <cstdlib>

#include "core/walk.h"

namespace lair::journal {
namespace {

void require(bool holds, const char* what) {
    if (!holds) throw Damaged(std::string("the checkpoint has impossible ") + what);
}

bool is_amount(int64_t value) { return value >= -limits::kAmount && value <= limits::kAmount; }
bool is_time(Ticks ticks) { return ticks >= 0 && ticks <= limits::kSeconds * (limits::kTickRate + 1); }

// For `walk`: whether each id and slot, wherever it is, points at something.
struct IdCheck {
    const game::Schema& schema;
    const sim::WorldState& world;

    template <game::IsId Id>
    bool operator()(const Id& id) const {
        if constexpr (std::is_same_v<Id, sim::WeaponId>) {
            if (id == sim::kNoWeapon) return true;
        }
        return id < (schema.*game::table_of(id)).size();
    }

    // An id may outlive its entity, but it cannot be of one that is yet to come.
    bool operator()(const EntityId& id) const {
        return id.slot < world.bodies.size() && id.serial <= world.last_serial;
    }
    bool operator()(const game::Data& data) const { return game::is_sound(data.tables, data.root); }
    bool operator()(const game::Character::Item& item) const {
        return item.count > 0 && is_amount(item.count);
    }
    bool operator()(UsedSlot used) const {
        return used.slot < world.bodies.size() && world.bodies[used.slot].serial != 0;
    }
};

// What the types of the fields cannot say.
class Validator {
public:
    explicit Validator(const Checkpoint& checkpoint)
        : schema_(checkpoint.schema),
          world_(checkpoint.state.world),
          ai_(checkpoint.state.ai),
          game_(checkpoint.state.game) {}

    void check_tables() const {
        require(!world_.bodies.empty() && world_.bodies[0].serial == 0 &&
                    ai_.brains.size() <= world_.bodies.size() &&
                    schema_.buttons.size() <= limits::kAbilities && !schema_.teams.empty(),
                "sizes of tables");
        require(world_.tick.count >= 0 && game_.rounds_begun >= 0 && game_.rounds_begun < limits::kAmount &&
                    is_time(schema_.round_time),
                "times");
        for (const game::Schema::Weapon& weapon : schema_.weapons) require(is_time(weapon.windup), "weapons");
        for (const game::Schema::Spawner& spawner : schema_.spawners) require(spawner.count >= 0, "spawners");
        const auto is_area = [](const map::Rect& area) {
            return std::min({area.x, area.y, area.width, area.height}) >= 0 &&
                   std::max({area.x, area.y, area.width, area.height}) <= limits::kMapSide;
        };
        require(std::ranges::all_of(schema_.maps, is_area, &map::Atlas::Map::area) &&
                    std::ranges::all_of(schema_.doors, is_area, &game::Schema::Door::area) &&
                    std::ranges::all_of(schema_.spawners, is_area, &game::Schema::Spawner::area),
                "areas");
    }

    void check_entities() const {
        SlotSet free;
        for (const Slot slot : world_.free_slots) {
            require(slot > 0 && slot < world_.bodies.size() && world_.bodies[slot].serial == 0 &&
                        !free.contains(slot),
                    "free slots");
            free.insert(slot);
        }
        std::vector<Slot> players;
        uint32_t last_player = 0;
        for (const game::Player& player : game_.players) {
            require(is(player.id, sim::Role::kPlayer) && player.id.serial > last_player, "players");
            last_player = player.id.serial;
            players.push_back(player.id.slot);
        }
        require(players == world_.players && std::ranges::count(world_.bodies, sim::Role::kPlayer,
                                                                &sim::Body::role) == std::ssize(players),
                "players");
        for (Slot slot = 0; slot < world_.bodies.size(); ++slot) check_entity(slot);
    }

    void check_lists() const {
        for (const sim::Projectile& projectile : world_.projectiles)
            require(is_or_was(projectile.id, sim::Role::kProjectile), "projectiles");
        for (const game::Duel& duel : game_.duels)
            require(is_or_was(duel.monster, sim::Role::kMonster) && is_or_was_creature(duel.player), "duels");
        for (const game::Perishable& thing : game_.perishables)
            require(is_or_was(thing.id, sim::Role::kPickup), "pickups");
        for (const ai::PackCall& call : ai_.calls)
            require(is_or_was(call.caller, sim::Role::kMonster), "calls");
        for (const SlotSet* set : {&ai_.sleepless, &ai_.starting})
            set->for_each(
                [&](Slot slot) { require(world_.bodies[slot].role == sim::Role::kMonster, "monsters"); });
    }

    void check_scripts() const {
        const game::ScriptState& script = game_.script;
        require(
            game::is_sound(script.storage) && is_amount(script.storage_size) && is_amount(script.swept_size),
            "storage");
        game_.storages.for_each(
            [&](Slot slot) { require(game_.storages[slot] < script.storage.size(), "storage"); });
        for (const game::Departed& departed : game_.departed)
            require(departed.storage == 0 || departed.storage < script.storage.size(), "storage");
        const auto check_values = [](const std::vector<game::PublishedValue>& values) {
            for (const game::PublishedValue& value : values)
                require(game::why_not_sendable(value.data).empty(), "published values");
        };
        check_values(script.published);
        game_.own_values.for_each([&](Slot slot) { check_values(game_.own_values[slot]); });
    }

    // Only a state that goes on where it stood has places that matter.
    void check_places(const game::Definition& definition) const {
        const map::Grid& walls = definition.walls;
        require(game_.open_doors.size() == definition.doors.size(), "doors");
        require(ai_.shared_goals.size() <= ai::kMostSharedGoals, "routes");
        for (const ai::SharedGoal& goal : ai_.shared_goals) require(walls.contains(goal.cell), "routes");
        for (Slot slot = 1; slot < world_.bodies.size(); ++slot) {
            const sim::Body& body = world_.bodies[slot];
            const sim::GridStep& step = world_.grid_steps[slot];
            if (body.serial == 0) continue;
            require(walls.contains(map::cell_of(body.position)), "positions");
            const bool holds_cells = definition.config.on_grid && body.is_living();
            require(holds_cells ? walls.contains(step.from) && walls.contains(step.to) &&
                                      step.speed >= Fixed{} && step.spare >= Fixed{}
                                : !world_.stepping.contains(slot),
                    "cells");
            if (body.role == sim::Role::kMonster)
                require(walls.contains(map::cell_of(ai_.brains[slot].home)), "homes");
            require(!ai_.routes[slot].is_detour || !definition.config.on_grid, "routes");
            for (const Vec2 point : ai_.routes[slot].waypoints)
                require(walls.contains(map::cell_of(point)), "routes");
        }
    }

private:
    bool is(EntityId id, sim::Role role) const {
        return id && world_.bodies[id.slot].serial == id.serial && world_.bodies[id.slot].role == role;
    }

    bool is_or_was(EntityId id, sim::Role role) const {
        return !id || world_.bodies[id.slot].serial != id.serial || is(id, role);
    }

    bool is_or_was_creature(EntityId id) const {
        return is_or_was(id, sim::Role::kPlayer) || is(id, sim::Role::kMonster);
    }

    void check_combat(Slot slot) const {
        const sim::Body& body = world_.bodies[slot];
        const std::vector<sim::ActiveStatus>& statuses = world_.statuses[slot];
        require(world_.bearers.contains(slot) != statuses.empty() && (statuses.empty() || body.is_creature()),
                "statuses");
        for (const sim::ActiveStatus& active : statuses) {
            require(active.stacks > 0 && active.shield >= 0 &&
                        std::ranges::count(statuses, active.status, &sim::ActiveStatus::status) == 1,
                    "statuses");
        }
        require(
            !world_.thrusting.contains(slot) ||
                (body.is_living() && within(world_.thrusts[slot].step, {}, Fixed::of(2 * limits::kSpeed)) &&
                 is_amount(world_.thrusts[slot].left)),
            "thrusts");
        require(world_.lingering.contains(slot) == (body.role == sim::Role::kGround), "grounds");
        const EntityId owner = world_.owners[slot];
        require(!owner || (body.role == sim::Role::kMonster && is_or_was_creature(owner) &&
                           owner.serial < body.serial),
                "owners");
        require(body.is_creature() || !(world_.queued_uses.contains(slot) || game_.in_zones.contains(slot) ||
                                        world_.attributes.contains(slot)),
                "things");
    }

    void check_entity(Slot slot) const {
        const sim::Body& body = world_.bodies[slot];
        if (body.serial == 0)
            return require(body.role == sim::Role::kNone && body.kind == 0 && body.health == 0, "free slots");
        require(body.serial <= world_.last_serial && body.role == schema_.kinds[body.kind].role &&
                    body.health >= 0 && (body.is_creature() || body.health == 0),
                "bodies");
        check_combat(slot);
        const std::vector<sim::Holding>& inventory = world_.inventories[slot];
        for (const sim::Holding& own : inventory) {
            require(body.role == sim::Role::kPlayer && own.count > 0 && is_amount(own.count) &&
                        std::ranges::count(inventory, own.kind, &sim::Holding::kind) == 1,
                    "inventories");
        }
        require(world_.piles[slot].count > 0 && is_amount(world_.piles[slot].count), "piles");
        const std::optional<game::SpawnerId> spawner = game_.spawned_by[slot];
        require(!spawner || (schema_.spawners[*spawner].kind == body.kind && body.role != sim::Role::kPlayer),
                "spawners");
        for (const sim::StatAmount stat : world_.stats[slot]) require(is_amount(stat.amount), "stats");
        const sim::Action& action = world_.actions[slot];
        const bool is_acting = world_.tick < action.start + action.duration;
        require((!is_acting || body.is_creature()) && std::abs(int64_t{action.duration}) < limits::kAmount &&
                    action.rewind >= 0,
                "actions");
        for (const ai::ThreatTable::Entry& entry : ai_.threats[slot].entries) {
            require(entry.player ? entry.threat >= 0 && entry.threat < int64_t{1} << 45 : entry.threat == 0,
                    "threats");
        }
        const ai::Blackboard& blackboard = ai_.blackboards[slot];
        require((body.role != sim::Role::kMonster || slot < ai_.brains.size()) &&
                    is_or_was_creature(blackboard.summoner) && is_amount(blackboard.minions),
                "brains");
    }

    const game::Schema& schema_;
    const sim::WorldState& world_;
    const ai::AiState& ai_;
    const game::GameState& game_;
};

}  // namespace

void validate(const Checkpoint& checkpoint, const game::Definition& definition) {
    const IdCheck check{checkpoint.schema, checkpoint.state.world};
    require(walk(checkpoint.schema, check) && walk(checkpoint.state, check), "ids");
    const Validator validator(checkpoint);
    validator.check_tables();
    validator.check_entities();
    validator.check_lists();
    validator.check_scripts();
    if (checkpoint.schema.ground == game::ground_of(definition)) validator.check_places(definition);
}

}  // namespace lair::journal
