#include "journal/result_log.h"

#include <algorithm>
#include <utility>

#include "journal/layout.h"

namespace lair::journal {

ResultLog::ResultLog(Disk& disk, std::string folder, uint64_t first_cursor, Publish publish)
    : disk_(disk), folder_(std::move(folder)), first_cursor_(first_cursor), publish_(std::move(publish)) {}

std::vector<std::string> ResultLog::load() {
    std::vector<std::string> remarks;
    for (const Disk::Entry& entry : disk_.list(folder_)) {
        const std::optional<uint64_t> first = layout::number_of(entry.name, layout::kResultsFile);
        if (!first) continue;
        File& file = files_.emplace_back(File{folder_ + "/" + entry.name});
        last_cursor_ = std::max(last_cursor_, *first - 1);
        can_extend_ = true;
        for (const Framed::Record& record : unframe(disk_.read(file.path), file.path).records) {
            file.bytes = record.end;
            try {
                if (!record.message) throw Damaged("a record's CRC is wrong");
                for (const Result& result : decode_results(*record.message)) {
                    if (result.cursor <= last_cursor_) continue;
                    last_cursor_ = result.cursor;
                    file.ids.insert(result.id);
                    publish_(result);
                }
            } catch (const Damaged& fault) {
                remarks.push_back(file.path + " may have lost results: " + fault.what());
                can_extend_ = false;
            }
        }
    }
    // The last run may have died between a write and its sync, and this one has now published it.
    try {
        if (!files_.empty()) disk_.sync(files_.back().path);
        if (!files_.empty()) disk_.sync(folder_);
    } catch (const DiskError& fault) {
        remarks.emplace_back(fault.what());
    }
    return remarks;
}

bool ResultLog::knows(const std::string& id) const {
    return std::any_of(files_.begin(), files_.end(), [&](const File& file) { return file.ids.contains(id); });
}

std::vector<std::string> ResultLog::endings_of(const std::string& prefix) const {
    std::vector<std::string> endings;
    for (const File& file : files_) {
        for (auto id = file.ids.lower_bound(prefix); id != file.ids.end() && id->starts_with(prefix); ++id)
            endings.push_back(id->substr(prefix.size()));
    }
    return endings;
}

bool ResultLog::can_extend_last() {
    if (!can_extend_ || files_.back().ids.size() >= kKept / 2) return false;
    // Somebody may have deleted it.
    const std::vector<Disk::Entry> entries = disk_.list(folder_);
    return files_.back().bytes == 0 ||
           std::any_of(entries.begin(), entries.end(),
                       [&](const Disk::Entry& entry) { return files_.back().path.ends_with(entry.name); });
}

void ResultLog::append(const std::vector<Result>& results) {
    last_cursor_ = std::max(last_cursor_, first_cursor_);
    std::vector<Result> fresh;
    std::set<std::string> ids;
    auto cursor = static_cast<int64_t>(last_cursor_);
    for (const Result& result : results) {
        if (knows(result.id) || !ids.insert(result.id).second) continue;
        cursor = next_cursor(cursor);
        fresh.push_back({result.id, result.json, static_cast<uint64_t>(cursor)});
    }
    if (fresh.empty()) return;
    if (!can_extend_last()) {
        files_.push_back({layout::numbered(folder_, last_cursor_ + 1, layout::kResultsFile)});
        can_extend_ = true;
    }
    File& file = files_.back();
    const std::string bytes = (file.bytes == 0 ? file_header() : "") + frame(encode(fresh));
    // At the end of what is known to be good, and so over whatever a failed attempt left.
    disk_.write(file.path, file.bytes, bytes);
    disk_.sync(file.path);
    if (file.bytes == 0) {
        disk_.sync(folder_);
        disk_.sync(folder_.substr(0, folder_.rfind('/')));
    }
    file.bytes += bytes.size();
    file.ids.merge(ids);
    last_cursor_ = fresh.back().cursor;
    for (const Result& result : fresh) publish_(result);
    forget_oldest();
}

void ResultLog::forget_oldest() {
    size_t count = 0;
    for (const File& file : files_) count += file.ids.size();
    try {
        while (count - files_.front().ids.size() >= kKept) {
            disk_.remove(files_.front().path);
            count -= files_.front().ids.size();
            files_.pop_front();
        }
    } catch (const DiskError&) {
        return;  // the next append tries again
    }
}

bool ResultLog::is_empty() const {
    return std::all_of(files_.begin(), files_.end(), [](const File& file) { return file.ids.empty(); });
}

uint64_t ResultLog::bytes() const {
    uint64_t total = 0;
    for (const File& file : files_) total += file.bytes;
    return total;
}

}  // namespace lair::journal
