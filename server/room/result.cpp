#include "room/result.h"

#include <nlohmann/json.hpp>
#include <span>

#include "journal/records.h"

namespace lair::room {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kResultVersion = 1;

Json describe_player(const sim::World& world, const game::Player& player) {
    Json stats = Json::object();
    for (size_t stat = 0; stat < world.rules->stats.size(); ++stat)
        stats[world.rules->stats[stat].name] = world.stats_of(player.id.slot)[stat];
    return {{"id", player.id.serial},
            {"subject", player.subject.empty() ? Json() : Json(player.subject)},
            {"name", player.name},
            {"class", world.kind_of(player.id.slot).name},
            {"score", stats.value("score", 0)},
            {"stats", stats}};
}

struct Heading {
    std::string id;
    const std::string& code;
    std::string type;
    const std::string& outcome;
};

Result make_result(const game::Game& game, const Heading& heading, std::span<const game::Player> players) {
    const std::string& id = heading.id;
    Json json{{"version", kResultVersion},     {"id", id},
              {"type", heading.type},          {"world", game.definition->name},
              {"room", heading.code},          {"round", game.round.number},
              {"tick", game.world.tick.count}, {"outcome", heading.outcome},
              {"players", Json::array()}};
    for (const game::Player& player : players) json["players"].push_back(describe_player(game.world, player));
    return {id, json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

}  // namespace

Result round_result(const game::Game& game, const std::string& uid, const std::string& code) {
    return make_result(
        game, {uid + "-round-" + std::to_string(game.round.number), code, "round", game.round.outcome},
        game.players);
}

Result leave_result(const game::Game& game, const std::string& uid, const std::string& code,
                    const game::Player& player, const std::string& outcome) {
    return make_result(
        game, {journal::leave_prefix(uid) + std::to_string(player.id.serial), code, "leave", outcome},
        {&player, 1});
}

}  // namespace lair::room
