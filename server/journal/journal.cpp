#include "journal/journal.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <utility>

#include "journal/weight.h"

namespace lair::journal {
namespace {

// Damage can take ticks whose results are out. Whoever has left stays gone, and no newcomer gets that id.
void reapply_departures(const ResultLog& published, Recovered& room) {
    for (const std::string& ending : published.endings_of(leave_prefix(room.room.uid))) {
        uint32_t serial = 0;
        std::from_chars(ending.data(), ending.data() + ending.size(), serial);
        room.game.world.last_serial = std::max(room.game.world.last_serial, serial);
        game::apply(room.game, game::Leave{serial});
        std::erase_if(room.game.displaced,
                      [&](const game::Entrant& one) { return one.player.id.serial == serial; });
    }
}

}  // namespace

Journal::Journal(Disk& disk, Options options) : disk_(disk), store_(disk, std::move(options)) {}

std::vector<Recovered> Journal::recover(const FindWorld& find_world) {
    Recovery recovery = recover_rooms(disk_, options().folder, find_world, options().log);
    store_.take_stock(std::move(recovery.results), recovery.has_lost_some);
    for (Recovered& room : recovery.rooms) reapply_departures(store_.result_log(), room);
    return std::move(recovery.rooms);
}

void Journal::start() {
    thread_ = std::thread([this] {
        for (bool is_last = false; !is_last; drain()) {
            std::unique_lock lock(mutex_);
            // It wakes with no job too, to retry what the disk refused.
            wake_.wait_for(lock, std::chrono::seconds(1), [&] { return is_stopping_ || !queue_.empty(); });
            is_last = is_stopping_;
        }
    });
}

void Journal::stop() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Journal::drain() {
    std::unique_lock lock(mutex_);
    std::vector<Job> jobs = std::exchange(queue_, {});
    const size_t bytes = queued_bytes_;
    lock.unlock();
    store_.write(std::move(jobs));
    lock.lock();
    queued_bytes_ -= bytes;
}

bool Journal::submit(Job& job, bool is_last) {
    const size_t weight = std::min(weight_of(job), job.checkpoint ? checkpoint_share() : SIZE_MAX);
    {
        const std::lock_guard lock(mutex_);
        if (queued_bytes_ >= options().most_queued_bytes && !is_last) return false;
        queued_bytes_ += weight;
        queue_.push_back(std::move(job));
    }
    wake_.notify_one();
    return true;
}

bool Journal::is_behind() {
    const std::lock_guard lock(mutex_);
    return queued_bytes_ >= checkpoint_share();
}

}  // namespace lair::journal
