#include "sim/world.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "core/walk.h"
#include "sim/attributes.h"
#include "sim/formulas.h"

namespace lair::sim {
namespace {

// The item whose `member` is `key`, or one at its defaults.
template <class Item, class Key>
Item find_item(const std::vector<Item>& items, Key Item::* member, Key key) {
    const auto found = std::ranges::find(items, key, member);
    return found == items.end() ? Item{} : *found;
}

template <class Item, class Key>
Item& find_or_add(std::vector<Item>& items, Key Item::* member, Key key) {
    const auto found = std::ranges::find(items, key, member);
    Item& item = found == items.end() ? items.emplace_back() : *found;
    item.*member = key;
    return item;
}

bool holds_cells(const World& world, Slot slot) {
    return world.config->on_grid && world.bodies[slot].is_living();
}

// What a pet has set going counts for its owner once the pet is gone.
void hand_over(World& world, EntityId pet, EntityId owner) {
    for (Projectile& projectile : world.projectiles) {
        if (projectile.owner == pet) projectile.owner = owner;
    }
    world.lingering.for_each([&](Slot slot) {
        if (world.grounds[slot].owner == pet) world.edit(world.grounds, slot).owner = owner;
    });
    world.bearers.for_each([&](Slot slot) {
        for (size_t index = 0; index < world.statuses[slot].size(); ++index) {
            if (world.statuses[slot][index].source == pet)
                world.edit(world.statuses, slot)[index].source = owner;
        }
    });
}

}  // namespace

World::World(const Config& world_config, const map::Grid& world_walls, const map::Grid& world_grid)
    : config(&world_config),
      walls(&world_walls),
      grid(&world_grid),
      index(grid->width(), grid->height(), config->atlas) {
    for (const Kind& kind : config->kinds) {
        has_fixed_bodies =
            has_fixed_bodies || ((kind.traits & kFixed) != 0 && !config->on_grid && config->separation);
        if (kind.role != Role::kGround) widest = std::max(widest, kind.radius);
    }
    for (const Weapon& weapon : config->weapons) {
        if (weapon.max_rewind > 0) history_depth = std::max(history_depth, weapon.max_rewind + 1);
    }
    counts_players = has_formula_on_players(*config);
    if (config->on_grid) held = map::Grid(grid->width(), grid->height());
    bodies.emplace_back();  // slot 0, which the empty id points at
}

int32_t World::stat(Slot slot, StatId id) const {
    const auto found = std::ranges::find(stats[slot], id, &StatAmount::stat);
    return found == stats[slot].end() ? kind_of(slot).stats[id] : found->amount;
}

std::vector<int32_t> World::stats_of(Slot slot) const {
    std::vector<int32_t> values = kind_of(slot).stats;
    for (const StatAmount own : stats[slot]) values[own.stat] = own.amount;
    return values;
}

int32_t World::modified_stat(Slot slot, StatId id) const {
    int64_t value = stat(slot, id);
    for_each_modifier(slot, [&](const Modifiers& modifiers, int64_t times) {
        value += times * find_item(modifiers.bonuses, &StatAmount::stat, id).amount;
    });
    return static_cast<int32_t>(std::clamp<int64_t>(value, -limits::kAmount, limits::kAmount));
}

std::vector<int32_t> World::modified_stats_of(Slot slot) const {
    std::vector<int32_t> values = stats_of(slot);
    for_each_modifier(slot, [&](const Modifiers& modifiers, int32_t) {
        for (const StatAmount bonus : modifiers.bonuses) values[bonus.stat] = modified_stat(slot, bonus.stat);
    });
    return values;
}

int32_t World::score_of(TeamId team) const { return find_item(team_scores, &TeamScore::team, team).score; }

int32_t World::count_players(TeamId team) const {
    return static_cast<int32_t>(
        std::ranges::count_if(players, [&](Slot slot) { return bodies[slot].team == team; }));
}

int32_t World::stacks(Slot slot, StatusId id) const {
    return find_item(statuses[slot], &ActiveStatus::status, id).stacks;
}

Holding World::holding(Slot slot, KindId item) const {
    return find_item(inventories[slot], &Holding::kind, item);
}

bool World::are_rivals(EntityId one, EntityId other) const {
    const auto is_player = [&](EntityId id) { return exists(id) && bodies[id.slot].role == Role::kPlayer; };
    return credit_for(one) != credit_for(other) && is_player(credit_for(one)) && is_player(credit_for(other));
}

WeaponId World::weapon_on(Slot slot, size_t button) const {
    for (const Holding& own : inventories[slot]) {
        const WeaponId weapon =
            own.is_equipped ? config->kinds[own.kind].item->weapons.at(button) : kNoWeapon;
        if (weapon != kNoWeapon) return weapon;
    }
    const WeaponId granted =
        find_item(abilities[slot], &Ability::button, static_cast<ButtonId>(button)).granted;
    return granted == kNoWeapon ? kind_of(slot).weapons.at(button) : granted;
}

Tick World::ready_at(Slot slot, size_t button) const {
    if (bodies[slot].role == Role::kPlayer)
        return find_item(abilities[slot], &Ability::button, static_cast<ButtonId>(button)).ready_at;
    return find_item(cooldowns[slot], &Cooldown::weapon, kind_of(slot).weapons.at(button)).ready_at;
}

// Whether one is in range is a coin toss, so the answers are gathered with no branch.
uint64_t World::which_within(std::span<const Slot> slots, Vec2 centre, Fixed range) const {
    const Body* const all = bodies.data();
    const Squared limit = squared(range);
    uint64_t far = 0;
    for (size_t i = slots.size(); i-- > 0;) {
        far =
            far * 2 + (static_cast<uint64_t>(limit - distance_squared(all[slots[i]].position, centre)) >> 63);
    }
    return slots.size() == 64 ? ~far : ~far & ((uint64_t{1} << slots.size()) - 1);
}

EntityId add_entity(World& world, KindId kind, Vec2 at) {
    const Kind& definition = world.config->kinds[kind];
    const bool is_player = definition.role == Role::kPlayer;
    if (!world.has_room_for(definition)) return {};
    if (world.last_serial == std::numeric_limits<uint32_t>::max()) {
        throw std::overflow_error("the room has used every entity id");
    }
    if (world.free_slots.empty()) {
        world.free_slots.push_back(static_cast<Slot>(world.bodies.size()));
        world.bodies.emplace_back();
    }
    const Slot slot = world.free_slots.back();
    world.free_slots.pop_back();
    world.bodies[slot] = {.position = at,
                          .serial = ++world.last_serial,
                          .health = definition.max_health,
                          .kind = kind,
                          .role = definition.role,
                          .team = definition.team,
                          .traits = definition.traits};
    if (definition.role == Role::kMonster) world.monster_teams |= team_bit(definition.team);
    world.index.insert(slot, at);
    hold_cell(world, slot);
    if (is_player) world.players.push_back(slot);
    if (definition.has_formulas()) refresh(world, slot);
    if (is_player) refresh_all(world);
    return world.id_of(slot);
}

void remove_entity(World& world, Slot slot) {
    const bool was_player = world.bodies[slot].role == Role::kPlayer;
    if (was_player) std::erase(world.players, slot);
    if (world.owners[slot]) hand_over(world, world.id_of(slot), world.owners[slot]);
    release_cells(world, slot);
    world.index.erase(slot, world.bodies[slot].position);
    world.bodies[slot] = {};
    erase_slot<WorldState>(world, slot);
    world.free_slots.push_back(slot);
    if (was_player) refresh_all(world);
}

void rebuild(World& world) {
    for (Slot slot = 1; slot < world.bodies.size(); ++slot) {
        if (world.id_of(slot)) world.index.insert(slot, world.bodies[slot].position);
        world.has_had_pets = world.has_had_pets || world.owners[slot];
        if (!holds_cells(world, slot) || !world.grid_steps.contains(slot)) continue;
        set_held(world, slot, world.grid_steps[slot].from, true);
        set_held(world, slot, world.grid_steps[slot].to, true);
    }
}

void hold_cell(World& world, Slot slot) {
    if (!holds_cells(world, slot)) return;
    const map::Cell cell = map::cell_of(world.bodies[slot].position);
    world.edit(world.grid_steps, slot) = {cell, cell};
    set_held(world, slot, cell, true);
}

void release_cells(World& world, Slot slot) {
    const GridStep& step = world.grid_steps[slot];
    if (!holds_cells(world, slot) || !world.held.contains(step.from)) return;
    set_held(world, slot, step.from, false);
    set_held(world, slot, step.to, false);
    world.grid_steps.erase(slot);
    world.stepping.erase(slot);
}

void add_to_score(World& world, TeamId team, int64_t points) {
    int32_t& score = find_or_add(world.team_scores, &TeamScore::team, team).score;
    score = static_cast<int32_t>(std::clamp<int64_t>(score + points, -limits::kAmount, limits::kAmount));
}

void set_stat(World& world, Slot slot, StatAmount value) {
    find_or_add(world.edit(world.stats, slot), &StatAmount::stat, value.stat).amount =
        std::clamp(value.amount, -limits::kAmount, limits::kAmount);
    if (world.kind_of(slot).has_formulas()) refresh(world, slot);
}

void add_to_stat(World& world, Slot slot, StatAmount change) {
    set_stat(world, slot, {change.stat, world.stat(slot, change.stat) + change.amount});
}

void set_ready_at(World& world, Slot slot, size_t button, Tick when) {
    if (world.bodies[slot].role == Role::kPlayer) {
        find_or_add(world.edit(world.abilities, slot), &Ability::button, static_cast<ButtonId>(button))
            .ready_at = when;
    } else {
        find_or_add(world.edit(world.cooldowns, slot), &Cooldown::weapon, world.weapon_on(slot, button))
            .ready_at = when;
    }
}

void grant(World& world, Slot slot, ButtonId button, WeaponId weapon) {
    find_or_add(world.edit(world.abilities, slot), &Ability::button, button).granted = weapon;
}

void raise(World& world, EventType type, EntityId source, EntityId target, EntityId subject, int32_t amount,
           WeaponId weapon) {
    const auto base_of = [&](EntityId id) {
        return world.exists(id) ? std::optional(world.kind_of(id.slot).base) : std::nullopt;
    };
    world.raised.push_back({type, source, target, subject, world.bodies[subject.slot].position, amount,
                            base_of(source), base_of(target), weapon});
}

void announce(World& world, EventType type, int32_t amount) { raise(world, type, {}, {}, {}, amount); }

}  // namespace lair::sim
