#include "host/rooms/balancing.h"

#include <algorithm>
#include <functional>

namespace lair::host {
namespace {

constexpr double kBusy = 0.5;  // below this, a thread's rooms hardly make one another late
constexpr double kFull = 0.9;
constexpr double kLeastGain = 0.1;  // so that noise moves no room to and fro

std::vector<double> loads_of(const std::vector<RoomLoad>& rooms, size_t threads) {
    std::vector<double> loads(threads);
    for (const RoomLoad& room : rooms) loads[room.thread] += room.share;
    return loads;
}

size_t least_of(const std::vector<double>& loads) { return std::ranges::min_element(loads) - loads.begin(); }

}  // namespace

size_t idlest_thread(const std::vector<RoomLoad>& rooms, size_t threads) {
    return least_of(loads_of(rooms, threads));
}

void balance(std::vector<RoomLoad>& rooms, size_t threads) {
    std::vector<double> loads = loads_of(rooms, threads);
    std::vector<RoomLoad*> heaviest_first;
    for (RoomLoad& room : rooms) {
        if (loads[room.thread] > kBusy) heaviest_first.push_back(&room);
    }
    std::ranges::stable_sort(heaviest_first, std::greater(), &RoomLoad::share);
    std::vector<bool> has_kept_one(threads);
    for (RoomLoad* room : heaviest_first) {
        const size_t from = room->thread;
        const size_t to = least_of(loads);
        const double after = loads[to] + room->share;
        const bool fits = after <= kFull || loads[to] < kLeastGain;
        if (has_kept_one[from] && loads[from] > kBusy && fits && after + kLeastGain < loads[from]) {
            loads[from] -= room->share;
            loads[to] = after;
            room->thread = to;
        }
        has_kept_one[from] = true;
    }
}

}  // namespace lair::host
