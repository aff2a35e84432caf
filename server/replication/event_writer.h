// Puts a tick's events into snapshots. An event is encoded once for all who see it alike. A viewer who would
// get more than limits::kEventsInSnapshot gets its own and the announcements, and then the nearest of the
// rest, with the hits and the heals on one entity merged.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "replication/message_writer.h"
#include "replication/publisher.h"

namespace lair::replication {

class EventWriter {
public:
    // After the publisher's. Both outlive the tick's last `write`.
    void begin_tick(const game::Game& game, const Publisher& publisher);

    // For an entity that was in the view of the next viewer, and is no more.
    void note_perished(uint32_t serial) { perished_.push_back(serial); }
    // After the publisher's look for that viewer.
    void write(const Viewer& viewer, MessageWriter& snapshot) {
        if (!groups_.empty()) write_seen(viewer, snapshot);
        perished_.clear();
    }

private:
    // An event of the tick, or several in one.
    struct Item {
        sim::Event event;
        uint32_t turn = 0;  // odd, in the order of the tick's events
        uint32_t count = 1;
        uint32_t merged_in = 0;  // its place in `merged_`
        Row source = 0;
        Row target = 0;
        bool is_at_subject = false;  // which has not moved since
        uint32_t offset = 0;         // in `encoded_`
        uint32_t size = 0;           // 0 until it is there
    };

    struct Key {
        Row row = 0;
        uint32_t serial = 0;
        uint32_t index = 0;
        friend auto operator<=>(Key, Key) = default;
    };

    // The events of one subject.
    struct Group {
        Row row = 0;  // 0 for one that is no more, and for none
        uint32_t serial = 0;
        uint32_t begin = 0;  // in `items_`
        uint32_t end = 0;
        uint32_t merged_begin = 0;  // in `merged_`
        uint32_t merged_end = 0;
    };

    // All that ranking reads of an item that may stand for several.
    struct Merged {
        Vec2 position;
        uint32_t least_rank = 0;
        uint32_t item = 0;
        uint32_t turn = 0;  // just before that of the first of them
    };

    struct Ranked {
        uint32_t rank = 0;
        uint32_t turn = 0;
        uint32_t item = 0;
    };

    struct Seen {
        std::span<const Group* const> groups;
        size_t events = 0;
    };

    // A player that is the source or the target of an event.
    struct Party {
        uint32_t serial = 0;
        uint32_t item = 0;
        uint32_t group = 0;
        friend auto operator<=>(Party, Party) = default;
    };

    Row row_of(EntityId id) const;
    void write_seen(const Viewer& viewer, MessageWriter& snapshot);
    Seen find_seen_groups();
    void take(uint32_t turn, uint32_t item);
    bool is_visible(const Item& item, const Viewer& viewer) const;
    void merge();
    void merge_group(Group& group);
    void choose(const Viewer& viewer, std::span<const Group* const> groups);
    // Gives how many it took.
    size_t choose_own(const Viewer& viewer);
    void write_item(Item& item, const Viewer& viewer, MessageWriter& snapshot);
    void encode(const sim::Event& event, Vec2 point, MessageWriter& out);

    const game::Game* game_ = nullptr;
    const Publisher* publisher_ = nullptr;

    // Of this tick.
    std::vector<Key> keys_;
    std::vector<Item> items_;    // by group, and then those that `merge` and `choose_own` add
    std::vector<Group> groups_;  // by row and serial; the first may be that of the announcements
    uint32_t announcements_ = 0;
    std::vector<Merged> merged_;  // empty until a viewer has too many
    std::vector<Party> parties_;  // sorted; likewise
    size_t shared_items_ = 0;
    MessageWriter encoded_;

    // Of one viewer.
    std::vector<const Group*> seen_;
    std::vector<uint32_t> perished_;  // serials
    SlotSet chosen_;                  // turns
    std::vector<uint32_t> item_by_turn_;
    std::vector<Ranked> ranked_;
    std::vector<std::pair<uint32_t, uint32_t>> replaced_;  // a place in `merged_`, and the item that it had
    MessageWriter part_;
};

}  // namespace lair::replication
