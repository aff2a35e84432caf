#include "game/reload.h"

#include <algorithm>
#include <utility>

#include "game/carry_over.h"
#include "game/rounds.h"
#include "game/spawning.h"

namespace lair::game {
namespace {

// With all its stats: the round that is cut short gives no result, so its score counts in the next.
void seat_again(Game& game, const State& state, const Player& player, const Renumbering& numbers) {
    sim::World& world = game.world;
    const Slot slot = player.id.slot;
    const auto kind = static_cast<sim::KindId>(numbers.kinds[state.bodies[slot].kind].value_or(kFirstClass));
    Entrant entrant{kind, player.name, player.subject, player.key};
    for (size_t old = 0; old < numbers.stats.size(); ++old) {
        if (const std::optional<uint32_t> stat = numbers.stats[old])
            entrant.stats.push_back(
                {static_cast<sim::StatId>(*stat), state.stats[slot * numbers.stats.size() + old]});
    }
    world.last_serial = player.id.serial - 1;
    const bool is_new = std::any_of(state.events.begin(), state.events.end(), [&](const sim::Event& event) {
        return numbers.events[event.type] == sim::kJoin && event.target == player.id;
    });
    // What a world gives to a newcomer, it gives once.
    if (join(game, entrant) && !is_new) world.events.pop_back();
}

void start_afresh(Game& game, const State& state, const Renumbering& numbers) {
    for (const Player& player : state.players) seat_again(game, state, player, numbers);
    game.world.last_serial = state.last_serial;
    game.rounds_begun = state.rounds_begun;
    populate(game);
    begin_round(game);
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
        carry_over(game, std::move(state), outline, numbers);
    } else {
        start_afresh(game, state, numbers);
    }
    return game;
}

}  // namespace lair::game
