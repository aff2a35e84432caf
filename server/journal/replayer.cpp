#include "journal/replayer.h"

#include <fmt/core.h>

#include <utility>

#include "game/reload.h"
#include "game/rounds.h"
#include "game/state_hash.h"
#include "journal/soundness.h"

namespace lair::journal {

game::Game restore(const Checkpoint& checkpoint, std::shared_ptr<const game::Definition> definition) {
    check_soundness(checkpoint, *definition);
    return game::restore(checkpoint.state, checkpoint.outline, std::move(definition));
}

Replayer::Replayer(Recording& recording, game::Game start, Mode mode)
    : recording_(&recording), game_(std::move(start)), mode_(mode) {}

void Replayer::feed(std::span<const Batch> batches) {
    batches_ = batches;
    next_entry_ = 0;
    next_input_ = 0;
}

bool Replayer::step() {
    for (; !batches_.empty(); feed(batches_.subspan(1))) {
        const Batch& batch = batches_.front();
        while (next_entry_ < batch.entries.size()) {
            const Entry& entry = batch.entries[next_entry_++];
            apply(entry);
            if (std::holds_alternative<Stepped>(entry)) return true;
        }
        if (mode_ == Mode::kExact && !batch.failure.empty())
            throw Diverged(fmt::format("the room failed at tick {}, and its game alone does not: {}",
                                       batch.tick.count, batch.failure));
        if (mode_ == Mode::kExact &&
            (game_.world.tick != batch.tick || game::state_hash(game_) != batch.hash))
            throw Diverged(fmt::format("the state hash differs at tick {}", batch.tick.count));
        ++batches_done_;
    }
    return false;
}

void Replayer::apply(const Entry& entry) {
    try {
        std::visit([this](const auto& what) { this->run(what); }, entry);
    } catch (const std::exception& fault) {
        if (fault.what() != batches_.front().failure) throw;
        throw Diverged(fmt::format("the room fails at tick {}, as it did when it was recorded: {}",
                                   game_.world.tick.count, fault.what()));
    }
}

const game::Player* Replayer::find(uint32_t recorded) const {
    const auto other = serials_.find(recorded);
    const game::Player* player = game::find_player(game_, other == serials_.end() ? recorded : other->second);
    if (player == nullptr && mode_ == Mode::kExact)
        throw Diverged(fmt::format("there is no player {} at tick {}", recorded, game_.world.tick.count));
    return player;
}

void Replayer::run(const Stepped& stepped) {
    inputs_.clear();
    for (game::PlayerInput input : std::span(batches_.front().inputs).subspan(next_input_, stepped.inputs)) {
        const game::Player* player = find(input.player.serial);
        if (player == nullptr) continue;
        input.player = player->id;
        if (input.target.slot >= game_.world.bodies.size()) input.target = {};
        inputs_.push_back(input);
    }
    next_input_ += stepped.inputs;
    game::step(game_, inputs_);
}

void Replayer::run(const Joined& joined) {
    const uint32_t serial = game::join(game_, joined.entrant).serial;
    if (serial == joined.player) return;
    if (mode_ == Mode::kExact)
        throw Diverged(
            fmt::format("player {} joins as {} at tick {}", joined.player, serial, game_.world.tick.count));
    serials_[joined.player] = serial;
}

void Replayer::run(const Left& left) {
    if (const game::Player* player = find(left.player)) game::leave(game_, player->id);
}

void Replayer::run(const Rekeyed& rekeyed) {
    const game::Player* found = find(rekeyed.player);
    if (found == nullptr) return;
    game::Player& player = game_.players[found - game_.players.data()];
    player.key = rekeyed.key;
    player.tokens = rekeyed.tokens;
}

void Replayer::run(const Restarted& /*restarted*/) { game::restart_round(game_); }

void Replayer::run(const Reloaded& reloaded) {
    if (mode_ != Mode::kWhatIf) game::reload(game_, recording_->world(reloaded.world).definition);
}

}  // namespace lair::journal
