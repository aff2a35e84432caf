// How a publisher brings its pictures up to date, and writes the records that do the same for clients.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "core/prefetch.h"
#include "replication/publisher.h"
#include "replication/units.h"
#include "wire/framing.h"

namespace lair::replication {
namespace {

using Quad = int32_t __attribute__((vector_size(16)));
using Octet = uint16_t __attribute__((vector_size(16)));

// 16 bytes from here on.
template <class Vector>
Vector load(const void* start) {
    Vector vector;
    std::memcpy(&vector, start, sizeof vector);
    return vector;
}

// The position and the velocity in the protocol's units.
Quad motion_of(const sim::Body& body) {
    static_assert(offsetof(sim::Body, position) == 0 && offsetof(sim::Body, velocity) == 8);
    return (load<Quad>(&body) + kRawPerPositionUnit / 2) >> 8;
}

// From the serial to the revision.
Octet looks_of(const sim::Body& body) {
    static_assert(offsetof(sim::Body, serial) == 16 && offsetof(sim::Body, health) == 20 &&
                  offsetof(sim::Body, kind) == 24 && offsetof(sim::Body, state) == 26 &&
                  offsetof(sim::Body, facing) == 28 && offsetof(sim::Body, revision) == 30);
    return load<Octet>(reinterpret_cast<const char*>(&body) + offsetof(sim::Body, serial));
}

// These give 1 or 0. What has changed is a matter of chance, so the answers are gathered with no branch.
uint32_t bit(bool holds) { return holds ? 1 : 0; }

uint32_t exceeds(int32_t error, int32_t most) {
    return bit(static_cast<uint32_t>(error + most) > static_cast<uint32_t>(2 * most));
}

uint32_t any(Quad lanes) {
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(lanes);
    return bit((halves[0] | halves[1]) != 0);
}

// Null if one of them is too large.
char* write_residuals(char* out, Quad residuals) {
    const Quad zigzags = (residuals + residuals) ^ (residuals >> 31);
    if (any(zigzags & -static_cast<int32_t>(kShortVarintEnd)) != 0) return nullptr;
    out = write_short_varint(write_short_varint(out, zigzags[0]), zigzags[1]);
    return write_short_varint(write_short_varint(out, zigzags[2]), zigzags[3]);
}

}  // namespace

void Publisher::refresh_pictures() {
    // In batches, so that a record is written while its entity is in the cache.
    constexpr Place kBatch = 256;
    std::array<Place, kBatch> suspects;  // NOLINT(*-member-init): written before it is read
    for (Place first = 1; first < notices_.size(); first += kBatch) {
        const Place end = std::min(first + kBatch, static_cast<Place>(notices_.size()));
        write_records({suspects.data(), find_suspects(first, end, suspects.data())});
    }
}

Place* Publisher::find_suspects(Place first, Place end, Place* suspects) {
    const game::ViewSettings& view = game_->definition->view;
    const int32_t drift = view.position_tolerance.raw / kRawPerPositionUnit;
    const auto turn = static_cast<uint16_t>(
        std::min(Angle::kHalf, kRawPerFacingStep / 2 + view.facing_tolerance * kRawPerFacingStep));
    const Octet looks_bias{0, 0, 0, 0, 0, 0, turn, 0};
    const Octet looks_limit{0, 0, 0, 0, 0, 0, static_cast<uint16_t>(2 * turn - 1), 0};
    const Quad position_lanes{-1, -1, 0, 0};
    const Quad steps = has_stepped_ ? position_lanes : Quad{};
    const Edition edition = edition_;
    const sim::Body* const bodies = game_->world.bodies.data();
    Picture* const pictures = pictures_.data();
    Notice* const notices = notices_.data();
    const Slot* const slots = sheet_.slots().data();
    PackedPoint* const points = sheet_.points().data();
    for (size_t place = first; place < end; ++place) {
        const Slot coming = slots[place + Sheet::kSpareSlots];
        prefetch(&pictures[coming]);
        prefetch(&bodies[coming].serial);
        const sim::Body& body = bodies[slots[place]];
        Picture& picture = pictures[slots[place]];
        if (std::exchange(picture.edition, edition) + 1 != edition) [[unlikely]]
            picture.looks.serial = 0;
        Quad believed = load<Quad>(&picture.motion);
        believed += __builtin_shufflevector(believed, believed, 2, 3, 2, 3) & steps;
        std::memcpy(static_cast<void*>(&picture.motion), &believed, sizeof believed);
        const Quad motion = motion_of(body);
        const Quad error = motion - believed;
        const Quad strays = ((error > drift) | (error < -drift)) & position_lanes;
        const Quad stops = (motion == 0) & believed & ~position_lanes;
        const auto differs =
            std::bit_cast<Quad>(looks_of(body) - load<Octet>(&picture.looks) + looks_bias > looks_limit);
        points[place] = {static_cast<uint16_t>(motion[0]), static_cast<uint16_t>(motion[1])};
        picture.whole_size = 0;
        notices[place].changes = 0;
        *suspects = static_cast<Place>(place);
        suspects += any(strays | stops | differs);
    }
    return suspects;
}

void Publisher::write_records(std::span<const Place> suspects) {
    const game::ViewSettings& view = game_->definition->view;
    const int32_t position_tolerance = view.position_tolerance.raw / kRawPerPositionUnit;
    const int32_t facing_tolerance = view.facing_tolerance;
    const sim::Body* const bodies = game_->world.bodies.data();
    Picture* const pictures = pictures_.data();
    Notice* const notices = notices_.data();
    const Slot* const slots = sheet_.slots().data();
    for (const Place place : suspects) {
        const sim::Body& body = bodies[slots[place]];
        Picture& picture = pictures[slots[place]];
        Picture::Looks& looks = picture.looks;
        uint32_t changes = 0;
        if (looks.serial != body.serial || looks.revision != body.revision) [[unlikely]]
            changes = start_afresh_if_needed(slots[place], picture);

        char* const record = notices[place].record.data();
        char* out = record;
        const Quad motion = motion_of(body);
        const Quad error = motion - load<Quad>(&picture.motion);
        const uint32_t stops =
            bit((motion[2] | motion[3]) == 0) & bit((picture.motion.vx | picture.motion.vy) != 0);
        if ((exceeds(error[0], position_tolerance) | exceeds(error[1], position_tolerance) | stops) != 0) {
            picture.motion = std::bit_cast<Picture::Motion>(motion);
            out = write_residuals(record, error);
            changes |= out == nullptr ? Notice::kWhole : wire::kChangeMotion;
            if (out == nullptr) out = record;
        }
        static_assert(wire::kFacingSteps == 256);
        const auto turn = static_cast<int8_t>(to_wire(body.facing) - looks.facing.raw / kRawPerFacingStep);
        const uint32_t turns = exceeds(turn, facing_tolerance);
        out += (write_short_varint(out, static_cast<uint32_t>(wire::zigzag(turn))) - out) * turns;
        looks.facing = looks.facing + turn * kRawPerFacingStep * static_cast<int32_t>(turns);
        changes |= turns * wire::kChangeFacing;
        if (looks.state != body.state) {
            out = write_short_varint(out, looks.state = body.state);
            changes |= body.state < kShortVarintEnd ? wire::kChangeState : Notice::kWhole;
        }
        if (looks.health != body.health) [[unlikely]] {
            constexpr size_t kLongestHealth = 5;
            const bool fits = out + kLongestHealth <= record + notices[place].record.size();
            looks.health = body.health;
            if (fits) out = wire::write_varint(out, static_cast<uint32_t>(body.health));
            changes |= fits ? wire::kChangeHealth : Notice::kWhole;
        }
        if (changes == 0) continue;
        notices[place].record_size = static_cast<uint8_t>(out - record);
        notices[place].changes = static_cast<uint8_t>(changes);
        picture.changed_in = edition_;
        sheet_.add_news(place);
    }
}

// A record needs a picture from the last edition, and cannot carry details.
[[gnu::noinline]] uint8_t Publisher::start_afresh_if_needed(Slot slot, Picture& picture) {
    const sim::Body& body = game_->world.bodies[slot];
    const uint8_t changes = take_details(slot, picture);
    if (changes != Notice::kWhole && picture.looks.serial == body.serial) return changes;
    picture.motion = std::bit_cast<Picture::Motion>(motion_of(body));
    const Angle facing = Angle::of(static_cast<int32_t>(to_wire(body.facing)) * kRawPerFacingStep);
    picture.looks = {body.serial, body.health, body.kind, body.state, facing, body.revision};
    return Notice::kWhole;
}

// Copies what lies outside the Body.
uint8_t Publisher::take_details(Slot slot, Picture& picture) {
    const sim::World& world = game_->world;
    const sim::Actor& actor = world.actors[slot];
    picture.looks.revision = world.bodies[slot].revision;
    const sim::Action& action = actor.action;
    const Details details{static_cast<uint64_t>(action.start.count), action.start ? action.weapon : 0U,
                          static_cast<uint32_t>(action.duration), actor.teleports, actor.object_id};
    uint8_t changes = 0;
    if (const Details old = details_of(slot); details != old) {
        const bool is_only_a_start =
            action.start == tick_ && details.teleports == old.teleports && details.object_id == old.object_id;
        changes = is_only_a_start ? Notice::kAction : Notice::kWhole;
        if (picture.details == 0) {
            picture.details = static_cast<uint32_t>(details_.size());
            details_.emplace_back();
        }
        details_[picture.details] = details;
    }
    const std::span<const int32_t> stats = world.stats_of(slot);
    for (size_t stat = 0; stat < stats.size(); ++stat) {
        const int32_t shown = world.rules->stats[stat].is_public ? stats[stat] : 0;
        if (std::exchange(stats_[slot * stats.size() + stat], shown) != shown) changes = Notice::kWhole;
    }
    return changes;
}

}  // namespace lair::replication
