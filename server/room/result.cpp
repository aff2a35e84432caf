#include "room/result.h"

#include <nlohmann/json.hpp>
#include <span>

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
    const std::string& uid;
    const std::string& code;
    std::string type;
    int64_t number;
    const std::string& outcome;
};

Result make_result(const game::Game& game, const Heading& heading, std::span<const game::Player> players) {
    const std::string id = heading.uid + "-" + heading.type + "-" + std::to_string(heading.number);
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
    return make_result(game, {uid, code, "round", game.round.number, game.round.outcome}, game.players);
}

Result leave_result(const game::Game& game, const std::string& uid, const std::string& code,
                    const game::Player& player, const std::string& outcome) {
    return make_result(game, {uid, code, "leave", player.id.serial, outcome}, {&player, 1});
}

}  // namespace lair::room
