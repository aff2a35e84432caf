// The one baseline of each entity that all its viewers share. An entity's change is worked out and encoded
// once a tick, and only if somebody is near it.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "core/prefetch.h"
#include "game/game.h"
#include "replication/interest.h"
#include "replication/interest_set.h"
#include "replication/message_writer.h"
#include "wire/entity_state.h"

namespace lair::replication {

// Counts a publisher's calls of `begin_tick`. 0 stands for none.
using Sequence = uint64_t;

// How an entity has changed since the last sequence.
struct alignas(16) Delta {
    // In `changes`, beside the wire's change mask.
    static constexpr uint8_t kWhole = 16;   // it changed in a way that a record cannot say
    static constexpr uint8_t kAction = 32;  // it starts an action in this tick

    std::array<char, 14> record{};  // the values of its packed record
    uint8_t record_size = 0;
    uint8_t changes = 0;
};

class Publisher {
public:
    // After each step of the game, before anything else here. It may come again for the same tick.
    // `squares` are published as well as what is near the players.
    void begin_tick(const game::Game& game, std::span<const Square> squares = {});
    Sequence sequence() const { return sequence_; }

    // Marks in the interest set what the viewer sees, and counts it.
    size_t look(const Viewer& viewer);

    InterestSet& interest_set() { return interest_set_; }
    const InterestSet& interest_set() const { return interest_set_; }
    // By row.
    std::span<const Delta> deltas() const { return deltas_; }

    // These five are for entities in the interest set.
    void prefetch_baseline(Slot slot) const { prefetch(&baselines_[slot]); }
    Sequence changed_in(Slot slot) const { return baselines_[slot].changed_in; }
    void add_to(wire::ViewChecksum& checksum, Slot slot, Vec2 origin) const;
    void add_action_to(MessageWriter& actions, Slot slot) const;
    // An encoded v1::Entity, valid until the next call.
    std::string_view whole(Slot slot);

private:
    // What its viewers believe of an entity, as far as each tick and each checksum reads it.
    struct alignas(kCacheLine) Baseline {
        struct Motion {
            int32_t x = 0;  // where they take it to be now, in position units from the atlas's corner
            int32_t y = 0;
            int32_t vx = 0;
            int32_t vy = 0;
        } motion;
        uint32_t serial = 0;
        int32_t health = 0;
        sim::KindId kind{};
        sim::StateId state{};
        Angle facing;  // a whole number of the protocol's steps
        uint16_t revision = 0;
        Sequence sequence = 0;  // of the last refresh
        Sequence changed_in = 0;
        Tick action_start;
        uint32_t whole_offset = 0;  // in `wholes_`
        uint16_t whole_size = 0;    // 0 if it is not there
        sim::WeaponId action_type{};
    };
    static_assert(sizeof(Baseline) == kCacheLine);

    // The rest of it.
    struct Details {
        Ticks action_duration = 0;
        std::string fields;          // the replicated ones, encoded
        std::vector<int32_t> stats;  // the public ones, which are among those, for checksums
    };

    size_t look_from(Vec2 eye);
    // What any living player of the team sees on that map.
    std::span<const Row> sight_of(sim::TeamId team, map::MapIndex map);
    void refresh_baselines();
    // Brings the baselines of the rows from `first` up to `end` to this tick, and lists those that may be
    // out of date. Gives the end of that list.
    Row* find_suspects(Row first, Row end, Row* suspects);
    void write_records(std::span<const Row> suspects);
    // Each gives what the Delta must say: kWhole, kAction or 0.
    uint8_t start_afresh_if_needed(Slot slot, Baseline& baseline);
    uint8_t take_details(Slot slot, Baseline& baseline);

    void encode_whole(Slot slot);

    const game::Game* game_ = nullptr;
    Sequence sequence_ = 1;
    Tick tick_;                        // of that sequence
    bool has_stepped_ = false;         // since the one before
    std::vector<Baseline> baselines_;  // by slot
    SparseTable<Details> details_;

    // Scratch memory, which each tick builds afresh.
    InterestSet interest_set_;
    std::vector<Delta> deltas_;
    std::map<std::pair<sim::TeamId, map::MapIndex>, std::vector<Row>> team_sights_;
    std::vector<Row> hidden_;
    MessageWriter wholes_;
    MessageWriter part_;
};

}  // namespace lair::replication
