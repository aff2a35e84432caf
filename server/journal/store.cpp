#include "journal/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "journal/layout.h"

namespace lair::journal {
namespace {

// While the disk takes none.
constexpr size_t kMostWaitingResults = 20'000;

std::string world_file(const content::Bundle& bundle) { return bundle.digest + layout::kWorld; }

// Gives its size. Older segments may need one that is there, so only a damaged one is written over.
uint64_t put_world(Disk& disk, const std::string& folder, const content::Bundle& bundle) {
    const std::string name = world_file(bundle);
    const std::string path = folder + "/" + name;
    const std::vector<Disk::Entry> entries = disk.list(folder);
    const bool is_there = std::any_of(entries.begin(), entries.end(),
                                      [&](const Disk::Entry& entry) { return entry.name == name; });
    std::string bytes = is_there ? disk.read(path) : "";
    const Framed old = is_there ? unframe(bytes, path) : Framed{};
    if (old.records.empty() || !old.records[0].message) {
        bytes = file_header() + frame(encode(bundle));
        disk.write(path, 0, bytes);
    }
    return bytes.size();
}

}  // namespace

Store::Store(Disk& disk, Options options)
    : disk_(disk),
      options_(std::move(options)),
      result_log_(disk, options_.folder + layout::kResults, options_.first_cursor, options_.publish),
      retention_(disk) {
    try {
        is_locked_ = disk_.lock(options_.folder);
    } catch (const DiskError& fault) {
        // With no folder there is nothing to recover, and play need not wait for one.
        if (!disk_.list(options_.folder).empty()) throw;
        options_.log(true, fault.what());
        return;
    }
    if (!is_locked_)
        throw DiskError("another server is using " + options_.folder +
                        "; each needs a --data folder of its own");
    for (const Disk::Entry& entry : disk_.list(options_.folder)) {
        if ("/" + entry.name == layout::kCurrentFile) is_current_ = true;
        if ("/" + entry.name != layout::kFormatFile) continue;
        const std::string header = disk_.read(options_.folder + layout::kFormatFile);
        unframe(header, options_.folder);
        is_prepared_ = header == file_header();
    }
    const std::vector<std::string> remarks = result_log_.load();
    if (result_log_.is_empty() && options_.first_cursor != 0) marks_.push_back({std::string(kStartMark)});
    for (const std::string& remark : remarks) {
        options_.log(true, remark);
        // By the same name at each start, or one damaged file would be reported as news for ever.
        marks_.push_back({std::string(kGapMark) + remark});
    }
    if (is_prepared_ && !is_current_) note_gap("the last server ended while its disk was failing");
}

void Store::note_gap(const std::string& cause) {
    const std::string prefix = fmt::format("{}{}-", kGapMark, options_.first_cursor);
    if (!marks_.empty() && marks_.back().id.starts_with(prefix)) return;
    options_.log(true, "results may be missing, as " + cause);
    marks_.push_back({prefix + std::to_string(++gaps_)});
}

void Store::take_stock(std::vector<Result> results, bool has_lost_some) {
    if (has_lost_some) note_gap("a room has not come back whole");
    const std::string rooms = options_.folder + layout::kRooms;
    for (const Disk::Entry& entry : disk_.list(rooms)) retention_.adopt(rooms + "/" + entry.name);
    std::set<std::string> ids;
    std::erase_if(results, [&](const Result& result) {
        return result_log_.knows(result.id) || !ids.insert(result.id).second;
    });
    recovered_results_ = std::move(results);
    write({});
}

void Store::prepare() {
    if (is_prepared_) return;
    if (!is_locked_) {
        if (!disk_.list(options_.folder).empty() || !disk_.lock(options_.folder))
            throw DiskError(options_.folder + " was filled by somebody else after this server started");
        is_locked_ = true;
    }
    disk_.write(options_.folder + layout::kCurrentFile, 0, "");
    is_current_ = true;
    disk_.write(options_.folder + layout::kFormatFile, 0, file_header());
    disk_.sync(options_.folder + layout::kFormatFile);
    is_prepared_ = true;
}

std::map<std::string, std::string> Store::sync_new_worlds(const std::vector<Job>& jobs) {
    std::set<std::string> paths;
    std::map<std::string, std::string> faults;
    for (const Job& job : jobs) {
        const std::string& folder = job.channel->folder;
        std::vector<std::shared_ptr<const content::Bundle>> named = job.reloads;
        if (job.checkpoint) named.push_back(job.world);
        for (const auto& bundle : named) {
            if (rooms_[folder].worlds.contains(world_file(*bundle))) continue;
            try {
                prepare();
                put_world(disk_, folder, *bundle);
                paths.insert({folder + "/" + world_file(*bundle), folder});
            } catch (const std::exception& fault) {
                faults[folder] = fault.what();
            }
        }
    }
    for (const auto& [path, cause] : disk_.sync_all(paths))
        faults[path.ends_with(layout::kWorld) ? path.substr(0, path.rfind('/')) : path] = cause;
    return faults;
}

void Store::write(std::vector<Job> jobs) {
    // First, or a loss of power could leave a record that names a world which is not there.
    const std::map<std::string, std::string> faults = sync_new_worlds(jobs);
    // Every other write comes before the next sync: a killed process loses only what the kernel has not got.
    for (Job& job : jobs) {
        OpenRoom& room = rooms_[job.channel->folder];
        room.channel = job.channel;
        room.has_ended = job.ends;
        for (const Entry& entry : job.batch.entries) {
            const Result* result = std::get_if<Result>(&entry);
            if (result != nullptr && gauges_.waiting_results < kMostWaitingResults) {
                ++gauges_.waiting_results;
                room.results.push_back(*result);
            } else if (result != nullptr) {
                options_.log(true, "too many results are waiting for the disk, and this one is dropped: " +
                                       result->id);
                note_gap("the disk has taken none for too long");
            }
        }
        try {
            if (const auto fault = faults.find(job.channel->folder); fault != faults.end())
                throw DiskError(fault->second);
            write_job(room, job);
        } catch (const std::exception& fault) {
            fail(room, fault.what());
        }
        job = {};
    }
    sync();
    log_results();
    tidy();
    gauges_.unsaved_rooms = std::count_if(rooms_.begin(), rooms_.end(),
                                          [](const auto& entry) { return entry.second.segment == 0; });
    note_currency();
    ++gauges_.turns;
}

// A full disk takes no note of its trouble, but it lets a file go. So the next server learns from the absence
// of one that more was lost than the last second.
void Store::note_currency() {
    const bool is_current = gauges_.unsaved_rooms == 0 && gauges_.waiting_results == 0 && marks_.empty();
    if (!is_prepared_ || is_current == is_current_) return;
    const std::string path = options_.folder + layout::kCurrentFile;
    try {
        is_current ? disk_.write(path, 0, "") : disk_.remove(path);
        disk_.sync(options_.folder);
        is_current_ = is_current;
    } catch (const DiskError&) {
        return;  // the next turn tries again
    }
}

void Store::write_job(OpenRoom& room, Job& job) {
    if (!job.follows) fail(room, "the disk is too slow, and the journal's queue was full");
    if (room.segment != 0 && !job.batch.entries.empty()) {
        try {
            for (const auto& bundle : job.reloads) write_world(room, *bundle);
            const std::string bytes = frame(encode(job.batch));
            const std::string path = layout::numbered(room.channel->folder, room.segment, layout::kSegment);
            disk_.write(path, room.bytes, bytes);
            room.bytes += bytes.size();
            room.unsynced.insert(path);
            gauges_.written_bytes += bytes.size();
            retention_.note_segment(room.channel->folder, room.segment, room.bytes);
        } catch (const DiskError& fault) {
            fail(room, fault.what());
        }
    }
    if (job.checkpoint) begin_segment(room, *job.checkpoint, *job.world);
}

void Store::write_world(OpenRoom& room, const content::Bundle& bundle) {
    const std::string& folder = room.channel->folder;
    const std::string name = world_file(bundle);
    if (!room.worlds.contains(name)) {
        room.worlds[name] = put_world(disk_, folder, bundle);
        gauges_.written_bytes += room.worlds[name];
    }
    retention_.note_world(folder, name, room.worlds[name]);
}

void Store::begin_segment(OpenRoom& room, Checkpoint& checkpoint, const content::Bundle& world) {
    prepare();
    const std::string& folder = room.channel->folder;
    const uint64_t number = retention_.next_number();
    const std::string path = layout::numbered(folder, number, layout::kSegment);
    // The others may now be trimmed away, and so must be written anew if they come back.
    std::erase_if(room.worlds, [&](const auto& entry) { return !entry.first.starts_with(world.digest); });
    write_world(room, world);
    checkpoint.continues = checkpoint.continues && room.segment != 0;
    // The next recovery reads no further back than this.
    checkpoint.results = recovered_results_;
    checkpoint.results.insert(checkpoint.results.end(), room.results.begin(), room.results.end());
    const std::string bytes = file_header() + frame([&](const Sink& sink) { encode(checkpoint, sink); });
    try {
        disk_.write(path, 0, bytes);
    } catch (const DiskError& fault) {
        fail(room, fault.what());
        disk_.remove(path);  // or a full disk would gather a stump for each attempt
        return;
    }
    room.segment = number;
    room.bytes = bytes.size();
    room.unsynced.insert({path, folder, options_.folder + layout::kRooms, options_.folder});
    retention_.note_segment(folder, number, room.bytes);
    gauges_.written_bytes += bytes.size();
    ++gauges_.checkpoints;
}

void Store::sync() {
    std::set<std::string> paths;
    for (const auto& [folder, room] : rooms_) paths.insert(room.unsynced.begin(), room.unsynced.end());
    const std::map<std::string, std::string> faults = disk_.sync_all(paths);
    for (auto& [folder, room] : rooms_) {
        const std::set<std::string> own = std::exchange(room.unsynced, {});
        for (const std::string& path : own) {
            if (room.segment != 0 && faults.contains(path)) fail(room, faults.at(path));
        }
        if (!own.empty() && room.segment != 0 && room.channel->is_broken.exchange(false))
            options_.log(false, fmt::format("room {} is durable again", room.channel->name));
    }
}

void Store::fail(OpenRoom& room, const std::string& cause) {
    room.segment = 0;
    room.worlds.clear();
    room.unsynced.clear();
    ++gauges_.failures;
    if (!room.channel->is_broken.exchange(true))
        options_.log(true,
                     fmt::format("room {} is not durable, and plays on: {}", room.channel->name, cause));
}

void Store::log_results() {
    // A result must not be published while a crash could still undo what it tells of.
    const auto is_settled = [](const OpenRoom& room) { return room.segment != 0 || room.has_ended; };
    std::vector<Result> ready = recovered_results_;
    size_t waiting = ready.size();
    for (const auto& [folder, room] : rooms_) {
        waiting += room.results.size();
        if (is_settled(room)) ready.insert(ready.end(), room.results.begin(), room.results.end());
    }
    gauges_.waiting_results = waiting;
    if (ready.empty() && marks_.empty()) return;
    try {
        prepare();
        result_log_.append(marks_);
        marks_.clear();
        result_log_.append(ready);
    } catch (const DiskError& fault) {
        ++gauges_.failures;
        if (!std::exchange(results_are_stuck_, true))
            options_.log(true, std::string("results wait for the disk: ") + fault.what());
        return;
    }
    results_are_stuck_ = false;
    gauges_.waiting_results = waiting - ready.size();
    recovered_results_.clear();
    for (auto& [folder, room] : rooms_) {
        if (is_settled(room)) room.results.clear();
    }
}

void Store::tidy() {
    const uint64_t most = options_.most_bytes - std::min(options_.most_bytes, result_log_.bytes());
    try {
        // Until recovery's results are logged, old segments are the only place that has them.
        if (recovered_results_.empty()) retention_.trim(most);
        if (retention_.bytes() > most && !is_over_cap_)
            options_.log(true, "the journal is over its cap, and all that is left of it is needed");
        is_over_cap_ = retention_.bytes() > most;
    } catch (const DiskError&) {
        ++gauges_.failures;
    }
    gauges_.disk_bytes = retention_.bytes() + result_log_.bytes();
    std::set<std::string> marked;
    std::erase_if(rooms_, [&](const auto& entry) {
        const auto& [folder, room] = entry;
        if (!room.has_ended || !room.results.empty() || !recovered_results_.empty()) return false;
        try {
            if (disk_.list(folder).empty()) return true;
            disk_.write(folder + "/" + layout::kEnded, 0, "");
            marked.insert(folder);
        } catch (const DiskError&) {
            return false;
        }
        retention_.note_ended(folder);
        return true;
    });
    // A mark that is lost only brings back a room that nobody is in.
    gauges_.failures += disk_.sync_all(marked).size();
}

}  // namespace lair::journal
