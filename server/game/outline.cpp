#include "game/outline.h"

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

// key_of(outline, item) says which items are the same.
template <class Item, class KeyOf>
Indexes pair_up(const Outline& from, const Outline& to, std::vector<Item> Outline::* table, KeyOf key_of) {
    std::map<decltype(key_of(from, Item{})), std::vector<uint32_t>> unpaired;  // the next is last
    for (auto index = static_cast<uint32_t>((to.*table).size()); index-- > 0;)
        unpaired[key_of(to, (to.*table)[index])].push_back(index);
    Indexes indexes;
    for (const Item& item : from.*table) {
        std::vector<uint32_t>& same = unpaired[key_of(from, item)];
        indexes.push_back(same.empty() ? std::nullopt : std::optional(same.back()));
        if (!same.empty()) same.pop_back();
    }
    return indexes;
}

}  // namespace

Outline outline_of(const Definition& definition) {
    const sim::Rules& rules = definition.rules;
    Outline outline{.ground = ground_of(definition),
                    .stats = names_in(rules.stats),
                    .states = rules.states,
                    .events = rules.events,
                    .buttons = rules.buttons,
                    .patrols = names_in(rules.patrols),
                    .groups = definition.groups,
                    .round_time = definition.rounds ? definition.rounds->time : 0};
    for (size_t id = 0; id < rules.kinds.size(); ++id) {
        const sim::Kind& kind = rules.kinds[id];
        outline.kinds.push_back(
            {kind.name, kind.role, kind.wall_radius, kind.weapons, names_in(definition.programs[id].states)});
    }
    for (const sim::Weapon& weapon : rules.weapons) outline.weapons.push_back({weapon.name, weapon.windup});
    for (const Spawner& spawner : definition.spawners) {
        outline.spawners.push_back({spawner.kind, spawner.place.point, spawner.place.area, spawner.count,
                                    spawner.respawn_after.has_value()});
    }
    return outline;
}

uint64_t ground_of(const Definition& definition) {
    Hash hash;
    hash.add(definition.walls.hash()).add(definition.rules.on_grid ? 1 : 0).add(definition.rules.tick_rate);
    for (const Door& door : definition.doors) {
        hash.add(door.area.x)
            .add(door.area.y)
            .add(door.area.width)
            .add(door.area.height)
            .add(door.starts_open ? 1 : 0);
    }
    return hash.value();
}

Renumbering renumber(const Outline& from, const Outline& to) {
    const auto by_name = [&](std::vector<std::string> Outline::* table) {
        return pair_up(from, to, table, [](const Outline&, const std::string& name) { return name; });
    };
    const auto kind_key = [](const Outline&, const Outline::Kind& kind) {
        return std::tuple(kind.name, kind.role);
    };
    const auto weapon_key = [](const Outline&, const Outline::Weapon& weapon) { return weapon.name; };
    const auto spawner_key = [&](const Outline& outline, const Outline::Spawner& spawner) {
        const Vec2 point = spawner.point.value_or(Vec2{});
        const map::Rect& area = spawner.area;
        return std::tuple(kind_key(outline, outline.kinds[spawner.kind]), point.x, point.y, area.x, area.y,
                          area.width, area.height);
    };
    return {pair_up(from, to, &Outline::kinds, kind_key),
            pair_up(from, to, &Outline::weapons, weapon_key),
            pair_up(from, to, &Outline::spawners, spawner_key),
            by_name(&Outline::stats),
            by_name(&Outline::states),
            by_name(&Outline::events),
            by_name(&Outline::buttons),
            by_name(&Outline::patrols),
            by_name(&Outline::groups)};
}

}  // namespace lair::game
