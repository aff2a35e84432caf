// What the journal records, in plain structs, and their Protobuf form. proto/lair/v1/journal.proto says what
// each field means.
#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "content/bundle.h"
#include "game/outline.h"
#include "game/state.h"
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

// The id of a departure's result is this, and then the player's serial.
inline std::string leave_prefix(const std::string& uid) { return uid + "-leave-"; }

struct Checkpoint {
    RoomInfo room;
    std::string world;
    uint32_t rules = kRulesVersion;
    uint64_t hash = 0;
    bool continues = false;
    game::Outline outline;
    game::State state;
    std::vector<Result> results;
};

struct Stepped {
    uint32_t inputs = 0;
};

struct Joined {
    uint32_t player = 0;
    std::string player_class;
    std::string name;
    std::string subject;
    std::string key;
    std::vector<std::pair<std::string, int32_t>> stats;
};

struct Left {
    uint32_t player = 0;
};

struct Rekeyed {
    uint32_t player = 0;
    std::string key;
};

struct Reloaded {
    std::string world;
};

struct Note {
    std::string text;
};

using Entry = std::variant<Stepped, Joined, Left, Rekeyed, Reloaded, Note, Result>;

struct Batch {
    std::vector<Entry> entries;
    std::vector<game::PlayerInput> inputs;  // once decoded, their players have serials and no slots
    Tick tick;
    uint64_t hash = 0;
};

std::string encode(const Checkpoint& checkpoint);
std::string encode(const Batch& batch);
std::string encode(const std::vector<Result>& results);
std::string encode(const content::Bundle& bundle);

// These throw Damaged.
Checkpoint decode_checkpoint(const std::string& message);
Batch decode_batch(const std::string& message);
std::vector<Result> decode_results(const std::string& message);
content::Bundle decode_bundle(const std::string& message);

}  // namespace lair::journal
