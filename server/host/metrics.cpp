#include "host/metrics.h"

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "room/closing.h"

namespace lair::host {
namespace {

prometheus::Histogram::BucketBoundaries tick_bounds() {
    // From 1 to 100 ms the steps are of 6%, so that a percentile can be read off.
    constexpr std::array kDecade{100, 106, 112, 118, 125, 132, 140, 150, 160, 170, 180, 190, 200, 212,
                                 224, 236, 250, 265, 280, 300, 315, 335, 355, 375, 400, 425, 450, 475,
                                 500, 530, 560, 600, 630, 670, 710, 750, 800, 850, 900, 950};
    prometheus::Histogram::BucketBoundaries bounds{0.00005, 0.0001, 0.00025, 0.0005};
    for (const double unit : {1e5, 1e4}) {
        for (const int step : kDecade) bounds.push_back(step / unit);
    }
    bounds.insert(bounds.end(), {0.1, 0.25, 1});
    return bounds;
}

}  // namespace

prometheus::Family<Metrics::Counter>& Metrics::family(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
}

Metrics::Counter& Metrics::counter(const std::string& name, const std::string& help) {
    return family(name, help).Add({});
}

Metrics::Gauge& Metrics::gauge(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add({});
}

prometheus::Histogram& Metrics::histogram(const std::string& name, const std::string& help,
                                          const prometheus::Histogram::BucketBoundaries& bounds) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry_).Add({}, bounds);
}

Metrics::Metrics()
    : ticks(counter("lair_ticks_total", "Ticks run, over all rooms.")),
      tick_seconds(histogram("lair_tick_seconds", "The time that one room's tick takes.", tick_bounds())),
      lateness_seconds(histogram("lair_tick_lateness_seconds", "How long after its deadline a tick starts.",
                                 tick_bounds())),
      dropped_ticks(
          counter("lair_ticks_dropped_total", "Ticks given up because a thread could not keep up.")),
      snapshots(counter("lair_snapshots_total", "Snapshots sent.")),
      skipped_snapshots(
          counter("lair_snapshots_skipped_total", "Snapshots not built because the client was behind.")),
      snapshot_bytes(counter("lair_snapshot_bytes_total", "Bytes of snapshots sent, without framing.")),
      input_bytes(
          counter("lair_received_bytes_total", "Bytes of messages that rooms received, without framing.")),
      searches(counter("lair_path_searches_total", "Path searches run.")),
      refused_lines(
          counter("lair_chat_refused_total", "Lines of chat that were blank, too long or too fast.")),
      script_errors(
          counter("lair_script_errors_total", "Calls of scripts that an error or a limit stopped.")),
      joins(counter("lair_joins_total", "Clients that were welcomed, apart from those that resumed.")),
      resumes(counter("lair_resumes_total", "Seats taken back with a resume token.")),
      results(counter("lair_results_total", "Results published.")),
      missed_results(counter("lair_results_missed_total", "Times that results were lost, or may have been.")),
      room_failures(counter("lair_room_failures_total", "Rooms closed by an internal error.")),
      room_moves(counter("lair_room_moves_total", "Rooms moved from a busy tick thread to another.")),
      accept_failures(counter("lair_accept_failures_total", "Failures to accept a connection.")),
      closes(family("lair_closes_total", "Game connections that ended or were refused, by reason.")),
      reloads(family("lair_reloads_total", "Reloads of the world files, by result.")),
      http_responses(family("lair_http_responses_total", "HTTP responses, by status code.")),
      store_up(gauge("lair_store_up", "0 while the store of characters is down.")),
      store_waiting_results(gauge("lair_store_results_waiting", "Results that PostgreSQL has yet to take.")),
      store_failures(counter("lair_store_failures_total", "Calls to the store of characters that failed.")),
      store_saves(counter("lair_store_saves_total", "Characters saved.")),
      store_cpu_seconds(counter("lair_store_cpu_seconds_total", "CPU time of the store's thread.")),
      store_sync_seconds(histogram("lair_store_sync_seconds",
                                   "The time that a room's sync with the store takes.",
                                   {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5})),
      rooms(gauge("lair_rooms", "Open rooms.")),
      max_rooms(gauge("lair_rooms_limit", "The most rooms that may be open.")),
      players(gauge("lair_players", "Connected players.")),
      seats(gauge("lair_seats", "Seats held, by connected players and for dropped ones.")),
      spectators(gauge("lair_spectators", "Connected spectators and debuggers.")),
      monsters(gauge("lair_monsters", "Living monsters, counted once a second.")),
      waiting_monsters(gauge("lair_path_waiting_monsters",
                             "Monsters that asked for a path and got none in the last tick.")),
      script_bytes(
          gauge("lair_script_memory_bytes", "What the rooms' scripts hold: Lua's memory, and storage.")),
      threads(gauge("lair_threads", "Tick threads.")),
      hung_threads(gauge("lair_threads_hung", "Tick threads that have stopped turning.")),
      draining(gauge("lair_draining", "1 while the server takes nobody new.")),
      cpu_seconds_(counter("process_cpu_seconds_total", "User and system CPU time.")),
      resident_bytes_(gauge("process_resident_memory_bytes", "Resident memory.")),
      open_files_(gauge("process_open_fds", "Open file descriptors.")),
      most_files_(gauge("process_max_fds", "The limit on open file descriptors.")) {
    const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
    gauge("process_start_time_seconds", "When the server started, in seconds since 1970.").Set(now.count());
    store_up.Set(1);
    auto& phases = family("lair_tick_phase_seconds_total", "Time spent in ticks, by phase.");
    size_t phase = 0;
    for (const char* name : {"read", "simulate", "encode", "send"})
        phase_seconds.at(phase++) = &phases.Add({{"phase", name}});
    // A series that is there from the start has a rate from its first count.
    closes.Add({{"reason", room::name_of({.said_goodbye = true})}});
    for (int reason = v1::Close::Reason_MIN; reason <= v1::Close::Reason_MAX; ++reason)
        closes.Add({{"reason", room::name_of({static_cast<v1::Close::Reason>(reason)})}});
    for (const char* result : {"ok", "failed"}) reloads.Add({{"result", result}});
}

std::string Metrics::text() {
    cpu_seconds_.Increment(static_cast<double>(std::clock()) / CLOCKS_PER_SEC - cpu_seconds_.Value());
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;  // the second is the resident size
    resident_bytes_.Set(pages * static_cast<double>(sysconf(_SC_PAGESIZE)));
    std::error_code ignored;
    open_files_.Set(static_cast<double>(
        std::distance(std::filesystem::directory_iterator("/proc/self/fd", ignored), {})));
    most_files_.Set(static_cast<double>(sysconf(_SC_OPEN_MAX)));
    return prometheus::TextSerializer().Serialize(registry_.Collect());
}

}  // namespace lair::host
