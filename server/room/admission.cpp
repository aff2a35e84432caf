#include "room/admission.h"

#include <algorithm>

#include "core/spelling.h"

namespace lair::room {

std::variant<game::Entrant, Closing> make_entrant(const game::Definition& definition,
                                                  const Admission& admission) {
    const std::optional<sim::KindId> kind = game::find_class(definition, admission.player_class);
    if (!kind) {
        return Closing{v1::Close::REASON_UNKNOWN_CLASS,
                       unknown_name("class", admission.player_class, game::class_names(definition))};
    }
    game::Entrant entrant{*kind, admission.name, admission.subject, admission.key};
    std::vector<std::string_view> names;
    names.reserve(definition.rules.stats.size());
    for (const sim::Stat& stat : definition.rules.stats) names.emplace_back(stat.name);
    for (const auto& [name, amount] : admission.stats) {
        const auto found = std::find(names.begin(), names.end(), name);
        if (found == names.end())
            return Closing{v1::Close::REASON_TOKEN_INVALID,
                           "The token has an " + unknown_name("stat", name, names)};
        entrant.stats.push_back({static_cast<sim::StatId>(found - names.begin()), amount});
    }
    return entrant;
}

}  // namespace lair::room
