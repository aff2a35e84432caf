// How clients come to a room and leave it.
#include <algorithm>
#include <utility>

#include "journal/recorder.h"
#include "room/room.h"

namespace lair::room {

Occupancy Room::occupancy() const {
    if (playback_) return {.spectators = static_cast<int32_t>(seats_.size())};
    const auto players = static_cast<int32_t>(game_.players.size() - kept_.size());
    return {players, static_cast<int32_t>(game_.players.size()),
            static_cast<int32_t>(seats_.size()) - players};
}

const game::Player* Room::find_subject(const std::string& subject) const {
    if (subject.empty()) return nullptr;
    const auto found = std::find_if(game_.players.begin(), game_.players.end(),
                                    [&](const game::Player& player) { return player.subject == subject; });
    return found == game_.players.end() ? nullptr : &*found;
}

bool Room::is_connected(uint32_t serial) const {
    return std::none_of(kept_.begin(), kept_.end(), [&](Kept kept) { return kept.serial == serial; });
}

std::optional<Closing> Room::join(const Admission& admission, std::unique_ptr<Link>& link) {
    if (playback_ && admission.role != Admission::Role::kDebugger)
        return Closing{v1::Close::REASON_ROOM_CLOSED, "This is a recording, which only the debugger shows."};
    if (admission.role == Admission::Role::kSpectator || admission.role == Admission::Role::kDebugger)
        return join_spectator(admission, link);

    const bool resumes = admission.role == Admission::Role::kResumer;
    const auto owner =
        std::find_if(game_.players.begin(), game_.players.end(), [&](const game::Player& player) {
            return resumes ? player.key == admission.key
                           : !player.subject.empty() && player.subject == admission.subject;
        });
    if (owner != game_.players.end()) {
        unseat(owner->id.serial, {v1::Close::REASON_REPLACED, "Another connection took this seat over."});
        // After a second login, the first one's token must not win the seat back.
        if (std::exchange(owner->key, admission.key) != admission.key && recorder_)
            recorder_->rekeyed(*owner);
        Admission own = admission;
        own.name = owner->name;
        seat(own, std::move(link), owner->id);
        return std::nullopt;
    }
    if (resumes) return seat_gone();

    const std::variant<game::Entrant, Closing> entrant = make_entrant(*game_.definition, admission);
    if (const Closing* refusal = std::get_if<Closing>(&entrant)) return *refusal;
    const bool has_seat = game_.players.size() < static_cast<size_t>(game_.definition->max_players);
    const EntityId player = has_seat ? game::join(game_, std::get<game::Entrant>(entrant)) : EntityId{};
    if (!player) return Closing{v1::Close::REASON_ROOM_FULL, "The room is full."};
    if (recorder_) recorder_->joined(std::get<game::Entrant>(entrant), player);
    seat(admission, std::move(link), player);
    return std::nullopt;
}

std::optional<Closing> Room::join_spectator(const Admission& admission, std::unique_ptr<Link>& link) {
    if (admission.role != Admission::Role::kDebugger &&
        static_cast<size_t>(occupancy().spectators) >= limits::kSpectators) {
        return Closing{v1::Close::REASON_ROOM_FULL,
                       "A room may have " + std::to_string(limits::kSpectators) + " spectators."};
    }
    seat(admission, std::move(link), {});
    return std::nullopt;
}

void Room::seat(const Admission& admission, std::unique_ptr<Link> link, EntityId player) {
    const int32_t tick_rate = game_.world.rules->tick_rate;
    Seat& added = seats_.emplace_back(std::move(link), admission, tick_rate, options_.patience, commons_);
    added.start_over(player, tick_rate);
    added.send_welcome(welcome_);
}

void Room::greet() {
    if (!seats_.empty()) seats_.back().link().flush();
}

void Room::unseat(uint32_t serial, const Closing& closing) {
    std::erase_if(kept_, [&](Kept kept) { return kept.serial == serial; });
    const auto found = std::find_if(seats_.begin(), seats_.end(),
                                    [&](const Seat& other) { return other.player().serial == serial; });
    if (found == seats_.end()) return;
    disconnect(*found, closing);
    seats_.erase(found);
}

void Room::disconnect(Seat& seat, const Closing& closing) {
    if (closing.reason != v1::Close::REASON_UNSPECIFIED) send_close(seat.link(), closing);
    if (options_.on_disconnect)
        options_.on_disconnect({seat.player(), seat.name()}, seat.link().address(), closing);
    seat.vacate();
}

void Room::dismiss(Seat& seat, const Closing& closing) {
    disconnect(seat, closing);
    if (!seat.player()) return;
    if (closing.is_drop() && options_.patience.resume_seconds > 0) {
        keep_seat(seat.player().serial);
    } else {
        free_seat(seat.player().serial, closing.is_drop() ? "lost" : name_of(closing));
    }
}

void Room::keep_seat(uint32_t serial) {
    kept_.push_back({serial, int64_t{options_.patience.resume_seconds} * game_.world.rules->tick_rate});
}

void Room::free_seat(uint32_t serial, const std::string& outcome) {
    const game::Player& player = game::player_of(game_, {0, serial});
    publish(leave_result(game_, options_.uid, options_.code, player, outcome));
    if (options_.on_seat_freed) options_.on_seat_freed(player);
    game::leave(game_, player.id);
    if (recorder_) recorder_->left(serial);
}

void Room::expire_seats() {
    for (Kept& kept : kept_) {
        if (--kept.ticks_left < 0) free_seat(kept.serial, "lost");
    }
    std::erase_if(kept_, [](Kept kept) { return kept.ticks_left < 0; });
}

bool Room::remove(uint32_t serial, const Closing& closing) {
    if (playback_ || game::find_player(game_, serial) == nullptr) return false;
    unseat(serial, closing);
    free_seat(serial, name_of(closing));
    return true;
}

void Room::disconnect_all(const Closing& closing) {
    for (Seat& other : seats_) {
        if (!other.is_empty()) disconnect(other, closing);
    }
    seats_.clear();
}

void Room::close(const Closing& closing) {
    // First, so that every client is told even if the game is too broken to take its players out.
    disconnect_all(closing);
    kept_.clear();
    if (playback_) return;
    while (!game_.players.empty()) free_seat(game_.players.back().id.serial, name_of(closing));
    if (const std::unique_ptr<journal::Recorder> recorder = std::move(recorder_))
        closing.reason == v1::Close::REASON_INTERNAL_ERROR ? recorder->abandon() : recorder->end();
}

}  // namespace lair::room
