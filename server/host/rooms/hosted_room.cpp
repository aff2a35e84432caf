#include "host/rooms/hosted_room.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <bit>
#include <ctime>
#include "host/accounts/secrets.h"
#include "host/characters/character_store.h"
#include "journal/records.h"
#include "script/describe.h"

namespace lair::host {
namespace {

double in_seconds(net::Clock::duration time) { return std::chrono::duration<double>(time).count(); }

// A total can also fall, when a reload replaces what keeps it.
void catch_up(Metrics::Counter& counter, int64_t& reported, int64_t total) {
    if (total > reported) counter.Increment(static_cast<double>(total - reported));
    reported = total;
}

}  // namespace

template <class Source>
HostedRoom::Running::Running(Source source, room::Options options, TickThread& thread)
    : room(std::move(source), std::move(options)),
      schedule(room.game().world.config->tick_rate, thread.next_start(room.game().world.config->tick_rate)),
      timer(std::make_unique<net::Timer>(thread.loop())) {}

HostedRoom::HostedRoom(const Services& services, TickThread& thread, RoomSpec spec, RoomListener listener)
    : services_(services), thread_(&thread), spec_(std::move(spec)), listener_(std::move(listener)) {}

void HostedRoom::post(std::function<void()> task) {
    const std::scoped_lock lock(posting_);
    ++posted_;
    thread().loop().post([this, self = shared_from_this(), task = std::move(task)] {
        {
            const std::scoped_lock own_lock(posting_);
            --posted_;
        }
        task();
    });
}

void HostedRoom::move_to(TickThread& thread) {
    post([this, &thread] {
        const std::scoped_lock lock(posting_);
        // Tasks that wait on this thread would run beside those on the next.
        if (posted_ != 0 || !running_ || thread_ == &thread) return;
        running_->timer.reset();
        thread_ = &thread;
        services_.metrics.room_moves.Increment();
        thread.loop().post([this, self = shared_from_this()] {
            running_->timer = std::make_unique<net::Timer>(this->thread().loop());
            wait_for_tick();
        });
    });
}

room::Options HostedRoom::room_options() {
    const ServerOptions& server = services_.options;
    room::Options options{spec_.code,
                          spec_.seed,
                          {},
                          {server.silence_seconds, server.stall_seconds, server.resume_seconds},
                          spec_.is_private,
                          spec_.uid};
    options.maps = services_.maps;
    if (services_.characters != nullptr) options.store = store_access();
    options.on_disconnect = [this](const game::Player& player, std::string_view address,
                                   const room::Closing& closing) {
        services_.note_closing(
            fmt::format("{}#{} ({}) left {}", player.name, player.id.serial, address, spec_.label), closing);
    };
    options.on_seat_freed = [this](const room::Result& result) {
        services_.acceptor.post([tell = listener_.on_seat_freed, result] { tell(result); });
    };
    options.on_unknown_stat = [this](const std::string& stat) {
        services_.log.warn(
            "unknown_stats",
            fmt::format("a player of {} has the stat '{}', which the world lacks: it is kept as it is",
                        spec_.label, stat));
    };
    options.on_chain_cut = [this](const std::string& message) {
        services_.log.warn("chains_cut", fmt::format("in {}, {}", spec_.label, message));
    };
    options.on_script_line = [this](const game::ScriptLog::Line& line) {
        // An error that keeps coming is logged at its 1st, 2nd, 4th and 8th time, and so on.
        if (!std::has_single_bit(static_cast<uint64_t>(line.count))) return;
        std::string text = fmt::format("in {}, {}", spec_.label, script::describe(line, ""));
        text.pop_back();
        if (line.count > 1) text += fmt::format(" ({} times)", line.count);
        std::ranges::replace(text, '\n', ';');
        line.is_error ? services_.log.warn("script_errors", text) : services_.log.note("script_prints", text);
    };
    options.on_result = [this](room::Result result) {
        services_.acceptor.post([tell = listener_.on_result, own = std::move(result)] { tell(own); });
    };
    options.on_phase = [this](room::Phase phase) {
        if (phase == room::Phase::kSimulate) running_->history->note_tick(running_->room.game());
        const net::Clock::time_point now = net::Clock::now();
        services_.metrics.phase_seconds.at(static_cast<size_t>(phase))
            ->Increment(in_seconds(now - std::exchange(running_->phase_began, now)));
    };
    return options;
}

room::StoreAccess HostedRoom::store_access() {
    room::StoreAccess access{random_token(), int64_t{services_.options.lease_seconds} * 1000};
    // Unlike the steady clock, this one counts the time for which the machine was suspended.
    access.now_ms = [] {
        timespec now{};
        clock_gettime(CLOCK_BOOTTIME, &now);
        return int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
    };
    access.send = [this](std::function<store::Sync()> prepare, bool is_last) {
        if (is_last) return services_.characters->sync(std::move(prepare), {});
        services_.characters->sync(std::move(prepare),
                                   [mailbox = mailbox_](std::optional<store::Synced> answer) {
                                       const std::scoped_lock lock(mailbox->mutex);
                                       mailbox->answer.emplace(std::move(answer));
                                   });
    };
    access.warn = [this](const std::string& sentence) { services_.log.warn("characters", sentence); };
    return access;
}

bool HostedRoom::guarded(const std::function<void()>& action) {
    std::string cause;
    try {
        action();
        if (running_) report();
        return true;
    } catch (const std::exception& fault) {
        cause = fault.what();
    }
    services_.metrics.room_failures.Increment();
    services_.log.warn("room_failures", fmt::format("{} failed and is closed: {}", spec_.label, cause));
    services_.acceptor.post(listener_.on_failure);
    if (const std::unique_ptr<Running> failed = std::move(running_)) failed->room.fail(cause);
    return false;
}

void HostedRoom::start(const content::LoadedWorld& world, Origin origin) {
    post([this, world, origin = std::move(origin)] {
        guarded([&] { begin(world, origin); });
        tell_front();
    });
}

void HostedRoom::begin(const content::LoadedWorld& world, const Origin& origin) {
    if (const auto* recovered = std::get_if<std::shared_ptr<game::Game>>(&origin)) {
        running_ = std::make_unique<Running>(std::move(**recovered), room_options(), thread());
    } else if (const auto* playback = std::get_if<std::shared_ptr<journal::Playback>>(&origin)) {
        running_ = std::make_unique<Running>(*playback, room_options(), thread());
        running_->history.emplace(*playback);
    } else {
        running_ = std::make_unique<Running>(world.definition, room_options(), thread());
    }
    if (!running_->history) running_->history.emplace(running_->room.game());
    if (services_.journal != nullptr) {
        running_->room.record(
            *services_.journal,
            {spec_.uid, spec_.code, spec_.is_private, world.definition->name, spec_.needs_invitation},
            world.bundle);
    }
    count_monsters();
    schedule();
}

void HostedRoom::visit(std::function<void(room::Room&, RoomHistory&)> action,
                       std::function<void(bool)> then) {
    post([this, action = std::move(action), then = std::move(then)]() mutable {
        if (running_) running_->phase_began = net::Clock::now();
        const bool went_well = running_ && guarded([&] { action(running_->room, *running_->history); });
        tell_front(then ? [then = std::move(then), went_well] { then(went_well); } : std::function<void()>());
        // Only now, or a client could ask the acceptor thread about a join of which that has not heard.
        if (running_) running_->room.greet();
    });
}

void HostedRoom::admit(const room::Admission& admission,
                       std::function<void(room::Room&, std::optional<room::Closing>)> action,
                       std::function<void(bool)> then) {
    post([this, self = shared_from_this(), admission, action = std::move(action), then = std::move(then)] {
        const auto go_on = [self, action, then](const std::optional<room::Closing>& refusal) {
            self->visit([action, refusal](room::Room& room, const RoomHistory&) { action(room, refusal); },
                        then);
        };
        running_ ? running_->room.prepare(admission, go_on) : go_on(std::nullopt);
    });
}

void HostedRoom::reload(const content::LoadedWorld& world) {
    visit([this, world](room::Room& room, RoomHistory& history) {
        const int32_t old_rate = room.game().world.config->tick_rate;
        const int32_t new_rate = world.definition->config.tick_rate;
        history.note_trace(room.game());
        room.reload(world.definition, world.bundle);
        count_monsters();
        if (new_rate == old_rate) return;
        running_->schedule = TickSchedule(new_rate, thread().next_start(new_rate));
        schedule();
    });
}

void HostedRoom::close(const room::Closing& closing) {
    visit([this, closing](room::Room& room, const RoomHistory&) {
        if (services_.journal != nullptr && closing.reason == v1::Close::REASON_SHUTDOWN) {
            room.suspend(closing);
        } else {
            room.close(closing);
        }
        running_.reset();
    });
}

void HostedRoom::schedule() {
    TickSchedule& ticks = running_->schedule;
    const int64_t dropped_before = ticks.dropped();
    running_->due = ticks.next(net::Clock::now());
    wait_for_tick();
    if (const int64_t dropped = ticks.dropped() - dropped_before) {
        services_.metrics.dropped_ticks.Increment(static_cast<double>(dropped));
        services_.log.warn("overloads",
                           fmt::format("{} cannot keep up: it gave up {} ticks", spec_.label, dropped));
    }
}

void HostedRoom::wait_for_tick() {
    running_->timer->call_at(running_->due, [self = shared_from_this()] {
        self->guarded([&] { self->tick(self->running_->due); });
        self->tell_front();
    });
}

void HostedRoom::tick(net::Clock::time_point due) {
    constexpr double kWeightOfNewest = 0.05;
    room::Room& room = running_->room;
    const net::Clock::time_point began = net::Clock::now();
    running_->phase_began = began;
    if (auto answer = mailbox_->take()) room.hear_store(std::move(*answer));
    room.tick(thread().links());
    const double seconds = in_seconds(running_->phase_began - began);
    services_.metrics.tick_seconds.Observe(seconds);
    services_.metrics.lateness_seconds.Observe(in_seconds(began - due));
    figures_.tick_seconds = figures_.tick_seconds + (seconds - figures_.tick_seconds) * kWeightOfNewest;
    if (room.counters().ticks % room.game().world.config->tick_rate == 0) count_monsters();
    schedule();
}

void HostedRoom::count_monsters() {
    const std::vector<sim::Body>& bodies = running_->room.game().world.bodies;
    figures_.monsters =
        static_cast<int32_t>(std::count_if(bodies.begin(), bodies.end(), [](const sim::Body& body) {
            return body.role == sim::Role::kMonster && body.is_living();
        }));
}

void HostedRoom::report() {
    Running& own = *running_;
    Metrics& metrics = services_.metrics;
    const room::Counters& counters = own.room.counters();
    catch_up(metrics.ticks, own.counters.ticks, counters.ticks);
    catch_up(metrics.snapshots, own.counters.snapshots, counters.snapshots);
    catch_up(metrics.skipped_snapshots, own.counters.skipped_snapshots, counters.skipped_snapshots);
    catch_up(metrics.snapshot_bytes, own.counters.snapshot_bytes, counters.snapshot_bytes);
    catch_up(metrics.input_bytes, own.received_bytes, own.room.shared().received_bytes);
    catch_up(metrics.refused_lines, own.refused_lines, own.room.shared().refused_lines);
    catch_up(metrics.searches, own.searches, own.room.game().ai.searches);
    if (const game::Game& game = own.room.game(); game.machine) {
        catch_up(metrics.script_errors, own.script_errors, game.script_log.errors());
        figures_.script_bytes = static_cast<int64_t>(game.machine->memory()) + game.script.storage_size;
    }
    figures_.waiting_monsters =
        static_cast<int32_t>(ai::count_waiting(own.room.game().ai, own.room.game().world));
    figures_.players = static_cast<int32_t>(own.room.game().players.size());
    if (figures_.restarts.exchange(own.room.game().restarts) != own.room.game().restarts) count_monsters();
    figures_.tick = own.room.game().world.tick.count;
    figures_.is_durable = own.room.is_durable();
    figures_.paused = own.room.shared().paused;
}

void HostedRoom::tell_front(std::function<void()> then) {
    const room::Occupancy occupancy = running_ ? running_->room.occupancy() : room::Occupancy{};
    const bool has_changed = running_ && std::exchange(running_->occupancy, occupancy) != occupancy;
    if (!has_changed && !then) return;
    services_.acceptor.post([tell = listener_.on_occupancy, has_changed, occupancy, then = std::move(then)] {
        if (has_changed) tell(occupancy);
        if (then) then();
    });
}

}  // namespace lair::host
