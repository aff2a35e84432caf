// What /metrics shows. Any thread may count. No label takes its value from a client.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/family.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <array>
#include <string>

namespace lair::host {

class Metrics {
    prometheus::Registry registry_;  // first, as the rest live in it

public:
    using Counter = prometheus::Counter;
    using Gauge = prometheus::Gauge;

    Metrics();

    // In Prometheus's text format.
    std::string text();

    Counter& counter(const std::string& name, const std::string& help);
    Gauge& gauge(const std::string& name, const std::string& help);

    Counter& ticks;
    prometheus::Histogram& tick_seconds;
    prometheus::Histogram& lateness_seconds;
    std::array<Counter*, 4> phase_seconds{};  // by room::Phase
    Counter& dropped_ticks;
    Counter& snapshots;
    Counter& skipped_snapshots;
    Counter& snapshot_bytes;
    Counter& input_bytes;
    Counter& searches;
    Counter& refused_lines;
    Counter& script_errors;
    Counter& joins;
    Counter& resumes;
    Counter& results;
    Counter& missed_results;
    Counter& room_failures;
    Counter& room_moves;
    Counter& accept_failures;
    prometheus::Family<Counter>& closes;          // by reason
    prometheus::Family<Counter>& reloads;         // by result
    prometheus::Family<Counter>& http_responses;  // by code

    Gauge& store_up;
    Gauge& store_waiting_results;
    Counter& store_failures;
    Counter& store_saves;
    Counter& store_cpu_seconds;
    prometheus::Histogram& store_sync_seconds;

    // The acceptor thread sets these for each scrape.
    Gauge& rooms;
    Gauge& max_rooms;
    Gauge& players;
    Gauge& seats;
    Gauge& spectators;
    Gauge& monsters;
    Gauge& waiting_monsters;
    Gauge& script_bytes;
    Gauge& threads;
    Gauge& hung_threads;
    Gauge& draining;

private:
    prometheus::Family<Counter>& family(const std::string& name, const std::string& help);
    prometheus::Histogram& histogram(const std::string& name, const std::string& help,
                                     const prometheus::Histogram::BucketBoundaries& bounds);

    Counter& cpu_seconds_;
    Gauge& resident_bytes_;
    Gauge& open_files_;
    Gauge& most_files_;
};

}  // namespace lair::host
