#include "host/rooms/directory.h"

#include <algorithm>
#include <ctime>
#include <random>
#include <utility>

#include "core/spelling.h"
#include "host/accounts/secrets.h"
#include "host/rooms/durability.h"
#include "host/rooms/recordings.h"
#include "journal/playback.h"

namespace lair::host {
namespace {

// 60 bits, against guesses that the limit on joins holds to a few a second.
constexpr size_t kCodeLength = 12;

}  // namespace

Directory::Directory(const Services& services, std::vector<content::LoadedWorld> worlds, Results& results,
                     Ledger& ledger, int32_t threads, Durability* durability)
    : services_(services), worlds_(std::move(worlds)), results_(results), ledger_(ledger) {
    std::vector<journal::Recovered> recovered;
    if (durability != nullptr) recovered = durability->recover(worlds_);
    for (int32_t i = 0; i < threads; ++i)
        threads_.push_back(std::make_unique<TickThread>(i, services.log, !services.options.no_io_uring));
    std::map<std::string, std::string> visits;
    for (const journal::Recovered& room : recovered) {
        for (const game::Player& player : room.game.players)
            visits[player.subject] = std::max(visits[player.subject], player.visit);
    }
    for (journal::Recovered& room : recovered) reopen(std::move(room), visits);
    if (shows_recordings()) show_recordings();
    open_standing_rooms();
}

Directory::~Directory() { stop(); }

std::optional<size_t> Directory::find_world(const std::string& name) const {
    for (size_t index = 0; index < worlds_.size(); ++index) {
        if (name.empty() || worlds_[index].definition->name == name) return index;
    }
    return std::nullopt;
}

std::string Directory::unknown_world(const std::string& name) const {
    std::vector<std::string_view> names;
    names.reserve(worlds_.size());
    for (const content::LoadedWorld& world : worlds_) names.emplace_back(world.definition->name);
    return unknown_name("world", name, names);
}

void Directory::replace_world(size_t index, content::LoadedWorld world) {
    worlds_[index] = std::move(world);
    for (auto& [code, entry] : rooms_) {
        if (entry.world == index) entry.room->reload(worlds_[index]);
    }
}

RoomEntry* Directory::find(const std::string& code) {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : &found->second;
}

RoomEntry* Directory::find(const RoomSpec& spec) {
    RoomEntry* entry = find(spec.code);
    return entry != nullptr && entry->spec().uid == spec.uid ? entry : nullptr;
}

std::vector<RoomLoad> Directory::loads() const {
    // A room that has not ticked yet is taken to cost something.
    constexpr double kLeastSeconds = 50e-6;
    std::vector<RoomLoad> loads;
    loads.reserve(rooms_.size());
    for (const auto& [code, entry] : rooms_) {
        const double seconds = std::max(entry.room->figures().tick_seconds.load(), kLeastSeconds);
        loads.push_back({entry.room->thread_number(), seconds * world_of(entry).config.tick_rate});
    }
    // The figures of a stuck thread's rooms stand still, and must not make it look idle.
    constexpr double kHung = 1000;
    for (const std::unique_ptr<TickThread>& thread : threads_) {
        if (thread->is_hung(net::Clock::now())) loads.push_back({thread->number(), kHung});
    }
    return loads;
}

void Directory::balance_threads() {
    std::vector<RoomLoad> wanted = loads();
    balance(wanted, threads_.size());
    auto load = wanted.begin();
    for (const auto& [code, entry] : rooms_) {
        const size_t thread = (load++)->thread;
        if (thread != entry.room->thread_number()) entry.room->move_to(*threads_[thread]);
    }
}

RoomListener Directory::listener_for(const RoomSpec& spec) {
    const auto own = std::make_shared<const RoomSpec>(spec);
    return {[this, own](room::Occupancy occupancy) {
                RoomEntry* entry = find(*own);
                if (entry == nullptr) return;
                if (entry->occupancy.seats > 0) entry->used_at = net::Clock::now();
                entry->occupancy = occupancy;
            },
            [this, own](const room::Result& result) {
                ledger_.note_unpublished(result, std::time(nullptr));
                const auto login =
                    subjects_.find(room::read_departure(result).value_or(room::Departure{}).subject);
                if (login != subjects_.end() && login->second->spec().uid == own->uid) subjects_.erase(login);
            },
            [this](room::Result result) {
                services_.metrics.results.Increment();
                results_.publish(std::move(result));
            },
            [this, own] {
                if (RoomEntry* entry = find(*own)) close(*entry, {});
            }};
}

RoomEntry& Directory::add(size_t world, RoomSpec spec, HostedRoom::Origin origin) {
    const std::string& name = worlds_[world].definition->name;
    spec.label = spec.code == name ? name : name + "/" + std::to_string(++rooms_opened_);
    const size_t thread = idlest_thread(loads(), threads_.size());
    const auto room = std::make_shared<HostedRoom>(services_, *threads_[thread], spec, listener_for(spec));
    room->start(worlds_[world], std::move(origin));
    return rooms_[spec.code] = {room, world, net::Clock::now()};
}

RoomEntry& Directory::open(size_t world, RoomSpec spec) {
    if (spec.code.empty()) spec.code = random_code(kCodeLength);
    spec.uid = random_token();
    spec.seed = services_.options.seed.value_or(std::random_device()());
    RoomEntry& entry = add(world, spec, {});
    services_.log.note("rooms_opened",
                       "opened " + entry.spec().label + " with seed " + std::to_string(spec.seed));
    return entry;
}

void Directory::reopen(journal::Recovered recovered, const std::map<std::string, std::string>& visits) {
    const journal::RoomInfo& info = recovered.room;
    // Its end did not reach the disk, and its code was used again.
    if (RoomEntry* older = find(info.code))
        close(*older, {v1::Close::REASON_ROOM_CLOSED, "The room has closed."});
    const std::vector<game::Player> players = recovered.game.players;
    const RoomSpec spec{
        info.code, "", info.uid, recovered.game.world.seed, info.is_private, info.needs_invitation};
    RoomEntry& entry = add(find_world(info.world_name).value_or(0), spec,
                           std::make_shared<game::Game>(std::move(recovered.game)));
    entry.occupancy.seats = static_cast<int32_t>(players.size());
    entry.was_used = !players.empty();
    for (const game::Player& player : players) {
        if (player.subject.empty()) continue;
        // A crash can undo the leaving of one room, and not the joining of the next.
        if (player.visit < visits.at(player.subject) || subjects_.contains(player.subject)) {
            evict(player.subject, entry.room, [] {});
        } else {
            note_subject(player.subject, entry.room);
        }
    }
}

void Directory::show_recordings() {
    for (OpenRecording& recording : open_recordings(services_.options.recordings)) {
        const journal::Playback& playback = *recording.playback;
        const RoomSpec spec{
            .code = rooms_.contains(playback.room().code) ? recording.name : playback.room().code,
            .uid = playback.room().uid,
            .is_private = true,
            .recording = {{playback.first_tick() + 1, playback.last_tick()}}};
        worlds_.push_back(std::move(recording.world));
        add(worlds_.size() - 1, spec, std::move(recording.playback));
    }
}

void Directory::open_standing_rooms() {
    if (shows_recordings()) return;
    for (size_t world = 0; world < worlds_.size(); ++world) {
        const std::string& name = worlds_[world].definition->name;
        if (!rooms_.contains(name)) open(world, {.code = name});
    }
}

void Directory::close(RoomEntry& entry, const room::Closing& closing) {
    const std::shared_ptr<HostedRoom> room = entry.room;
    room->close(closing);
    if (!is_stopping_) services_.log.note("rooms_closed", "closed " + room->spec().label);
    rooms_.erase(room->spec().code);
}

std::shared_ptr<HostedRoom> Directory::find_subject(const std::string& subject) const {
    const auto found = subjects_.find(subject);
    return found == subjects_.end() ? nullptr : found->second;
}

void Directory::note_subject(const std::string& subject, const std::shared_ptr<HostedRoom>& room) {
    subjects_[subject] = room;
}

void Directory::evict(const std::string& subject, const std::shared_ptr<HostedRoom>& room,
                      std::function<void()> then) {
    const auto remove = [subject](room::Room& own, const RoomHistory&) {
        if (const game::Player* player = own.find_subject(subject))
            own.remove(player->id.serial,
                       {v1::Close::REASON_REPLACED, "This account has joined another room."});
    };
    room->visit(remove, [this, subject, room, then = std::move(then)](bool) {
        if (find_subject(subject) == room) subjects_.erase(subject);
        then();
    });
}

void Directory::sweep(net::Clock::time_point now) {
    const std::chrono::seconds timeouts(services_.options.empty_seconds);
    const bool is_crowded = std::ssize(rooms_) > services_.options.max_rooms / 2;
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        RoomEntry& entry = (next++)->second;
        if (entry.occupancy.seats > 0 || entry.arriving > 0) continue;
        // A token opens its room again, so a backend's finished matches must not crowd out its next ones.
        const bool gives_way = entry.spec().needs_invitation && is_crowded;
        const bool waits = !entry.was_used || (entry.spec().is_private && !gives_way);
        const bool is_wanted = shows_recordings() || entry.spec().code == world_of(entry).name ||
                               entry.occupancy.spectators > 0 || (waits && now < entry.used_at + timeouts);
        if (is_draining_ || !is_wanted)
            close(entry, {v1::Close::REASON_ROOM_CLOSED, "The room has no players left."});
    }
    if (!is_draining_) open_standing_rooms();
    balance_threads();
}

void Directory::drain() {
    is_draining_ = true;
    // A paused room keeps its seats for ever.
    for (auto& [code, entry] : rooms_)
        entry.room->visit([](room::Room& room, const RoomHistory&) { room.set_paused(false); });
}

void Directory::stop() {
    is_draining_ = true;
    is_stopping_ = true;
    while (!rooms_.empty()) close(rooms_.begin()->second, stopping());
}

void Directory::when_settled(const std::function<void()>& then) {
    net::Loop& acceptor = services_.acceptor;
    const auto awaited = std::make_shared<size_t>(threads_.size());
    const auto arrive = [awaited, then, hold = acceptor.hold()] {
        if (--*awaited == 0) then();
    };
    for (const std::unique_ptr<TickThread>& thread : threads_)
        thread->loop().post([&acceptor, arrive] { acceptor.post(arrive); });
}

room::Occupancy Directory::totals() const {
    room::Occupancy sum;
    for (const auto& [code, entry] : rooms_) {
        sum.players += entry.occupancy.players;
        sum.seats += entry.occupancy.seats;
        sum.spectators += entry.occupancy.spectators;
    }
    return sum;
}

size_t Directory::hung_threads(net::Clock::time_point now) const {
    return std::count_if(threads_.begin(), threads_.end(),
                         [&](const auto& thread) { return thread->is_hung(now); });
}

}  // namespace lair::host
