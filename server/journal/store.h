// Turns what rooms hand over into files. It has no thread of its own, and one thread at a time calls it.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "journal/disk.h"
#include "journal/records.h"
#include "journal/result_log.h"
#include "journal/retention.h"

namespace lair::journal {

// What a room's thread and the writer's share.
struct Channel {
    RoomInfo room;
    std::string name;  // its folder's
    std::string folder;
    // Something was not written. Only a new checkpoint mends that.
    std::atomic<bool> is_broken = false;
};

struct Job {
    std::shared_ptr<Channel> channel;
    bool follows = true;  // no job was dropped before it
    Batch batch;
    std::vector<std::shared_ptr<const content::Bundle>> reloads;  // those that the batch names
    // The state after the batch, and its world.
    std::optional<Checkpoint> checkpoint;
    std::shared_ptr<const content::Bundle> world;
    bool ends = false;  // the room is over, and is not to be recovered
};

// The text may hold what users wrote.
using Log = std::function<void(bool is_warning, const std::string& line)>;

struct Options {
    std::string folder;
    uint64_t most_bytes = UINT64_MAX;
    size_t most_queued_bytes = size_t{256} << 20;
    // New results get cursors above this, whatever the folder holds: it may be new, or an old backup.
    // Unless it is 0, an empty log gets a mark, so that even its first reader has a cursor of this folder's
    // own.
    uint64_t first_cursor = 0;
    // Both are called on the thread that opens the journal, and later on the writer's.
    Log log;
    ResultLog::Publish publish;
};

// Any thread may read these.
struct Gauges {
    std::atomic<uint64_t> disk_bytes = 0;
    std::atomic<uint64_t> written_bytes = 0;
    std::atomic<uint64_t> checkpoints = 0;
    std::atomic<uint64_t> failures = 0;
    std::atomic<uint64_t> waiting_results = 0;
    std::atomic<uint64_t> unsaved_rooms = 0;
    std::atomic<uint64_t> turns = 0;  // it stands still while the disk does
};

class Store {
public:
    // Locks the folder and publishes the results in it. Throws if another server has it, or a newer one had.
    Store(Disk& disk, Options options);

    // After recovery, and before the first write. `results` are those that recovery came across.
    void take_stock(std::vector<Result> results, bool has_lost_some);
    // Those of them that the disk has yet to take.
    const std::vector<Result>& unpublished() const { return recovered_results_; }

    // Writes and syncs. With no jobs, it still retries what failed. A fault of the disk is not thrown.
    void write(std::vector<Job> jobs);

    const Options& options() const { return options_; }
    const Gauges& gauges() const { return gauges_; }
    const ResultLog& result_log() const { return result_log_; }

private:
    struct OpenRoom {
        std::shared_ptr<Channel> channel;
        uint64_t segment = 0;  // 0 while it has none that can be added to
        uint64_t bytes = 0;
        std::set<std::string> unsynced;  // files, and the folders that name new ones
        bool has_ended = false;
        std::map<std::string, uint64_t> worlds;  // those in its latest segment, and their sizes
        std::vector<Result> results;             // not yet in the log
    };

    void prepare();
    // Gives the faults, by folder.
    std::map<std::string, std::string> sync_new_worlds(const std::vector<Job>& jobs);
    void write_job(OpenRoom& room, Job& job);
    void write_world(OpenRoom& room, const content::Bundle& bundle);
    void begin_segment(OpenRoom& room, Checkpoint& checkpoint, const content::Bundle& world);
    void sync();
    void fail(OpenRoom& room, const std::string& cause);
    void note_gap(const std::string& cause);
    void log_results();
    void note_currency();
    void tidy();

    Disk& disk_;
    Options options_;
    Gauges gauges_;
    ResultLog result_log_;
    Retention retention_;
    std::map<std::string, OpenRoom> rooms_;  // by folder
    std::vector<Result> recovered_results_;
    std::vector<Result> marks_;  // not yet in the log
    int64_t gaps_ = 0;
    bool is_current_ = false;  // the file that says so is there
    bool is_locked_ = false;
    bool is_prepared_ = false;
    bool results_are_stuck_ = false;
    bool is_over_cap_ = false;
};

}  // namespace lair::journal
