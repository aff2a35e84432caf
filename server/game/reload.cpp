#include "game/reload.h"

#include <algorithm>
#include <utility>

#include "game/carry_over.h"
#include "game/characters.h"
#include "game/rounds.h"
#include "game/spawning.h"

namespace lair::game {
namespace {

Amounts saved_stats(const State& state, const Outline& outline, const Player& player) {
    Amounts stats;
    for (size_t stat = 0; stat < outline.stats.size(); ++stat)
        stats.push_back({outline.stats[stat], state.stats[player.id.slot * outline.stats.size() + stat]});
    stats.insert(stats.end(), player.kept.begin(), player.kept.end());
    return stats;
}

void seat_again(Game& game, const State& state, const Entrant& seated, const Renumbering& numbers) {
    sim::World& world = game.world;
    const Player& player = seated.player;
    Entrant entrant = seated;
    // A round that is cut short gives no result, so its score counts in the next. One that is over has
    // counted.
    std::erase_if(entrant.character.stats, [&](const NamedAmount& own) {
        const std::optional<size_t> stat = index_of(world.rules->stats, own.name);
        return state.round.is_over() && stat && !world.rules->stats[*stat].outlasts_rounds;
    });
    world.last_serial = player.id.serial - 1;
    const auto joining = std::find_if(state.events.begin(), state.events.end(), [&](const sim::Event& event) {
        return numbers.events[event.type] == sim::kJoin && event.target == player.id;
    });
    if (!join(game, entrant)) {
        game.displaced.push_back(seated);
        return;
    }
    Player& again = game.players.back();
    const Amounts now = std::exchange(again.start, player.start);
    for (const auto& [name, amount] : seated.character.stats)
        note_reset(again, name, amount, find_amount(now, name).value_or(amount));
    // What a world gives to a newcomer, it gives once.
    if (joining == state.events.end()) {
        world.events.pop_back();
    } else {
        world.events.back().amount = joining->amount;
    }
}

void start_afresh(Game& game, const State& state, const Outline& outline, const Renumbering& numbers) {
    for (const Player& player : state.players) {
        const std::string& player_class = outline.kinds[state.bodies[player.id.slot].kind].name;
        seat_again(game, state, {player, {player_class, saved_stats(state, outline, player)}}, numbers);
    }
    game.world.last_serial = state.last_serial;
    game.rounds_begun = state.rounds_begun;
    populate(game);
    begin_round(game);
}

void go_on(Game& game, State state, const Outline& outline, const Renumbering& numbers) {
    for (Player& player : state.players) player.kept = saved_stats(state, outline, player);
    carry_over(game, std::move(state), outline, numbers);
    for (Player& player : game.players) set_stats(game, player, std::exchange(player.kept, {}));
}

}  // namespace

bool needs_restart(const Definition& from, const Definition& to) { return ground_of(from) != ground_of(to); }

Reloaded reload(Game& game, std::shared_ptr<const Definition> definition) {
    const bool restarts = needs_restart(*game.definition, *definition);
    // Built beside the old game, so that an exception leaves that as it was.
    Game next = restore(capture(game), outline_of(*game.definition), std::move(definition));
    next.minds.skips_settled = game.minds.skips_settled;
    next.minds.routes.searches = game.minds.routes.searches;
    next.minds.routes.work = game.minds.routes.work;
    next.minds.trace = std::move(game.minds.trace);
    next.minds.trace.clear();
    game = std::move(next);
    return restarts ? Reloaded::kRestarted : Reloaded::kUpdated;
}

Game restore(State state, const Outline& outline, std::shared_ptr<const Definition> definition) {
    const Outline present = outline_of(*definition);
    const Renumbering numbers = renumber(outline, present);
    Game game(Game::Bare{}, std::move(definition), state.seed, state.tick);
    if (outline.ground == present.ground) {
        go_on(game, std::move(state), outline, numbers);
    } else {
        start_afresh(game, state, outline, numbers);
    }
    // A stat that is new to the world starts here.
    for (Player& player : game.players) {
        for (const NamedAmount& stat : character_of(game, player).stats) {
            if (!find_amount(player.start, stat.name)) player.start.push_back(stat);
        }
    }
    return game;
}

}  // namespace lair::game
