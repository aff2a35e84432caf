#include "nav/frontier.h"

#include <algorithm>
#include <cstdlib>

#include "core/limits.h"

namespace lair::nav {
namespace {

// A heap entry is the estimate above the inverted id, so that one comparison also breaks ties.
constexpr int kIdBits = 24;
constexpr uint64_t kIdMask = (uint64_t{1} << kIdBits) - 1;
constexpr int64_t kMostCells = int64_t{limits::kMapSide} * limits::kMapSide;
static_assert(kMostCells <= int64_t{1} << kIdBits);
static_assert((kMostCells + limits::kMapSide) * kDiagonalCost < int64_t{1} << (64 - kIdBits));

constexpr size_t kFirstTableSize = 64;
constexpr size_t kSlotsPerNode = 4;

uint32_t key_of(map::Cell cell) { return cell.y * limits::kMapSide + cell.x + 1; }

}  // namespace

void Frontier::restart(map::Cell start, map::Cell goal) {
    // Newest first, so that no removal breaks the chain of probes to a node that remains.
    for (; !nodes_.empty(); nodes_.pop_back()) slot_for(nodes_.back().cell) = {};
    if (table_.empty()) table_.resize(kFirstTableSize);
    heap_.clear();
    goal_ = goal;
    slot_for(start) = {key_of(start), 0};
    nodes_.push_back({.cell = start});
}

bool Frontier::offer(const Node& node) {
    if (nodes_.size() * kSlotsPerNode > table_.size()) grow_table();
    Slot& slot = slot_for(node.cell);
    if (slot.key == 0) {
        slot = {key_of(node.cell), static_cast<NodeId>(nodes_.size())};
        nodes_.push_back(node);
    } else if (node.cost < nodes_[slot.node].cost) {
        nodes_[slot.node] = node;
    } else {
        return false;
    }
    heap_.emplace_back();
    sift_up(heap_.size() - 1, rank(slot.node));
    return true;
}

std::optional<NodeId> Frontier::take() {
    while (!heap_.empty()) {
        const uint64_t first = heap_.front();
        // The hole sinks to a leaf without a branch on the entries, where std::pop_heap mispredicts.
        const size_t last = heap_.size() - 1;
        size_t hole = 0;
        for (size_t child = 1; child < last; child = 2 * hole + 1) {
            child += static_cast<size_t>(heap_[child + 1] < heap_[child]);
            heap_[hole] = heap_[child];
            hole = child;
        }
        sift_up(hole, heap_[last]);
        heap_.pop_back();

        // A cheaper way to a cell leaves the entry for the dearer one behind.
        const auto id = static_cast<NodeId>(~first & kIdMask);
        if (first == rank(id)) return id;
    }
    return std::nullopt;
}

Frontier::Slot& Frontier::slot_for(map::Cell cell) {
    const uint32_t key = key_of(cell);
    const size_t mask = table_.size() - 1;
    size_t index = (key * uint64_t{0x9E37'79B9'7F4A'7C15} >> 32) & mask;
    while (table_[index].key != key && table_[index].key != 0) index = (index + 1) & mask;
    return table_[index];
}

void Frontier::grow_table() {
    table_.assign(table_.size() * 2, {});
    for (NodeId id = 0; id < nodes_.size(); ++id) slot_for(nodes_[id].cell) = {key_of(nodes_[id].cell), id};
}

uint64_t Frontier::rank(NodeId id) const {
    const Node& node = nodes_[id];
    const Cost dx = std::abs(node.cell.x - goal_.x);
    const Cost dy = std::abs(node.cell.y - goal_.y);
    const Cost rest = (dx + dy) * kStraightCost + std::min(dx, dy) * (kDiagonalCost - 2 * kStraightCost);
    return static_cast<uint64_t>(node.cost + rest) << kIdBits | (~id & kIdMask);
}

void Frontier::sift_up(size_t hole, uint64_t entry) {
    for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
        heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = entry;
}

}  // namespace lair::nav
