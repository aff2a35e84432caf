// The bookkeeping of A*: the cheapest known way to each cell reached, and which cell to expand next.
// Its memory follows the largest search so far, whatever the size of the map.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "map/grid.h"
#include "nav/direction.h"

namespace lair::nav {

// The ratio of the two is a convergent of the square root of 2. Sums of them are in the order of the true
// lengths unless two paths differ by tens of thousands of diagonal steps.
using Cost = int64_t;
inline constexpr Cost kStraightCost = 33461;
inline constexpr Cost kDiagonalCost = 47321;

using NodeId = uint32_t;

struct Node {
    map::Cell cell;
    Cost cost = 0;
    NodeId parent = 0;
    Direction heading = 0;  // of the last step
};

class Frontier {
public:
    // Forgets the last search. The start becomes node 0, and is not queued.
    void restart(map::Cell start, map::Cell goal);

    // Queues the node if it is the cheapest way to its cell so far, and says whether it was.
    bool offer(const Node& node);

    // The queued node with the least estimated cost to the goal. Of equals, the newest.
    std::optional<NodeId> take();

    const Node& operator[](NodeId id) const { return nodes_[id]; }

private:
    // An entry of an open-addressed table. Nothing iterates over it, so its size never shows in a result.
    struct Slot {
        uint32_t key = 0;  // 0 when free
        NodeId node = 0;
    };

    Slot& slot_for(map::Cell cell);
    void grow_table();
    uint64_t rank(NodeId id) const;
    void sift_up(size_t hole, uint64_t entry);

    map::Cell goal_;
    std::vector<Node> nodes_;
    std::vector<Slot> table_;  // a power of two long
    std::vector<uint64_t> heap_;
};

}  // namespace lair::nav
