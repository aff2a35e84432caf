// The server's side of --data: the journal, its log lines and metrics, and the results that it publishes. On
// the acceptor thread.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "host/accounts/ledger.h"
#include "host/accounts/results.h"
#include "host/services.h"
#include "journal/recovery.h"

namespace lair::host {

class Directory;

class Durability {
public:
    // With no --data it does nothing. Sets `services.journal`. Throws if the folder cannot be used.
    Durability(Services& services, Results& results, Ledger& ledger, int64_t first_cursor);
    Durability(const Durability&) = delete;
    Durability& operator=(const Durability&) = delete;
    ~Durability();

    // Once, before any room opens. It also starts the writer's thread.
    std::vector<journal::Recovered> recover(const std::vector<content::LoadedWorld>& worlds);
    void update_metrics(Directory& directory);
    // Waits until what the rooms have handed over is on the disk, and says whether all of it is.
    bool flush();

private:
    const Services& services_;
    Ledger& ledger_;
    Metrics::Gauge& rooms_not_durable_;
    Metrics::Gauge& disk_bytes_;
    Metrics::Gauge& waiting_results_;
    Metrics::Counter& written_bytes_;
    Metrics::Counter& checkpoints_;
    Metrics::Counter& failures_;
    Metrics::Counter& recovered_rooms_;
    std::atomic<bool> has_started_ = false;
    uint64_t turns_ = 0;  // the writer's, as last seen
    net::Clock::time_point turned_at_;
    bool is_stalled_ = false;
    std::unique_ptr<journal::Disk> disk_;
    std::unique_ptr<journal::Journal> journal_;
};

}  // namespace lair::host
