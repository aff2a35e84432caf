// What the journal records, in plain structs, and their Protobuf form. proto/lair/v1/journal.proto says what
// each field means.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "content/bundle.h"
#include "game/change.h"
#include "game/saved_game.h"
#include "game/schema.h"
#include "journal/format.h"

namespace lair::journal {

struct RoomInfo {
    std::string uid;
    std::string code;
    bool is_private = false;
    std::string world_name;
    bool needs_invitation = false;
};

struct Result {
    std::string id;
    std::string json;
    uint64_t cursor = 0;
};

// A Result with no JSON is a mark in the results log: its start, or a place where results may be missing.
inline constexpr std::string_view kStartMark = "start";
inline constexpr std::string_view kGapMark = "gap-";

// A server that stops with no journal ends on such a cursor, and no result has one. So the next server can
// tell from a backend's cursor alone whether that has had everything.
constexpr bool is_final_cursor(int64_t cursor) { return cursor % 1000 == 999; }
constexpr int64_t next_cursor(int64_t cursor) { return cursor + (is_final_cursor(cursor + 1) ? 2 : 1); }

// The id of a departure's result is this, the player's serial, and then its visit.
inline std::string leave_prefix(const std::string& uid) { return uid + "-leave-"; }

struct Checkpoint {
    RoomInfo room;
    std::string world;
    uint32_t rules = kSimulationVersion;
    uint64_t hash = 0;
    bool continues = false;
    bool is_running = false;
    game::Schema schema;
    game::SavedGame state;
    std::vector<Result> results;

    Tick tick() const { return state.world.tick; }
    // Empty unless it was recorded under other rules, by which its ticks cannot be played again.
    std::string why_not_replayable() const;
};

struct Note {
    std::string text;
};

// Once decoded, a step's inputs have players with serials and no slots, and a reload has no definition.
using Entry = std::variant<game::Change, Note, Result>;

// Null if the entry is something else.
template <class SomeChange>
const SomeChange* change_in(const Entry& entry) {
    return std::get_if<SomeChange>(std::get_if<game::Change>(&entry));
}

struct Batch {
    std::vector<Entry> entries;
    Tick tick;
    uint64_t hash = 0;
    std::string failure;
};

// A column at a time.
void encode(const Checkpoint& checkpoint, const Sink& sink);
std::string encode(const Checkpoint& checkpoint);
std::string encode(const Batch& batch);
std::string encode(const std::vector<Result>& results);
std::string encode(const content::Bundle& bundle);

// These throw Damaged.
Checkpoint decode_checkpoint(const std::string& message, uint32_t format = kFormat);
Batch decode_batch(const std::string& message);
std::vector<Result> decode_results(const std::string& message);
content::Bundle decode_bundle(const std::string& message);

}  // namespace lair::journal
