// How a publisher brings its pictures up to date, and writes the records that do the same for clients.
#include <algorithm>
#include <bit>
#include <utility>

#include "core/prefetch.h"
#include "replication/publisher.h"
#include "replication/replicated_fields.h"
#include "replication/units.h"
#include "wire/framing.h"

namespace lair::replication {
namespace {

using Quad = int32_t __attribute__((vector_size(16)));

Quad quad_of(const auto& motion) { return std::bit_cast<Quad>(motion); }

// The position and the velocity in the protocol's units.
Quad motion_of(const sim::Body& body) {
    return (quad_of(std::array{body.position, body.velocity}) + kRawPerPositionUnit / 2) >> 8;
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
    const int32_t turn = kRawPerFacingStep / 2 + view.facing_tolerance * kRawPerFacingStep - 1;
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
            picture.serial = 0;
        Quad believed = quad_of(picture.motion);
        believed += __builtin_shufflevector(believed, believed, 2, 3, 2, 3) & steps;
        picture.motion = std::bit_cast<Picture::Motion>(believed);
        const Quad motion = motion_of(body);
        const Quad error = motion - believed;
        const Quad strays = ((error > drift) | (error < -drift)) & position_lanes;
        const Quad stops = (motion == 0) & believed & ~position_lanes;
        const uint32_t differs =
            (body.serial ^ picture.serial) | static_cast<uint32_t>(body.health ^ picture.health) |
            static_cast<uint32_t>((body.state ^ picture.state) | (body.revision.value ^ picture.revision));
        points[place] = {static_cast<uint16_t>(motion[0]), static_cast<uint16_t>(motion[1])};
        picture.whole_size = 0;
        notices[place].changes = 0;
        *suspects = static_cast<Place>(place);
        suspects += any(strays | stops) | bit(differs != 0) | exceeds(body.facing - picture.facing, turn);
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
        uint32_t changes = 0;
        if (picture.serial != body.serial || picture.revision != body.revision.value) [[unlikely]]
            changes = start_afresh_if_needed(slots[place], picture);

        char* const record = notices[place].record.data();
        char* out = record;
        const Quad motion = motion_of(body);
        const Quad error = motion - quad_of(picture.motion);
        const uint32_t stops =
            bit((motion[2] | motion[3]) == 0) & bit((picture.motion.vx | picture.motion.vy) != 0);
        if ((exceeds(error[0], position_tolerance) | exceeds(error[1], position_tolerance) | stops) != 0) {
            picture.motion = std::bit_cast<Picture::Motion>(motion);
            out = write_residuals(record, error);
            changes |= out == nullptr ? Notice::kWhole : wire::kChangeMotion;
            if (out == nullptr) out = record;
        }
        static_assert(wire::kFacingSteps == 256);
        const auto turn = static_cast<int8_t>(to_wire(body.facing) - picture.facing.raw / kRawPerFacingStep);
        const uint32_t turns = exceeds(turn, facing_tolerance);
        out += (write_short_varint(out, static_cast<uint32_t>(wire::zigzag(turn))) - out) * turns;
        picture.facing = picture.facing + turn * kRawPerFacingStep * static_cast<int32_t>(turns);
        changes |= turns * wire::kChangeFacing;
        if (picture.state != body.state) {
            out = write_short_varint(out, picture.state = body.state);
            changes |= body.state < kShortVarintEnd ? wire::kChangeState : Notice::kWhole;
        }
        if (picture.health != body.health) [[unlikely]] {
            constexpr size_t kLongestHealth = 5;
            const bool fits = out + kLongestHealth <= record + notices[place].record.size();
            picture.health = body.health;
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
    if (changes != Notice::kWhole && picture.serial == body.serial) return changes;
    picture.motion = std::bit_cast<Picture::Motion>(motion_of(body));
    picture.serial = body.serial;
    picture.health = body.health;
    picture.state = body.state;
    picture.facing = Angle::of(static_cast<int32_t>(to_wire(body.facing)) * kRawPerFacingStep);
    return Notice::kWhole;
}

// Copies what lies outside the Body.
uint8_t Publisher::take_details(Slot slot, Picture& picture) {
    picture.revision = game_->world.bodies[slot].revision.value;
    const sim::Action& action = game_->world.actions[slot];
    part_.clear();
    write_replicated_fields(*game_, slot, part_);
    Details details{static_cast<uint64_t>(action.start.count), action.start ? uint32_t{action.weapon} : 0U,
                    static_cast<uint32_t>(action.duration), std::string(part_.bytes())};
    if (details == details_[slot]) return 0;
    const bool is_only_a_start = action.start == tick_ && details.fields == details_[slot].fields;
    details_.edit(slot) = std::move(details);
    return is_only_a_start ? Notice::kAction : Notice::kWhole;
}

}  // namespace lair::replication
