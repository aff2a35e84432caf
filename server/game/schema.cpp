#include "game/schema.h"

#include <map>
#include <tuple>

#include "core/hash.h"

namespace lair::game {
namespace {

template <class Items>
std::vector<std::string> names_in(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.push_back(item.name);
    return names;
}

// Items with equal keys are the same thing.
auto key_of(const Schema&, const std::string& name) { return name; }
auto key_of(const Schema&, const Schema::Weapon& weapon) { return weapon.name; }
auto key_of(const Schema&, const Schema::Kind& kind) { return std::tuple(kind.name, kind.role); }

auto key_of(const Schema& schema, const Schema::Spawner& spawner) {
    const Vec2 point = spawner.point.value_or(Vec2{});
    const map::Rect& area = spawner.area;
    return std::tuple(key_of(schema, schema.kinds[spawner.kind]), point.x, point.y, area.x, area.y,
                      area.width, area.height);
}

template <class Id>
void pair_up(const Schema& from, const Schema& to, std::vector<std::optional<Id>>& ids) {
    const auto& items = to.*table_of(Id{});
    std::map<decltype(key_of(to, items[0])), std::vector<Id>> unpaired;  // the next is last
    for (size_t index = items.size(); index-- > 0;)
        unpaired[key_of(to, items[index])].push_back(static_cast<Id>(index));
    for (const auto& item : from.*table_of(Id{})) {
        std::vector<Id>& same = unpaired[key_of(from, item)];
        ids.push_back(same.empty() ? std::nullopt : std::optional(same.back()));
        if (!same.empty()) same.pop_back();
    }
}

}  // namespace

Schema schema_of(const Definition& definition) {
    const sim::Config& config = definition.config;
    Schema schema{.ground = ground_of(definition),
                  .stats = names_in(config.stats),
                  .states = config.states,
                  .events = config.events,
                  .buttons = config.buttons,
                  .patrols = names_in(config.patrols),
                  .groups = definition.groups,
                  .round_time = definition.rounds ? definition.rounds->time : 0};
    for (const sim::Kind& kind : config.kinds)
        schema.kinds.push_back({kind.name, kind.role, kind.wall_radius});
    for (const sim::Weapon& weapon : config.weapons) schema.weapons.push_back({weapon.name, weapon.windup});
    for (const Spawner& spawner : definition.spawners) {
        schema.spawners.push_back({spawner.kind, spawner.place.point, spawner.place.area, spawner.count,
                                   spawner.respawn_after.has_value()});
    }
    return schema;
}

uint64_t ground_of(const Definition& definition) {
    Hash hash;
    hash.add(definition.walls.hash()).add(definition.config.on_grid ? 1 : 0).add(definition.config.tick_rate);
    for (const Door& door : definition.doors) {
        hash.add(door.area.x)
            .add(door.area.y)
            .add(door.area.width)
            .add(door.area.height)
            .add(door.starts_open ? 1 : 0);
    }
    return hash.value();
}

Renumbering::Renumbering(const Schema& from, const Schema& to) {
    std::apply([&](auto&... tables) { (pair_up(from, to, tables), ...); }, tables_);
}

}  // namespace lair::game
