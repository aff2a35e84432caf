#include "terminal/looks.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <optional>
#include <sstream>
#include <tuple>
#include <utility>

#include "wire/constants.h"

namespace lair::terminal {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

std::string first_character(std::string_view text) {
    if (text.empty()) return {};
    return {text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues_character)};
}

std::string_view client_string(const v1::Kind& kind, const std::string& key) {
    const auto found = kind.client().fields().find(key);
    if (found == kind.client().fields().end()) return {};
    return found->second.string_value();
}

std::optional<Colour> parse_colour(std::string_view text) {
    if (text.size() != sizeof "#rrggbb" - 1 || text[0] != '#') return std::nullopt;
    Colour colour = 0;
    const char* const last = text.data() + text.size();
    if (std::from_chars(text.data() + 1, last, colour, 16).ptr != last) return std::nullopt;
    return colour;
}

Look plain_look(const v1::Kind& kind) {
    switch (kind.role()) {
        case v1::Kind::ROLE_PLAYER: return {"@", colours::kFriend};
        case v1::Kind::ROLE_PROJECTILE: return {"*", colours::kAccent};
        case v1::Kind::ROLE_PICKUP: return {"!", colours::kGood};
        default: break;
    }
    const std::string initial = first_character(kind.name());
    return {width_of(initial) > 0 ? initial : "?", colours::kBad};
}

// In position units. The player's own block is there even when its entity is not.
double distance_from_player(const client::View& view, const client::Entity& entity) {
    constexpr double kExactPerPosition = double{wire::kExactUnits} / wire::kPositionUnits;
    return std::hypot(entity.anchor.x_at(view.tick()) - view.self().x() / kExactPerPosition,
                      entity.anchor.y_at(view.tick()) - view.self().y() / kExactPerPosition);
}

}  // namespace

Look look_of(const client::View& view, const client::Entity& entity) {
    const v1::Kind& kind = view.kind(entity.kind);
    Look look = plain_look(kind);
    const std::string glyph = first_character(client_string(kind, "glyph"));
    if (width_of(glyph) > 0) look.glyph = glyph;
    look.colour = parse_colour(client_string(kind, "colour")).value_or(look.colour);
    if (entity.id == view.welcome().player_id()) look.colour = colours::kAccent;
    if (is_dead(view, entity)) look = {"%", colours::kFaint};
    return look;
}

std::string label_of(const client::View& view, const client::Entity& entity, int width) {
    const std::string id = "#" + std::to_string(entity.id);
    std::string_view rest = entity.name.empty() ? view.kind_name(entity.kind) : entity.name;
    if (width_of(rest) + width_of(id) <= width) return std::string(rest) + id;

    std::string name;
    for (int room = width - width_of(id) - 1; !rest.empty();) {
        const std::string character = first_character(rest);
        room -= width_of(character);
        if (room < 0) break;
        name += character;
        rest.remove_prefix(character.size());
    }
    return name + "…" + id;
}

bool is_dead(const client::View& view, const client::Entity& entity) {
    return entity.health == 0 && view.kind(entity.kind).max_health() > 0;
}

std::vector<const client::Entity*> nearest(const client::View& view, size_t count) {
    std::vector<std::tuple<double, uint32_t, const client::Entity*>> ranked;
    for (const client::Entity& entity : view.entities()) {
        if (entity.id == view.welcome().player_id()) continue;
        if (view.kind(entity.kind).role() == v1::Kind::ROLE_PROJECTILE) continue;
        ranked.emplace_back(distance_from_player(view, entity), entity.id, &entity);
    }
    std::vector<const client::Entity*> found(std::min(count, ranked.size()));
    std::partial_sort(ranked.begin(), ranked.begin() + std::ssize(found), ranked.end());
    for (size_t index = 0; index < found.size(); ++index) found[index] = std::get<2>(ranked[index]);
    return found;
}

uint32_t nearest_foe(const client::View& view) {
    uint32_t foe = 0;
    std::pair<bool, double> best;
    for (const client::Entity& entity : view.entities()) {
        const v1::Kind::Role role = view.kind(entity.kind).role();
        if (role != v1::Kind::ROLE_MONSTER && role != v1::Kind::ROLE_PLAYER) continue;
        if (entity.id == view.welcome().player_id() || is_dead(view, entity)) continue;
        const std::pair rank(role == v1::Kind::ROLE_PLAYER, distance_from_player(view, entity));
        if (foe != 0 && rank >= best) continue;
        foe = entity.id;
        best = rank;
    }
    return foe;
}

std::string tenths(double value) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << value;
    return text.str();
}

std::string time_until(const client::View& view, uint64_t tick) {
    const uint64_t ticks = tick - std::min(tick, view.tick());
    return tenths(static_cast<double>(ticks) / view.welcome().tick_rate()) + " s";
}

}  // namespace lair::terminal
