#include "journal/retention.h"

#include <algorithm>
#include <iterator>

#include "journal/layout.h"

namespace lair::journal {
namespace {

// The latest, and the one to fall back on.
constexpr size_t kSegmentsNeeded = 2;

// Files take whole blocks, which matters when there are many short recordings.
uint64_t on_disk(uint64_t bytes) {
    constexpr uint64_t kBlock = 4096;
    return (bytes + kBlock - 1) / kBlock * kBlock;
}

}  // namespace

void Retention::adopt(const std::string& folder) {
    const std::vector<Disk::Entry> entries = disk_.list(folder);
    for (const Disk::Entry& entry : entries) {
        // A damaged segment's number is not given out again either.
        const std::string name = entry.name.substr(0, entry.name.find(layout::kDamaged));
        const std::optional<uint64_t> number = layout::number_of(name, layout::kSegment);
        last_number_ = std::max(last_number_, number.value_or(0));
        if (number && name == entry.name) {
            note_segment(folder, *number, entry.bytes);
        } else if (!entry.name.ends_with(layout::kWorld)) {
            folders_[folder].other_bytes += on_disk(entry.bytes);
            folders_[folder].has_evidence |= name != entry.name;
            bytes_ += on_disk(entry.bytes);
        }
    }
    for (const Disk::Entry& entry : entries) {
        if (entry.name.ends_with(layout::kWorld)) note_world(folder, entry.name, entry.bytes);
        if (entry.name == layout::kEnded) note_ended(folder);
    }
}

void Retention::note_segment(const std::string& folder, uint64_t number, uint64_t bytes) {
    std::map<uint64_t, uint64_t>& segments = folders_[folder].segments;
    const auto [entry, is_new] = segments.try_emplace(number);
    bytes_ += on_disk(bytes) - entry->second;
    entry->second = on_disk(bytes);
    if (is_new && segments.size() > kSegmentsNeeded)
        spare_.emplace(std::next(segments.rbegin(), kSegmentsNeeded)->first, folder);
}

void Retention::note_world(const std::string& folder, const std::string& name, uint64_t bytes) {
    World& world = folders_[folder].worlds[name];
    bytes_ += on_disk(bytes) - world.bytes;
    world = {on_disk(bytes), last_number_};
}

void Retention::note_ended(const std::string& folder) {
    Folder& own = folders_[folder];
    auto segment = own.segments.rbegin();
    for (size_t count = 0; count < kSegmentsNeeded && segment != own.segments.rend(); ++count, ++segment)
        spare_.emplace(segment->first, folder);
}

void Retention::trim(uint64_t most) {
    for (; bytes_ > most && !spare_.empty(); spare_.erase(spare_.begin()))
        remove_segment(spare_.begin()->second, spare_.begin()->first);
}

void Retention::remove_segment(const std::string& name, uint64_t number) {
    Folder& folder = folders_.at(name);
    disk_.remove(layout::numbered(name, number, layout::kSegment));
    bytes_ -= folder.segments[number];
    folder.segments.erase(number);
    if (folder.has_evidence) return;
    std::erase_if(folder.worlds, [&](const auto& entry) {
        if (!folder.segments.empty() && entry.second.needed_until >= folder.segments.begin()->first)
            return false;
        disk_.remove(name + "/" + entry.first);
        bytes_ -= entry.second.bytes;
        return true;
    });
    if (!folder.segments.empty()) return;
    disk_.remove(name);
    bytes_ -= folder.other_bytes;
    folders_.erase(name);
}

}  // namespace lair::journal
