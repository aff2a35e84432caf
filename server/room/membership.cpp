// How clients come to a room and leave it.
#include <algorithm>
#include <set>
#include <utility>

#include "game/characters.h"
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
            return resumes ? player.key == admission.key : game::is_same_person(admission, player);
        });
    if (owner == game_.players.end())
        return resumes || admission.only_takes_over ? seat_gone() : join_player(admission, link);
    take_over(*owner, admission, std::move(link));
    return std::nullopt;
}

void Room::take_over(const game::Player& player, const Admission& admission, std::unique_ptr<Link> link) {
    constexpr size_t kMostTokens = 64;
    unseat(player.id.serial, {v1::Close::REASON_REPLACED, "Another connection took this seat over."});
    std::vector<std::string> tokens = player.tokens;
    if (!admission.token.empty() &&
        std::find(tokens.begin(), tokens.end(), admission.token) == tokens.end()) {
        if (tokens.size() == kMostTokens) tokens.erase(tokens.begin() + 1);
        tokens.push_back(admission.token);
    }
    // After a second login, the first one's resume token must not win the seat back.
    if (player.key != admission.key || player.tokens != tokens)
        apply(game::Rekey{player.id.serial, admission.key, std::move(tokens)});
    Admission own = admission;
    own.name = player.name;
    seat(own, std::move(link), player.id, true);
}

std::optional<Closing> Room::join_player(const Admission& admission, std::unique_ptr<Link>& link) {
    if (std::optional<Closing> refusal = check_admission(*game_.definition, admission)) return refusal;
    if (game_.players.size() >= static_cast<size_t>(game_.definition->max_players)) return room_full();
    if (game::is_round_abandoned(game_, {.subject = admission.subject, .guest = admission.guest}))
        apply(game::Restart{});
    const game::Entrant entrant = make_entrant(game_, admission);
    const size_t before = game_.players.size();
    apply(game::Join{game_.world.last_serial + 1, entrant});
    if (game_.players.size() == before) return room_full();
    const EntityId player = game_.players.back().id;
    report_unknown_stats({&game_.players.back(), 1});
    if (game_.players.size() <= limits::kPlayersWithPresence)
        commons_.presence.add(encode_presence(player.serial, admission.name, true));
    seat(admission, std::move(link), player, entrant.character.body.has_value());
    return std::nullopt;
}

void Room::report_unknown_stats(std::span<const game::Player> players) const {
    std::set<std::string> names;
    for (const game::Player& player : players) {
        for (const game::NamedAmount& stat : player.kept) {
            if (names.insert(stat.name).second && options_.on_unknown_stat)
                options_.on_unknown_stat(stat.name);
        }
    }
}

std::optional<Closing> Room::join_spectator(const Admission& admission, std::unique_ptr<Link>& link) {
    if (std::optional<Closing> refusal = check_admission(*game_.definition, admission)) return refusal;
    if (admission.role != Admission::Role::kDebugger &&
        static_cast<size_t>(occupancy().spectators) >= limits::kSpectators) {
        return Closing{v1::Close::REASON_ROOM_FULL,
                       "A room may have " + std::to_string(limits::kSpectators) + " spectators."};
    }
    seat(admission, std::move(link), {});
    return std::nullopt;
}

void Room::seat(const Admission& admission, std::unique_ptr<Link> link, EntityId player, bool returns) {
    const int32_t tick_rate = game_.world.config->tick_rate;
    Seat& added = seats_.emplace_back(std::move(link), admission, tick_rate, options_.patience, commons_);
    added.start_over(player, tick_rate);
    if (returns) added.note_return();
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
    kept_.push_back({serial, int64_t{options_.patience.resume_seconds} * game_.world.config->tick_rate});
}

Result Room::announce_leaving(const game::Entrant& leaver, const std::string& outcome) {
    const game::Player& player = leaver.player;
    Result result = leave_result(game_, options_.uid, options_.code, leaver, outcome);
    if (!player.subject.empty() && options_.on_seat_freed) options_.on_seat_freed(result);
    if (game_.players.size() <= limits::kPlayersWithPresence)
        commons_.presence.add(encode_presence(player.id.serial, player.name, false));
    return result;
}

void Room::free_seat(uint32_t serial, const std::string& outcome) {
    const game::Player& player = game::player_of(game_, {0, serial});
    publish(announce_leaving({player, game::character_of(game_, player)}, outcome));
    apply(game::Leave{serial});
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
    disconnect_all(closing);
    kept_.clear();
    if (playback_) return;
    while (!game_.players.empty()) free_seat(game_.players.back().id.serial, name_of(closing));
    if (const std::unique_ptr<journal::Recorder> recorder = std::move(recorder_)) recorder->end();
}

void Room::fail(const std::string& cause) {
    const Closing closing{v1::Close::REASON_INTERNAL_ERROR, "The room failed."};
    // First, so that every client is told even if the game is too broken to give its results.
    disconnect_all(closing);
    if (playback_) return;
    for (const game::Player& player : game_.players) {
        publish(announce_leaving({player, game::character_of(game_, player)}, name_of(closing)));
        if (recorder_) recorder_->record(game::Leave{player.id.serial});
    }
    if (const std::unique_ptr<journal::Recorder> recorder = std::move(recorder_)) recorder->abandon(cause);
}

}  // namespace lair::room
