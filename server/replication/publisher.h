// The one picture of each entity that all its viewers share. An entity's change is worked out and encoded
// once a tick, and only if somebody is near it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.h"
#include "replication/sheet.h"
#include "wire/entity_state.h"

namespace lair::v1 {
class Entity;
}

namespace lair::replication {

// What the loop over a client's view touches: two to a cache line.
struct alignas(32) Notice {
    // In `changes`, beside the wire's change mask.
    static constexpr uint8_t kWhole = 16;   // it changed in a way that a record cannot say
    static constexpr uint8_t kEvents = 32;  // it is the subject of an event

    uint32_t stamp = 0;  // the snapshot writer's own
    uint32_t serial = 0;
    uint32_t round = 0;  // of the last refresh
    uint8_t changes = 0;
    uint8_t record_size = 0;
    std::array<char, 18> record{};  // the values of its packed record
};

class Publisher {
public:
    Publisher();
    Publisher(const Publisher&) = delete;
    Publisher& operator=(const Publisher&) = delete;
    ~Publisher();

    // After each step of the game, before anything else here.
    void begin_tick(const game::Game& game);

    // Stamps the entities in view from `eye`, with their pictures up to date. Valid until the next call.
    std::span<const Slot> look(Vec2 eye, uint32_t stamp);

    std::span<Notice> notices() { return notices_; }
    std::span<const Notice> notices() const { return notices_; }

    // These three are for entities refreshed in this tick.
    Tick changed_at(Slot slot) const { return pictures_[slot].changed_at; }
    void add_to(wire::ViewChecksum& checksum, Slot slot) const;
    // An encoded v1::Entity, valid until the next call.
    std::string_view whole(Slot slot);

    // Appends the indexes of this tick's events that have this subject.
    void find_events(EntityId subject, std::vector<uint32_t>& indexes) const;

private:
    struct Picture {
        wire::EntityState state;
        Tick changed_at;
        uint32_t whole_round = 0;  // when it was put in `wholes_`
        uint32_t whole_offset = 0;
        uint32_t whole_size = 0;
        uint16_t revision = 0;
    };

    struct Sheet {
        uint32_t round = 0;
        uint32_t offset = 0;  // in `points_`
    };

    struct EventKey {
        uint32_t serial;
        uint32_t index;
        friend auto operator<=>(EventKey, EventKey) = default;
    };

    void prepare(std::span<const Slot> bucket, Sheet& sheet);
    void update(Slot slot, Notice& notice);
    void start_afresh(Slot slot, Picture& picture);
    bool take_details(Slot slot, Picture& picture);
    std::span<const int32_t> public_stats(Slot slot) const;

    const game::Game* game_ = nullptr;
    uint32_t round_ =
        1;  // counts ticks; a wrap needs a year at the fastest rate, and an entity unseen for all of it
    int32_t position_tolerance_ = 0;
    std::vector<Notice> notices_;
    std::vector<Picture> pictures_;
    std::vector<Sheet> sheets_;  // by the first slot of a bucket
    std::vector<PackedPoint> points_;
    size_t points_used_ = 0;
    std::vector<Slot> visible_;
    std::vector<int32_t> stats_;
    std::vector<EventKey> events_;  // sorted
    std::string wholes_;
    std::unique_ptr<v1::Entity> message_;
};

}  // namespace lair::replication
