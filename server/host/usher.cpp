#include "host/usher.h"

#include <fmt/core.h>

#include <algorithm>

namespace lair::host {
namespace {

using room::Closing;
using Role = room::Admission::Role;

// Rooms, for one arrival. A world in which nobody can stand must not open them without end.
constexpr size_t kMostTries = 3;

Closing unknown_room() { return {v1::Close::REASON_UNKNOWN_ROOM, "There is no room with that code."}; }

}  // namespace

Usher::Usher(const Services& services, Directory& directory)
    : services_(services),
      directory_(directory),
      openings_(services.options.rooms_per_minute, services.options.trusted_networks) {}

void Usher::place(const std::shared_ptr<Arrival>& arrival) {
    const Choice choice = choose(*arrival);
    if (const Closing* refusal = std::get_if<Closing>(&choice)) {
        services_.refuse(*arrival->link, *refusal);
        arrival->link.reset();
    } else {
        lead(arrival, *std::get<RoomEntry*>(choice));
    }
}

Usher::Choice Usher::choose(const Arrival& arrival) {
    const room::Admission& admission = arrival.admission;
    if (directory_.is_stopping()) return stopping();
    if (admission.role == Role::kResumer) {
        RoomEntry* entry = directory_.find(arrival.room);
        return entry == nullptr ? Choice(room::seat_gone()) : entry;
    }
    const std::optional<size_t> world = directory_.find_world(arrival.world);
    if (!world) return Closing{v1::Close::REASON_UNKNOWN_WORLD, directory_.unknown_world(arrival.world)};
    RoomEntry* own = admission.role == Role::kPlayer ? directory_.find_subject(admission.subject) : nullptr;
    if (own != nullptr && (arrival.world.empty() || own->world == world) &&
        (arrival.room.empty() ? !arrival.opens_private_room : arrival.room == own->spec().code)) {
        return own;
    }
    if (directory_.is_draining() && admission.role != Role::kDebugger)
        return Closing{v1::Close::REASON_DRAINING,
                       "The server is letting its games finish, and takes nobody new."};
    if (!arrival.room.empty()) return choose_named(arrival, *world);
    if (arrival.opens_private_room) return open(arrival, *world, {.is_private = true});
    return choose_public(arrival, *world);
}

Usher::Choice Usher::choose_named(const Arrival& arrival, size_t world) {
    RoomEntry* entry = directory_.find(arrival.room);
    if (entry == nullptr && !arrival.token_names_room) return unknown_room();
    if (entry == nullptr)
        return open(arrival, world, {.code = arrival.room, .is_private = true, .needs_invitation = true});
    if (entry->spec().needs_invitation && !arrival.token_names_room &&
        arrival.admission.role != Role::kDebugger)
        return Closing{v1::Close::REASON_TOKEN_WRONG_ROOM, "That room is for tokens that name it."};
    if (arrival.world.empty() || entry->world == world) return entry;
    if (!arrival.token_names_world) return unknown_room();
    return Closing{v1::Close::REASON_TOKEN_WRONG_ROOM, "The token is for another world than that room's."};
}

Usher::Choice Usher::choose_public(const Arrival& arrival, size_t world) {
    const auto taken = [](const RoomEntry& entry) { return entry.occupancy.seats + entry.promised; };
    const bool needs_seat = arrival.admission.role == Role::kPlayer;
    RoomEntry* fullest = nullptr;
    for (auto& [code, entry] : directory_.rooms()) {
        if (entry.world != world || entry.spec().is_private) continue;
        if (needs_seat && taken(entry) >= directory_.world_of(entry).max_players) continue;
        if (std::find(arrival.tried.begin(), arrival.tried.end(), entry.spec().uid) != arrival.tried.end())
            continue;
        const bool is_standing = code == directory_.world_of(entry).name;
        if (fullest == nullptr || taken(entry) + (is_standing ? 1 : 0) > taken(*fullest)) fullest = &entry;
    }
    return fullest == nullptr ? open(arrival, world, {}) : fullest;
}

Usher::Choice Usher::open(const Arrival& arrival, size_t world, const RoomSpec& spec) {
    // No room is opened for somebody whom it would refuse.
    const auto entrant = room::make_entrant(*directory_.worlds()[world].definition, arrival.admission);
    if (const Closing* refusal = std::get_if<Closing>(&entrant)) return *refusal;
    if (directory_.is_full() || directory_.is_draining())
        return Closing{v1::Close::REASON_TOO_MANY_ROOMS, "The server has no place for another room."};
    if (!arrival.token_names_room && !openings_.allow(arrival.ip, net::Clock::now())) {
        return Closing{
            v1::Close::REASON_TOO_MANY_ROOMS,
            fmt::format("One address may open {} rooms a minute.", services_.options.rooms_per_minute)};
    }
    return &directory_.open(world, spec);
}

void Usher::lead(const std::shared_ptr<Arrival>& arrival, RoomEntry& entry) {
    const auto refusal = std::make_shared<std::optional<Closing>>();
    const auto knock = [this, arrival, refusal, label = entry.spec().label](room::Room& room,
                                                                            const Inspector&) {
        const std::string address(arrival->link->address());
        *refusal = room.join(arrival->admission, arrival->link);
        if (*refusal) return;
        const bool resumes = arrival->admission.role == Role::kResumer;
        (resumes ? services_.metrics.resumes : services_.metrics.joins).Increment();
        const char* deed = resumes ? "resumed" : "joined";
        services_.log.note(deed, fmt::format("{} ({}) {} {}", room.latest_name(), address, deed, label));
    };
    const bool plays = arrival->admission.role == Role::kPlayer;
    ++entry.arriving;
    entry.promised += plays ? 1 : 0;
    entry.room->visit(knock, [this, arrival, refusal, plays, room = entry.room](bool was_open) {
        RoomEntry* still = directory_.find(room->spec());
        if (still != nullptr) {
            --still->arriving;
            still->promised -= plays ? 1 : 0;
        }
        if (!arrival->link) {
            if (still == nullptr || !plays) return;
            still->was_used = true;
            if (!arrival->admission.subject.empty()) directory_.note_subject(arrival->admission, *still);
            return;
        }
        const Closing closing =
            refusal->value_or(Closing{v1::Close::REASON_ROOM_CLOSED, "The room has closed."});
        arrival->tried.push_back(room->spec().uid);
        const bool has_other_ways =
            !was_open || (closing.reason == v1::Close::REASON_ROOM_FULL && arrival->room.empty());
        if (has_other_ways && arrival->tried.size() < kMostTries) {
            place(arrival);
        } else {
            services_.refuse(*arrival->link, closing);
            arrival->link.reset();
        }
    });
}

}  // namespace lair::host
