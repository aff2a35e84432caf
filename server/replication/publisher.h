// The one picture of each entity that all its viewers share. An entity's change is worked out and encoded
// once a tick, and only if somebody is near it.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/prefetch.h"
#include "game/game.h"
#include "replication/interest.h"
#include "replication/message_writer.h"
#include "replication/sheet.h"
#include "wire/entity_state.h"

namespace lair::replication {

// Counts a publisher's calls of `begin_tick`. 0 stands for none.
using Edition = uint64_t;

// How an entity has changed since the last edition.
struct alignas(16) Notice {
    // In `changes`, beside the wire's change mask.
    static constexpr uint8_t kWhole = 16;   // it changed in a way that a record cannot say
    static constexpr uint8_t kEvents = 32;  // it is the subject of an event
    static constexpr uint8_t kAction = 64;  // it starts an action in this tick

    std::array<char, 14> record{};  // the values of its packed record
    uint8_t record_size = 0;
    uint8_t changes = 0;
};

class Publisher {
public:
    // After each step of the game, before anything else here. It may come again for the same tick.
    // `squares` are published as well as what is near the players.
    void begin_tick(const game::Game& game, std::span<const Square> squares = {});
    Edition edition() const { return edition_; }

    // Marks on the sheet what the viewer sees, and counts it.
    size_t look(const Viewer& viewer);

    Sheet& sheet() { return sheet_; }
    const Sheet& sheet() const { return sheet_; }
    // By place.
    std::span<const Notice> notices() const { return notices_; }

    // These five are for entities on the sheet.
    void prefetch_picture(Slot slot) const { prefetch(&pictures_[slot]); }
    Edition changed_in(Slot slot) const { return pictures_[slot].changed_in; }
    void add_to(wire::ViewChecksum& checksum, Slot slot) const;
    void add_action_to(MessageWriter& actions, Slot slot) const;
    // An encoded v1::Entity, valid until the next call.
    std::string_view whole(Slot slot);

    // Appends the indexes of this tick's events that have this subject.
    void find_events(EntityId subject, std::vector<uint32_t>& indexes) const;

private:
    // What its viewers believe of an entity, as far as each tick reads it.
    struct alignas(kCacheLine) Picture {
        struct Motion {
            int32_t x = 0;  // where they take it to be now, in position units
            int32_t y = 0;
            int32_t vx = 0;
            int32_t vy = 0;
        } motion;
        uint32_t serial = 0;
        int32_t health = 0;
        sim::StateId state{};
        Angle facing;  // a whole number of the protocol's steps
        uint16_t revision = 0;
        Edition edition = 0;  // of the last refresh
        Edition changed_in = 0;
        uint32_t whole_offset = 0;  // in `wholes_`
        uint16_t whole_size = 0;    // 0 if it is not there
    };
    static_assert(sizeof(Picture) == kCacheLine);

    // The rest of it.
    struct Details {
        uint64_t action_start_tick = 0;
        uint32_t action_type = 0;
        uint32_t action_duration = 0;
        std::string fields;  // the replicated ones, encoded

        friend bool operator==(const Details&, const Details&) = default;
    };

    struct EventKey {
        uint32_t serial;
        uint32_t index;
        friend auto operator<=>(EventKey, EventKey) = default;
    };

    // In pictures.cpp.
    void refresh_pictures();
    // Brings the pictures of the places from `first` up to `end` to this tick, and lists those that may be
    // out of date. Gives the end of that list.
    Place* find_suspects(Place first, Place end, Place* suspects);
    void write_records(std::span<const Place> suspects);
    // Each gives what the Notice must say: kWhole, kAction or 0.
    uint8_t start_afresh_if_needed(Slot slot, Picture& picture);
    uint8_t take_details(Slot slot, Picture& picture);

    void encode_whole(Slot slot);

    const game::Game* game_ = nullptr;
    Edition edition_ = 1;
    Tick tick_;                      // of that edition
    bool has_stepped_ = false;       // since the one before
    std::vector<Picture> pictures_;  // by slot
    SparseTable<Details> details_;

    // Scratch memory, which each tick builds afresh.
    Sheet sheet_;
    std::vector<Notice> notices_;
    std::vector<EventKey> events_;  // sorted
    MessageWriter wholes_;
    MessageWriter part_;
};

}  // namespace lair::replication
