#include "game/reload.h"

#include <algorithm>
#include <utility>

#include "game/characters.h"
#include "game/doors.h"
#include "game/migration.h"
#include "game/relocation.h"
#include "game/rounds.h"
#include "game/scripts/calls.h"
#include "game/scripts/storage.h"
#include "game/spawning.h"
#include "sim/attributes.h"

namespace lair::game {
namespace {

Amounts saved_stats(const SavedGame& state, const Schema& schema, const Player& player) {
    Amounts stats;
    for (const auto [stat, amount] : state.world.stats[player.id.slot])
        stats.push_back({schema.stats[stat], amount});
    stats.insert(stats.end(), player.kept.begin(), player.kept.end());
    return stats;
}

std::optional<Character::Items> saved_items(const SavedGame& state, const Schema& schema,
                                            const Player& player) {
    if (!state.world.inventories.contains(player.id.slot) || state.game.round.is_over()) return std::nullopt;
    Character::Items items;
    for (const sim::Holding& own : state.world.inventories[player.id.slot])
        items.push_back({schema.kinds[own.kind].name, own.count, own.is_equipped});
    return items;
}

// What is no item any more waits with the player, and a slot holds at most one.
void fit_inventory(SavedGame& state, const Schema& schema, const Renumbering& numbers,
                   const sim::Config& config, Player& player) {
    if (!state.world.inventories.contains(player.id.slot)) return;
    std::vector<std::string_view> filled{""};
    std::erase_if(sim::edit_saved(state.world.inventories, player.id.slot), [&](sim::Holding& own) {
        const std::optional<sim::KindId> kind = numbers[own.kind];
        if (!kind || !config.kinds[*kind].item) {
            add_item(player.waiting_items, {schema.kinds[own.kind].name, own.count, own.is_equipped});
            return true;
        }
        const std::string& slot = config.kinds[*kind].item->slot;
        own.is_equipped = own.is_equipped && std::ranges::count(filled, slot) == 0;
        if (own.is_equipped) filled.emplace_back(slot);
        return false;
    });
}

// So that an edit which is undone, or a mistake, costs a lasting character nothing.
void keep_what_goes(const SavedGame& state, const Schema& schema, const Renumbering& numbers,
                    Player& player) {
    const sim::WorldState& world = state.world;
    const Slot slot = player.id.slot;
    if (!numbers[world.bodies[slot].kind] && player.kept_class.empty())
        player.kept_class = schema.kinds[world.bodies[slot].kind].name;
    for (const sim::Ability& ability : world.abilities[slot]) {
        if (ability.granted != sim::kNoWeapon && !(numbers[ability.button] && numbers[ability.granted]))
            player.kept_abilities.push_back(
                {schema.buttons[ability.button], schema.weapons[ability.granted].name});
    }
    for (const sim::ActiveStatus& active : world.statuses[slot]) {
        const auto left =
            static_cast<Ticks>(active.until ? std::max<int64_t>(1, active.until - world.tick) : 0);
        if (!numbers[active.status])
            player.kept_statuses.push_back(
                {schema.statuses[active.status], active.stacks, active.shield, left});
    }
}

void seat_again(Game& game, const SavedGame& state, const Entrant& seated, const Renumbering& numbers) {
    sim::World& world = game.world;
    const Player& player = seated.player;
    Entrant entrant = seated;
    // A round that is cut short gives no result, so its score counts in the next. One that is over has
    // counted.
    std::erase_if(entrant.character.stats, [&](const NamedAmount& own) {
        const std::optional<size_t> stat = index_of(world.config->stats, own.name);
        return state.game.round.is_over() && stat && !world.config->stats[*stat].outlasts_rounds;
    });
    world.last_serial = player.id.serial - 1;
    const auto joining =
        std::find_if(state.world.raised.begin(), state.world.raised.end(), [&](const sim::Event& event) {
            return numbers[event.type] == sim::kJoin && event.target == player.id;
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
    if (joining == state.world.raised.end()) {
        world.raised.pop_back();
    } else {
        world.raised.back().amount = joining->amount;
    }
}

void start_afresh(Game& game, const SavedGame& state, const Schema& schema, const Renumbering& numbers) {
    game.world.seed = state.world.seed;
    game.world.tick = state.world.tick;
    for (const Player& player : state.game.players) {
        const std::string& player_class = schema.kinds[state.world.bodies[player.id.slot].kind].name;
        seat_again(game, state,
                   {player,
                    {player_class,
                     saved_stats(state, schema, player),
                     {},
                     schema.teams[state.world.teams[player.id.slot].value_or(sim::kNoTeam)],
                     saved_items(state, schema, player),
                     player.waiting_items}},
                   numbers);
    }
    game.world.last_serial = state.world.last_serial;
    game.rounds_begun = state.game.rounds_begun;
    carry_storage(game, state.game);
    populate(game);
    begin_round(game);
}

void go_on(Game& game, SavedGame state, const Schema& schema, const Renumbering& numbers) {
    for (Player& player : state.game.players) {
        player.kept = saved_stats(state, schema, player);
        fit_inventory(state, schema, numbers, game.definition->config, player);
        if (game.definition->is_persistent) keep_what_goes(state, schema, numbers, player);
    }
    migrate(game, std::move(state), schema, numbers);
    for (Player& player : game.players) {
        set_stats(game, player, std::exchange(player.kept, {}));
        restore_kept(game, player);
    }
}

Game rebuild(SavedGame state, const Schema& saved_schema, std::shared_ptr<const Definition> definition,
             bool same_files, bool restarts, const Game* old = nullptr) {
    const Schema present = schema_of(*definition);
    Schema schema = saved_schema;
    std::optional<Relocation> relocation;
    // Format 1 did not save these.
    if (same_files && schema.maps.empty())
        std::tie(schema.pace, schema.maps, schema.doors) =
            std::tie(present.pace, present.maps, present.doors);
    if ((definition->is_persistent || same_files) && schema.ground != present.ground &&
        schema.pace == present.pace)
        relocation.emplace(state, schema, *definition);
    const Renumbering numbers(schema, present);
    Game game(Game::Bare{}, std::move(definition));
    if (old != nullptr && !restarts && schema.ground == present.ground) take_over_terrain(game, *old);
    if (!restarts && (schema.ground == present.ground || relocation)) {
        go_on(game, std::move(state), schema, numbers);
    } else {
        start_afresh(game, state, schema, numbers);
    }
    if (relocation) relocation->settle(game);
    build_machine(game);
    // A stat that is new to the world starts here.
    for (Player& player : game.players) {
        for (const NamedAmount& stat : character_of(game, player).stats) {
            if (!find_amount(player.start, stat.name)) player.start.push_back(stat);
        }
    }
    return game;
}

// A saved game does not have its kinds' most health, so only the old world can give the shares.
void keep_shares_of_health(const sim::World& old, sim::World& world) {
    for (Slot slot = 1; slot < old.bodies.size(); ++slot) {
        if (!old.bodies[slot].is_creature() || !world.is_living(old.id_of(slot))) continue;
        const int64_t old_most = std::max(1, old.max_health(slot));
        const int64_t most = world.max_health(slot);
        if (most == old_most) continue;
        world.bodies[slot].health = static_cast<int32_t>(
            std::clamp<int64_t>((old.bodies[slot].health * most + old_most / 2) / old_most, 1, most));
        sim::refresh(world, slot);
    }
}

void replace_game(Game& game, std::shared_ptr<const Definition> definition, bool restarts) {
    // Built beside the old game, so that an exception leaves that as it was.
    Game next =
        rebuild(capture(game), schema_of(*game.definition), std::move(definition), false, restarts, &game);
    if (!restarts) keep_shares_of_health(game.world, next.world);
    next.restarts = game.restarts + (restarts ? 1 : 0);
    next.chains_cut = game.chains_cut;
    next.script_log = std::move(game.script_log);
    // They would come out the same, and may be large.
    if (next.ai.shared_goals.size() == game.ai.fields.size()) next.ai.fields = std::move(game.ai.fields);
    next.ai.searches = game.ai.searches;
    next.ai.search_work = game.ai.search_work;
    next.ai.trace = std::move(game.ai.trace);
    next.ai.trace.clear();
    game = std::move(next);
}

}  // namespace

bool needs_restart(const Definition& from, const Definition& to) {
    return to.is_persistent ? pace_of(from) != pace_of(to) : ground_of(from) != ground_of(to);
}

Reloaded reload(Game& game, std::shared_ptr<const Definition> definition) {
    const bool restarts = needs_restart(*game.definition, *definition);
    replace_game(game, std::move(definition), restarts);
    return restarts ? Reloaded::kRestarted : Reloaded::kUpdated;
}

void restart_room(Game& game) {
    // No tick will answer these, and a script must not keep a player who has gone.
    for (const sim::Event& event : std::vector(game.world.raised)) {
        if (event.type == sim::kLeave) tell_scripts(game, event, 1);
    }
    replace_game(game, game.definition, true);
}

Game restore(SavedGame state, const Schema& saved_schema, std::shared_ptr<const Definition> definition,
             bool same_files) {
    return rebuild(std::move(state), saved_schema, std::move(definition), same_files, false);
}

}  // namespace lair::game
