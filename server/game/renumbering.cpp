#include "game/renumbering.h"

#include <map>

namespace lair::game {
namespace {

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

Renumbering::Renumbering(const Schema& from, const Schema& to) {
    std::apply([&](auto&... tables) { (pair_up(from, to, tables), ...); }, tables_);
}

}  // namespace lair::game
