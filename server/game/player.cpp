#include "game/player.h"

namespace lair::game {

std::optional<int32_t> find_amount(const Amounts& amounts, std::string_view name) {
    for (const NamedAmount& entry : amounts) {
        if (entry.name == name) return entry.amount;
    }
    return std::nullopt;
}

void set_amount(Amounts& amounts, const std::string& name, int32_t amount) {
    for (NamedAmount& entry : amounts) {
        if (entry.name != name) continue;
        entry.amount = amount;
        return;
    }
    amounts.push_back({name, amount});
}

}  // namespace lair::game
