#include "replication/publisher.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "core/prefetch.h"
#include "lair/v1/protocol.pb.h"
#include "replication/interest.h"
#include "replication/units.h"
#include "wire/framing.h"

namespace lair::replication {
namespace {

PackedPoint pack(Vec2 point) {
    return {static_cast<uint16_t>(to_wire(point.x)), static_cast<uint16_t>(to_wire(point.y))};
}

wire::Anchor anchor_of(const sim::Body& body, uint64_t tick) {
    return {to_wire(body.position.x), to_wire(body.position.y), to_wire(body.velocity.x),
            to_wire(body.velocity.y), tick};
}

}  // namespace

Publisher::Publisher() : message_(std::make_unique<v1::Entity>()) {}
Publisher::~Publisher() = default;

void Publisher::begin_tick(const game::Game& game) {
    const sim::World& world = game.world;
    game_ = &game;
    ++round_;
    position_tolerance_ = game.definition->view.position_tolerance.raw / kRawPerPositionUnit;
    notices_.resize(world.bodies.size());
    pictures_.resize(world.bodies.size());
    stats_.resize(world.stats.size());
    wholes_.clear();
    events_.clear();
    sheets_.resize(world.bodies.size());
    points_.resize(world.bodies.size() + kSheetPadding);
    visible_.resize(world.bodies.size());
    points_used_ = 0;
    for (uint32_t index = 0; index < world.events.size(); ++index) {
        const EntityId subject = world.events[index].subject;
        events_.push_back({subject.serial, index});
        if (!world.exists(subject)) continue;
        Notice& notice = notices_[subject.slot];
        if (notice.round != round_) update(subject.slot, notice);
        notice.changes |= Notice::kEvents;
    }
    std::sort(events_.begin(), events_.end());
}

// A whole bucket at once: its entities lie together in memory, and its other viewers then check nothing.
void Publisher::prepare(std::span<const Slot> bucket, Sheet& sheet) {
    sheet = {round_, static_cast<uint32_t>(points_used_)};
    for (const Slot slot : bucket) {
        prefetch(&notices_[slot], 1);
        prefetch(&pictures_[slot], sizeof(Picture));
    }
    for (const Slot slot : bucket) {
        points_[points_used_++] = pack(game_->world.bodies[slot].position);
        if (notices_[slot].round != round_) update(slot, notices_[slot]);
    }
}

std::span<const Slot> Publisher::look(Vec2 eye, uint32_t stamp) {
    // A bucket reaches less than this past the view.
    constexpr int32_t kOverhang = 32 * wire::kPositionUnits;
    const game::ViewSettings& view = game_->definition->view;
    const int32_t radius = to_wire(view.radius);
    const bool fits_sheet = radius + kOverhang < kSheetReach;
    const bool needs_exact_test = view.fog || !fits_sheet;
    const int32_t limit = fits_sheet ? radius * radius : std::numeric_limits<int32_t>::max();
    const PackedPoint packed_eye = pack(eye);
    Slot* end = visible_.data();
    game_->world.index.for_each_bucket(
        eye, view.radius + Fixed::ratio(1, 64), [&](std::span<const Slot> bucket) {
            if (bucket.empty()) return;
            Sheet& sheet = sheets_[bucket[0]];
            if (sheet.round != round_) prepare(bucket, sheet);
            for (size_t first = 0; first < bucket.size(); first += 64) {
                const Slot* const slots = &bucket[first];
                uint64_t near = which_in_view(&points_[sheet.offset + first],
                                              std::min<size_t>(64, bucket.size() - first), packed_eye, limit);
                for (; near != 0; near &= near - 1) *end++ = slots[std::countr_zero(near)];
            }
        });
    if (needs_exact_test) {
        end = std::remove_if(visible_.data(), end, [&](Slot slot) {
            return !can_see(*game_, eye, game_->world.bodies[slot].position);
        });
    }
    const std::span<const Slot> visible(visible_.data(), end);
    Notice* const notices = notices_.data();
    for (const Slot slot : visible) notices[slot].stamp = stamp;
    return visible;
}

void Publisher::find_events(EntityId subject, std::vector<uint32_t>& indexes) const {
    for (auto key = std::lower_bound(events_.begin(), events_.end(), EventKey{subject.serial, 0});
         key != events_.end() && key->serial == subject.serial; ++key) {
        indexes.push_back(key->index);
    }
}

void Publisher::start_afresh(Slot slot, Picture& picture) {
    const sim::Body& body = game_->world.bodies[slot];
    wire::EntityState& state = picture.state;
    state.id = body.serial;
    state.kind = body.kind;
    state.anchor = anchor_of(body, game_->world.tick.count);
    state.facing = to_wire(body.facing);
    state.state = body.state;
    state.health = static_cast<uint32_t>(body.health);
}

// Copies what lies outside the Body, and says whether clients would see a difference.
bool Publisher::take_details(Slot slot, Picture& picture) {
    const sim::World& world = game_->world;
    const sim::Actor& actor = world.actors[slot];
    wire::EntityState& state = picture.state;
    picture.revision = world.bodies[slot].revision;
    bool differs = false;
    const auto take = [&]<class T>(T& known, auto value) {
        differs = differs || known != static_cast<T>(value);
        known = static_cast<T>(value);
    };
    take(state.action_type, actor.action.start ? actor.action.weapon : 0);
    take(state.action_start, actor.action.start.count);
    take(state.action_duration, actor.action.duration);
    take(state.teleports, actor.teleports);
    const std::span<const int32_t> stats = world.stats_of(slot);
    for (size_t stat = 0; stat < stats.size(); ++stat) {
        take(stats_[slot * stats.size() + stat], world.rules->stats[stat].is_public ? stats[stat] : 0);
    }
    return differs;
}

void Publisher::update(Slot slot, Notice& notice) {
    const sim::World& world = game_->world;
    const sim::Body& body = world.bodies[slot];
    Picture& picture = pictures_[slot];
    // Without a picture from the last tick, there is nothing to write a record against.
    const bool is_fresh = notice.serial != body.serial || notice.round + 1 != round_;
    notice.serial = body.serial;
    notice.round = round_;
    const bool details_differ =
        (is_fresh || picture.revision != body.revision) && take_details(slot, picture);
    if (is_fresh || details_differ) {
        start_afresh(slot, picture);
        picture.changed_at = world.tick;
        notice.changes = Notice::kWhole;
        return;
    }

    // About half of any crowd stands still.
    if (body.velocity == Vec2{} && picture.state.anchor.at_rest() && picture.state.state == body.state &&
        picture.state.health == static_cast<uint32_t>(body.health) &&
        picture.state.facing == to_wire(body.facing)) {
        notice.changes = 0;
        return;
    }

    std::array<char, 7 * wire::kMaxVarintBytes> record;  // NOLINT(*-member-init): written before it is read
    char* out = record.data();
    uint8_t changes = 0;
    wire::EntityState& state = picture.state;
    const wire::Anchor now = anchor_of(body, world.tick.count);
    const int32_t dx = now.x - state.anchor.x_at(now.tick);
    const int32_t dy = now.y - state.anchor.y_at(now.tick);
    if (std::max(std::abs(dx), std::abs(dy)) > position_tolerance_ ||
        (now.at_rest() && !state.anchor.at_rest())) {
        changes |= wire::kChangeMotion;
        for (const int32_t value : {dx, dy, now.vx - state.anchor.vx, now.vy - state.anchor.vy}) {
            out = wire::write_varint(out, wire::zigzag(value));
        }
        state.anchor = now;
    }
    const uint32_t facing = to_wire(body.facing);
    const int32_t turned = static_cast<int32_t>((facing - state.facing + 128) % wire::kFacingSteps) - 128;
    if (std::abs(turned) > game_->definition->view.facing_tolerance) {
        changes |= wire::kChangeFacing;
        out = wire::write_varint(out, wire::zigzag(turned));
        state.facing = facing;
    }
    if (state.state != body.state) {
        changes |= wire::kChangeState;
        state.state = body.state;
        out = wire::write_varint(out, state.state);
    }
    if (state.health != static_cast<uint32_t>(body.health)) {
        changes |= wire::kChangeHealth;
        state.health = body.health;
        out = wire::write_varint(out, state.health);
    }
    notice.changes = changes;
    if (changes == 0) return;
    picture.changed_at = world.tick;
    notice.record_size = static_cast<uint8_t>(out - record.data());
    if (notice.record_size > notice.record.size()) notice.changes = Notice::kWhole;
    std::memcpy(notice.record.data(), record.data(), notice.record.size());
}

std::span<const int32_t> Publisher::public_stats(Slot slot) const {
    const size_t count = game_->world.rules->stats.size();
    return std::span(stats_).subspan(slot * count, count);
}

void Publisher::add_to(wire::ViewChecksum& checksum, Slot slot) const {
    checksum.add(pictures_[slot].state, public_stats(slot));
}

std::string_view Publisher::whole(Slot slot) {
    Picture& picture = pictures_[slot];
    if (picture.whole_round == round_)
        return std::string_view(wholes_).substr(picture.whole_offset, picture.whole_size);

    const sim::World& world = game_->world;
    const wire::EntityState& state = picture.state;
    v1::Entity& message = *message_;
    message.Clear();
    message.set_id(state.id);
    message.set_kind(state.kind);
    message.set_x(state.anchor.x);
    message.set_y(state.anchor.y);
    message.set_vx(state.anchor.vx);
    message.set_vy(state.anchor.vy);
    if (!state.anchor.at_rest())
        message.set_anchor_age(static_cast<uint32_t>(world.tick.count - state.anchor.tick));
    message.set_facing(state.facing);
    message.set_state(state.state);
    message.set_health(state.health);
    message.set_teleports(state.teleports);
    message.set_object_id(world.actors[slot].object_id);
    std::span<const int32_t> stats = public_stats(slot);
    while (!stats.empty() && stats.back() == 0) stats = stats.first(stats.size() - 1);
    message.mutable_stats()->Add(stats.begin(), stats.end());
    if (world.bodies[slot].role == sim::Role::kPlayer)
        message.set_name(game::player_of(*game_, world.id_of(slot)).name);
    // Lent from the stack, as Clear would free one on the heap each time.
    v1::Action action;
    action.set_type(state.action_type);
    action.set_start_tick(state.action_start);
    action.set_duration(state.action_duration);
    if (state.action_start != 0) message.unsafe_arena_set_allocated_action(&action);

    picture.whole_round = round_;
    picture.whole_offset = static_cast<uint32_t>(wholes_.size());
    message.AppendToString(&wholes_);
    picture.whole_size = static_cast<uint32_t>(wholes_.size()) - picture.whole_offset;
    message.unsafe_arena_release_action();
    return std::string_view(wholes_).substr(picture.whole_offset);
}

}  // namespace lair::replication
