#include "journal/upgrades.h"

#include <array>
#include <string_view>
#include <utility>

#include "journal/format.h"

namespace lair::journal {
namespace {

using Name = const std::string&;

const std::vector<int64_t>& numbers(const Columns& columns, Name name) {
    static const Column none;
    const auto found = columns.find(name);
    return (found == columns.end() ? none : found->second).numbers;
}

int64_t number(const Columns& columns, Name name, int64_t row) {
    const std::vector<int64_t>& all = numbers(columns, name);
    if (row < 0 || row >= std::ssize(all))
        throw Damaged("the checkpoint's column '" + name + "' is too short");
    return all[row];
}

void add(Columns& columns, Name name, int64_t value) { columns[name].numbers.push_back(value); }

// Takes out the columns of a field and of all its parts, by what follows its name.
Columns take(Columns& columns, Name field) {
    Columns taken;
    for (auto next = columns.lower_bound(field); next != columns.end() && next->first.starts_with(field);) {
        const std::string rest = next->first.substr(field.size());
        const auto own = next++;
        if (rest.empty() || rest.find_first_of(".#@") == 0)
            taken[rest] = std::move(columns.extract(own).mapped());
    }
    return taken;
}

void rename(Columns& columns, Name from, Name to) {
    for (auto& [rest, column] : take(columns, from)) columns[to + rest] = std::move(column);
}

void drop(Columns& columns, Name from, Name /*to*/) { take(columns, from); }

// ---- Format 1, which had a row for every slot in every table.

// The slots of entities, among the first `count`.
std::vector<int64_t> used_slots(const Columns& columns, int64_t count) {
    std::vector<int64_t> slots;
    for (int64_t slot = 1; slot < count; ++slot) {
        if (number(columns, "state.world.bodies.serial", slot) != 0) slots.push_back(slot);
    }
    return slots;
}

// `from` is a table or a field of one, and `to` a sparse table or a field of one.
void make_sparse(Columns& columns, Name from, Name to) {
    const int64_t count = number(columns, from.substr(0, from.find('.', from.find('.') + 1)) + "#", 0);
    const std::vector<int64_t> slots = used_slots(columns, count);
    for (const auto& [rest, column] : take(columns, from)) {
        if (rest == "#" || slots.empty()) continue;
        const int64_t width = std::ssize(column.numbers) / count;
        std::vector<int64_t>& kept = columns[to + rest].numbers;
        for (const int64_t slot : slots)
            kept.insert(kept.end(), column.numbers.begin() + slot * width,
                        column.numbers.begin() + (slot + 1) * width);
    }
    columns[to.substr(0, to.find('.', to.find('.', to.find('.') + 1) + 1)) + "@"].numbers = slots;
}

// From a list of ids, some of which may be of entities that have gone.
void make_set(Columns& columns, Name from, Name to) {
    const std::vector<int64_t> slots = numbers(columns, from + ".slot");
    for (int64_t row = 0; row < std::ssize(slots); ++row) {
        if (number(columns, "state.world.bodies.serial", slots[row]) ==
            number(columns, from + ".serial", row))
            add(columns, to, slots[row]);
    }
    take(columns, from);
}

void find_engaged(Columns& columns, Name from, Name to) {
    for (const int64_t slot : used_slots(columns, std::ssize(numbers(columns, from)))) {
        if (number(columns, from, slot) != 0) add(columns, to, slot);
    }
}

void list_origins(Columns& columns, Name from, Name to) {
    constexpr int64_t kNoSpawner = 0xffffffff;
    for (const int64_t slot : used_slots(columns, std::ssize(numbers(columns, from)))) {
        if (number(columns, from, slot) == kNoSpawner) continue;
        add(columns, to + "@", slot);
        add(columns, to + "#", 1);
        add(columns, to, number(columns, from, slot));
    }
    take(columns, from);
}

void list_stats(Columns& columns, Name from, Name to) {
    const int64_t count = number(columns, "schema.stats#", 0);
    if (count < 0 || count > std::ssize(numbers(columns, from)))
        throw Damaged("the checkpoint has too few stats");
    for (const int64_t slot : used_slots(columns, count == 0 ? 0 : number(columns, "state.actors#", 0))) {
        add(columns, to + "@", slot);
        add(columns, to + "#", count);
        for (int64_t stat = 0; stat < count; ++stat) {
            add(columns, to + ".stat", stat);
            add(columns, to + ".amount", number(columns, from, slot * count + stat));
        }
    }
    take(columns, from);
}

// From a weapon and a cooldown for each of eight buttons.
void list_abilities(Columns& columns, Name from, Name /*to*/) {
    constexpr int64_t kButtons = 8;
    for (const int64_t slot : used_slots(columns, number(columns, from + "#", 0))) {
        const bool is_player =
            number(columns, "state.world.bodies.role", slot) == static_cast<int>(sim::Role::kPlayer);
        const std::string to = is_player ? "state.world.abilities" : "state.world.cooldowns";
        const int64_t kind = static_cast<uint16_t>(number(columns, "state.world.bodies.kind", slot));
        const int64_t since = number(columns, from + ".cooldowns.since", slot);
        if (!is_tick(since)) throw Damaged("the checkpoint has an impossible cooldown");
        int64_t count = 0;
        for (int64_t button = 0; button < kButtons; ++button) {
            const int64_t weapon = number(columns, from + ".weapons", slot * kButtons + button);
            const auto left =
                static_cast<Ticks>(number(columns, from + ".cooldowns.left", slot * kButtons + button));
            const bool is_own = weapon == number(columns, "schema.kinds.weapons", kind * kButtons + button);
            if (is_own && left == 0) continue;
            ++count;
            add(columns, to + ".ready_at", left == 0 ? 0 : since + left);
            add(columns, to + (is_player ? ".button" : ".weapon"), is_player ? button : weapon);
            if (is_player) add(columns, to + ".granted", is_own ? int64_t{sim::kNoWeapon} : weapon);
        }
        if (count == 0) continue;
        add(columns, to + "@", slot);
        add(columns, to + "#", count);
    }
}

struct Upgrade {
    uint32_t format = 0;  // the last that had the column so
    std::string_view from;
    std::string_view to;
    void (*convert)(Columns&, Name from, Name to) = rename;
};

// In the order in which they are made. A new field needs no row, as it keeps its default.
constexpr auto kUpgrades = std::to_array<Upgrade>({
    {1, "outline", "schema"},
    {1, "state.bodies.revision", "", drop},
    {1, "state.seed", "state.world.seed"},
    {1, "state.tick", "state.world.tick"},
    {1, "state.last_serial", "state.world.last_serial"},
    {1, "state.bodies", "state.world.bodies"},
    {1, "state.free_slots", "state.world.free_slots"},
    {1, "state.player_slots", "state.world.players"},
    {1, "state.fallen", "state.world.dead"},
    {1, "state.flights.side", "state.flights.team"},
    {1, "state.flights", "state.world.projectiles"},
    {1, "state.events", "state.world.raised"},
    {1, "state.moving", "state.world.moving", make_set},
    {1, "state.acting", "state.world.acting", make_set},
    {1, "state.striding", "state.world.stepping", make_set},
    {1, "state.stats", "state.world.stats", list_stats},
    {1, "state.actors", "", list_abilities},
    {1, "state.actors.action", "state.world.actions", make_sparse},
    {1, "state.actors.attacker", "state.world.injuries.attacker", make_sparse},
    {1, "state.actors.hit_at", "state.world.injuries.hit_at", make_sparse},
    {1, "state.actors.died_at", "state.world.injuries.died_at", make_sparse},
    {1, "state.actors.stride", "state.world.grid_steps", make_sparse},
    {1, "state.actors.teleports", "state.world.teleports", make_sparse},
    {1, "state.actors", "", drop},
    {1, "schema.kinds.weapons", "", drop},
    {1, "schema.kinds.states", "", drop},
    // No shot is judged by a tick from before a restart, and monsters search for their paths again.
    {1, "state.past", "", drop},
    {1, "state.routes", "", drop},
    {1, "state.unused_routes", "", drop},
    {1, "state.route_queue", "", drop},
    {1, "state.brains.route", "", drop},
    {1, "state.brains.progress_at", "", drop},
    {1, "state.brains.target.serial", "state.ai.engaged", find_engaged},
    {1, "state.brains.offset", "state.ai.blackboards.offset", make_sparse},
    {1, "state.memories", "state.ai.blackboards", make_sparse},
    {1, "state.threats", "state.ai.threats", make_sparse},
    // Between ticks, only a new monster's entry actions had summonses waiting.
    {1, "state.summons.summoner", "state.ai.starting", make_set},
    {1, "state.summons", "", drop},
    {1, "state.brains", "state.ai.brains"},
    {1, "state.sleepless", "state.ai.sleepless"},
    {1, "state.last_pack", "state.ai.last_pack"},
    {1, "state.calls", "state.ai.calls"},
    {1, "state.disbanding", "state.ai.disbanding"},
    {1, "state.disbanded", "state.ai.disbanded"},
    {1, "state.players", "state.game.players"},
    {1, "state.respawns", "state.game.respawns"},
    {1, "state.perishables", "state.game.perishables"},
    {1, "state.duels", "state.game.duels"},
    {1, "state.open_doors", "state.game.open_doors"},
    {1, "state.round", "state.game.round"},
    {1, "state.rounds_begun", "state.game.rounds_begun"},
    {1, "state.spawned_by", "state.game.spawned_by", list_origins},
    {1, "state.group_sizes", "", drop},
});

}  // namespace

void upgrade(Columns& columns, uint32_t format) {
    for (const Upgrade& step : kUpgrades) {
        if (format <= step.format) step.convert(columns, std::string(step.from), std::string(step.to));
    }
}

}  // namespace lair::journal
