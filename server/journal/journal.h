// A --data folder in use: a bounded queue that rooms fill, and the thread that writes it out.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "journal/recovery.h"
#include "journal/store.h"

namespace lair::journal {

class Journal {
public:
    // Throws as Store does. `disk` outlives this.
    Journal(Disk& disk, Options options);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal() { stop(); }

    // Once, before anything is submitted. Throws NewerFormat.
    std::vector<Recovered> recover(const FindWorld& find_world);

    // Until the thread starts: the results that recovery found, and that the disk has yet to take.
    const std::vector<Result>& unpublished() const { return store_.unpublished(); }

    // Either start the thread, or call drain() yourself.
    void start();
    // Waits for the thread, if there is one, to write what is queued.
    void stop();
    void drain();

    // From any thread; it never waits for the disk. If the queue is full it leaves the job alone and says
    // false, unless the job is a room's last.
    bool submit(Job& job, bool is_last);
    // From any thread. Whether so much is queued that a checkpoint which can wait should do so.
    bool is_behind();

    const Options& options() const { return store_.options(); }
    const Gauges& gauges() const { return store_.gauges(); }

private:
    // The most that a checkpoint counts for in the queue, so that a huge one leaves room for other jobs.
    size_t checkpoint_share() const { return options().most_queued_bytes / 8; }

    Disk& disk_;
    Store store_;
    std::thread thread_;

    std::mutex mutex_;  // for the rest
    std::condition_variable wake_;
    std::vector<Job> queue_;
    size_t queued_bytes_ = 0;  // with the jobs that are being written
    bool is_stopping_ = false;
};

}  // namespace lair::journal
