// What one client knows of its room: the Welcome's tables, the entities that the snapshots so far add up
// to, and what scripts show it. It has no socket and no clock.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "lair/v1/protocol.pb.h"
#include "wire/entity_state.h"

namespace lair::client {

// The server sent something that docs/clients/protocol.md does not allow.
class ProtocolError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct ActiveStatus {
    uint32_t type = 0;  // index into Welcome.statuses
    uint32_t stacks = 0;
    uint64_t ends_tick = 0;  // 0 while it has no end
    uint32_t shield = 0;     // hit points that it will still absorb

    bool operator==(const ActiveStatus&) const = default;
};

// The checksum covers the base and the stats only.
struct Entity : wire::EntityState {
    uint32_t team = 0;        // index into Welcome.teams: its own, or else its kind's
    uint32_t max_health = 0;  // its own, or else its kind's; 0 for what cannot be hurt
    uint32_t traits = 0;      // bits of v1::Entity::Trait
    uint32_t owner = 0;       // the id of the one whose pet or loot it is, who need not be in view
    uint32_t count = 1;       // how many of an item lie here; 1 for anything else
    uint32_t object_id = 0;
    uint64_t state_tick = 0;     // when its state began; 0 if that is not known
    uint64_t lands_tick = 0;     // grounds only
    uint64_t ends_tick = 0;      // grounds only
    std::vector<int32_t> stats;  // as Welcome.stats; those past the end are 0
    std::vector<ActiveStatus> statuses;
    std::string name;  // players only

    bool has(v1::Entity::Trait trait) const { return (traits & static_cast<uint32_t>(trait)) != 0; }
};

struct Departure {
    Entity entity;      // as it was last seen
    bool died = false;  // or was used up; otherwise it went out of view
};

using PublishedValues = std::map<std::string, google::protobuf::Value, std::less<>>;

// References and pointers into a View last until it is next changed.
class View {
public:
    // Takes the tables and empties the view.
    void reset(const v1::Welcome& welcome);

    // Throws ProtocolError, after which the view is safe to read but wrong until the next reset().
    void apply(const v1::Snapshot& snapshot);

    void apply_menu(const v1::Menu& menu) { menu_ = menu; }
    void apply_published(const v1::Published& changes);

    const v1::Welcome& welcome() const { return welcome_; }
    uint64_t welcomes() const { return welcomes_; }  // when it changes, forget old ids, indexes and ticks
    bool spectating() const { return welcomes_ > 0 && welcome_.player_id() == 0; }
    uint64_t tick() const { return tick_; }  // 0 until the first snapshot after a Welcome
    const v1::Self& self() const { return self_; }
    const v1::Status& status() const { return status_; }
    const v1::RoomState& room() const { return room_; }
    uint64_t checksums_verified() const { return checksums_verified_; }  // across resets

    const std::vector<Entity>& entities() const { return entities_; }  // in view order
    const Entity* find(uint32_t id) const;                             // null if it is not in view
    const Entity* player() const { return find(welcome_.player_id()); }

    // Of the last snapshot only. An event may name an entity that is among the departures.
    const std::vector<Departure>& departures() const { return departures_; }
    const std::vector<v1::Event>& events() const { return events_; }

    // Their text is as the script wrote it: see printable().
    const v1::Menu& menu() const { return menu_; }  // its id is 0 while none is open
    const PublishedValues& published() const { return published_; }

    // Whether a cell blocks movement: a wall, a closed door, or anything outside the map.
    bool is_wall(int32_t x, int32_t y) const;
    bool is_door_open(uint32_t index) const;

    // An index that the Welcome does not list gives an empty entry or name.
    const v1::Kind& kind(uint32_t index) const;
    const v1::ActionType& action(uint32_t index) const;
    const v1::Team& team(uint32_t index) const;
    const v1::StatusType& status_type(uint32_t index) const;
    std::string_view kind_name(uint32_t index) const { return kind(index).name(); }
    std::string_view action_name(uint32_t index) const { return action(index).name(); }
    std::string_view state_name(uint32_t index) const;
    std::string_view event_name(uint32_t index) const;
    std::string_view stat_name(uint32_t index) const;
    std::string_view button_name(uint32_t index) const;

private:
    using Words = google::protobuf::RepeatedField<uint32_t>;

    void apply_changes(const Words& changes);
    void apply_actions(const Words& actions);
    void apply_left(const Words& left);
    void apply_entity(const v1::Entity& sent);
    void apply_self(const v1::Snapshot& snapshot);
    void verify(uint32_t checksum);

    size_t slot_of(uint32_t id) const;
    void rebuild_slots();

    v1::Welcome welcome_;
    std::vector<int> doors_here_;  // indexes into Map.doors, most of which may lie on other maps
    uint64_t welcomes_ = 0;
    uint64_t tick_ = 0;
    v1::Self self_;
    v1::Status status_;
    v1::RoomState room_;
    uint64_t checksums_verified_ = 0;
    std::vector<Entity> entities_;
    std::vector<Departure> departures_;
    std::vector<v1::Event> events_;
    v1::Menu menu_;
    PublishedValues published_;

    // A hash table by id of (index into entities_) + 1, at most half full. A departure shifts most
    // indexes, and refilling a flat array costs less than updating a node for each.
    std::vector<uint32_t> slots_;
};

// Whether a cell lies in a zone, gate, door or portal. None lies in an area of another map.
bool area_contains(const v1::Area& area, int32_t x, int32_t y);

}  // namespace lair::client
