#include "replication/publisher.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "lair/v1/protocol.pb.h"
#include "replication/interest.h"
#include "replication/replicated_fields.h"
#include "replication/units.h"
#include "wire/framing.h"

namespace lair::replication {
namespace {

using Quad = int32_t __attribute__((vector_size(16)));

Quad quad_of(const auto& motion) { return std::bit_cast<Quad>(motion); }

void store(auto& motion, Quad lanes) { std::memcpy(static_cast<void*>(&motion), &lanes, sizeof lanes); }

// The position and the velocity in the protocol's units.
Quad motion_of(const sim::Body& body) {
    const Quad raw{body.position.x.raw, body.position.y.raw, body.velocity.x.raw, body.velocity.y.raw};
    return (raw + kRawPerPositionUnit / 2) >> 8;
}

// These give 1 or 0. What has changed is a matter of chance, so the answers are gathered with no branch.
uint32_t bit(bool holds) { return holds ? 1 : 0; }

uint32_t exceeds(int32_t error, int32_t most) {
    return bit(static_cast<uint32_t>(error + most) > static_cast<uint32_t>(2 * most));
}

uint32_t any(Quad lanes) {
    using Halves = uint64_t __attribute__((vector_size(16)));
    const auto halves = std::bit_cast<Halves>(lanes);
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

void Publisher::begin_tick(const game::Game& game, std::span<const Square> squares) {
    const sim::World& world = game.world;
    game_ = &game;
    // After a jump in time, no baseline is from the last sequence.
    const int64_t elapsed = world.tick - std::exchange(tick_, world.tick);
    has_stepped_ = elapsed == 1;
    sequence_ += elapsed == 0 || elapsed == 1 ? 1 : 2;
    baselines_.reserve(world.bodies.capacity());
    baselines_.resize(world.bodies.size());
    wholes_.clear();
    interest_set_.lay_out(world, game.definition->view.radius, squares);
    deltas_.resize(interest_set_.slots().size());
    refresh_baselines();
    team_sights_.clear();
    hidden_.clear();
    world.bearers.for_each([&](Slot slot) {
        if (world.bodies[slot].has(sim::kHidden)) hidden_.push_back(interest_set_.row_of(slot));
    });
}

void Publisher::refresh_baselines() {
    // In batches, so that a record is written while its entity is in the cache.
    constexpr Row kBatch = 256;
    std::array<Row, kBatch> suspects;  // NOLINT(*-member-init): written before it is read
    for (Row first = 1; first < deltas_.size(); first += kBatch) {
        const Row end = std::min(first + kBatch, static_cast<Row>(deltas_.size()));
        write_records({suspects.data(), find_suspects(first, end, suspects.data())});
    }
}

Row* Publisher::find_suspects(Row first, Row end, Row* suspects) {
    const game::ViewSettings& view = game_->definition->view;
    const int32_t drift = view.position_tolerance.raw / kRawPerPositionUnit;
    const int32_t turn = kRawPerFacingStep / 2 + view.facing_tolerance * kRawPerFacingStep - 1;
    const Quad position_lanes{-1, -1, 0, 0};
    const Quad steps = has_stepped_ ? position_lanes : Quad{};
    const Sequence sequence = sequence_;
    const sim::Body* const bodies = game_->world.bodies.data();
    Baseline* const baselines = baselines_.data();
    Delta* const deltas = deltas_.data();
    const Slot* const slots = interest_set_.slots().data();
    PackedPoint* const points = interest_set_.points().data();
    for (size_t row = first; row < end; ++row) {
        const Slot coming = slots[row + InterestSet::kSpareSlots];
        prefetch(&baselines[coming]);
        prefetch(&bodies[coming].serial);
        const sim::Body& body = bodies[slots[row]];
        Baseline& baseline = baselines[slots[row]];
        if (std::exchange(baseline.sequence, sequence) + 1 != sequence) [[unlikely]]
            baseline.serial = 0;
        Quad believed = quad_of(baseline.motion);
        believed += __builtin_shufflevector(believed, believed, 2, 3, 2, 3) & steps;
        store(baseline.motion, believed);
        const Quad motion = motion_of(body);
        const Quad error = motion - believed;
        const Quad strays = ((error > drift) | (error < -drift)) & position_lanes;
        const Quad stops = (motion == 0) & believed & ~position_lanes;
        const uint32_t differs =
            (body.serial ^ baseline.serial) | static_cast<uint32_t>(body.health ^ baseline.health) |
            static_cast<uint32_t>((body.state ^ baseline.state) | (body.revision.value ^ baseline.revision));
        points[row] = {static_cast<uint16_t>(motion[0]), static_cast<uint16_t>(motion[1])};
        baseline.whole_size = 0;
        deltas[row].changes = 0;
        *suspects = static_cast<Row>(row);
        suspects += any(strays | stops) | bit(differs != 0) | exceeds(body.facing - baseline.facing, turn);
    }
    return suspects;
}

void Publisher::write_records(std::span<const Row> suspects) {
    const game::ViewSettings& view = game_->definition->view;
    const int32_t position_tolerance = view.position_tolerance.raw / kRawPerPositionUnit;
    const int32_t facing_tolerance = view.facing_tolerance;
    const sim::Body* const bodies = game_->world.bodies.data();
    Baseline* const baselines = baselines_.data();
    Delta* const deltas = deltas_.data();
    const Slot* const slots = interest_set_.slots().data();
    for (const Row row : suspects) {
        const sim::Body& body = bodies[slots[row]];
        Baseline& baseline = baselines[slots[row]];
        uint32_t changes = 0;
        if (baseline.serial != body.serial || baseline.revision != body.revision.value) [[unlikely]]
            changes = start_afresh_if_needed(slots[row], baseline);

        char* const record = deltas[row].record.data();
        char* out = record;
        const Quad motion = motion_of(body);
        const Quad error = motion - quad_of(baseline.motion);
        const uint32_t stops =
            bit((motion[2] | motion[3]) == 0) & bit((baseline.motion.vx | baseline.motion.vy) != 0);
        if ((exceeds(error[0], position_tolerance) | exceeds(error[1], position_tolerance) | stops) != 0) {
            store(baseline.motion, motion);
            out = write_residuals(record, error);
            changes |= out == nullptr ? Delta::kWhole : wire::kChangeMotion;
            if (out == nullptr) out = record;
        }
        static_assert(wire::kFacingSteps == 256);
        const auto turn = static_cast<int8_t>(to_wire(body.facing) - baseline.facing.raw / kRawPerFacingStep);
        const uint32_t turns = exceeds(turn, facing_tolerance);
        out += (write_short_varint(out, static_cast<uint32_t>(wire::zigzag(turn))) - out) * turns;
        baseline.facing = baseline.facing + turn * kRawPerFacingStep * static_cast<int32_t>(turns);
        changes |= turns * wire::kChangeFacing;
        if (baseline.state != body.state) {
            out = write_short_varint(out, baseline.state = body.state);
            changes |= body.state < kShortVarintEnd ? wire::kChangeState : Delta::kWhole;
        }
        if (baseline.health != body.health) [[unlikely]] {
            constexpr size_t kLongestHealth = 5;
            const bool fits = out + kLongestHealth <= record + deltas[row].record.size();
            baseline.health = body.health;
            if (fits) out = wire::write_varint(out, static_cast<uint32_t>(body.health));
            changes |= fits ? wire::kChangeHealth : Delta::kWhole;
        }
        if (changes == 0) continue;
        deltas[row].record_size = static_cast<uint8_t>(out - record);
        deltas[row].changes = static_cast<uint8_t>(changes);
        baseline.changed_in = sequence_;
        interest_set_.mark_dirty(row);
    }
}

// A record needs a baseline from the last sequence, and cannot carry details.
[[gnu::noinline]] uint8_t Publisher::start_afresh_if_needed(Slot slot, Baseline& baseline) {
    const sim::Body& body = game_->world.bodies[slot];
    const uint8_t changes = take_details(slot, baseline);
    if (changes != Delta::kWhole && baseline.serial == body.serial) return changes;
    store(baseline.motion, motion_of(body));
    baseline.serial = body.serial;
    baseline.health = body.health;
    baseline.kind = body.kind;
    baseline.state = body.state;
    baseline.facing = Angle::of(static_cast<int32_t>(to_wire(body.facing)) * kRawPerFacingStep);
    return Delta::kWhole;
}

// Copies what lies outside the Body.
uint8_t Publisher::take_details(Slot slot, Baseline& baseline) {
    baseline.revision = game_->world.bodies[slot].revision.value;
    const sim::Action& action = game_->world.actions[slot];
    part_.clear();
    write_replicated_fields(*game_, slot, part_);
    const Details& details = details_[slot];
    const sim::WeaponId weapon = action.start ? action.weapon : sim::WeaponId{};
    const bool has_same_fields = details.fields == part_.bytes();
    if (has_same_fields && baseline.action_start == action.start && baseline.action_type == weapon &&
        details.action_duration == action.duration)
        return 0;
    baseline.action_start = action.start;
    baseline.action_type = weapon;
    details_.edit(slot) = {action.duration, std::string(part_.bytes()), public_stats(game_->world, slot)};
    return has_same_fields && action.start == tick_ ? Delta::kAction : Delta::kWhole;
}

void Publisher::add_to(wire::ViewChecksum& checksum, Slot slot, Vec2 origin) const {
    const auto& [x, y, vx, vy] = baselines_[slot].motion;
    const Baseline& baseline = baselines_[slot];
    const bool has_stats = !game_->world.config->stats.empty();
    checksum.add({baseline.serial,
                  baseline.kind,
                  {x - to_wire(origin.x), y - to_wire(origin.y), vx, vy, static_cast<uint64_t>(tick_.count)},
                  to_wire(baseline.facing),
                  baseline.state,
                  static_cast<uint32_t>(baseline.health),
                  baseline.action_type,
                  static_cast<uint64_t>(baseline.action_start.count)},
                 has_stats ? std::span(details_[slot].stats) : std::span<const int32_t>());
}

void Publisher::add_action_to(MessageWriter& actions, Slot slot) const {
    actions.add_bare(baselines_[slot].action_type);
    actions.add_bare(static_cast<uint64_t>(details_[slot].action_duration));
}

size_t Publisher::look_from(Vec2 eye) {
    size_t count = interest_set_.look(eye);
    if (!game_->definition->view.fog && interest_set_.is_exact()) return count;
    interest_set_.for_each_unclaimed([&](Row row) {
        if (can_see(*game_, eye, game_->world.bodies[interest_set_.slots()[row]].position)) return;
        interest_set_.hide(row);
        --count;
    });
    return count;
}

std::span<const Row> Publisher::sight_of(sim::TeamId team, map::MapIndex map) {
    const auto [entry, is_new] = team_sights_.try_emplace({team, map});
    std::vector<Row>& rows = entry->second;
    if (!is_new) return rows;
    std::vector<bool> is_listed(interest_set_.slots().size());
    for (const Slot player : game_->world.players) {
        const sim::Body& body = game_->world.bodies[player];
        if (body.team != team || !body.is_living() || game_->world.map_of(player) != map) continue;
        look_from(body.position);
        interest_set_.for_each_unclaimed([&](Row row) {
            if (!is_listed[row]) rows.push_back(row);
            is_listed[row] = true;
        });
    }
    return rows;
}

size_t Publisher::look(const Viewer& viewer) {
    const sim::World& world = game_->world;
    if (viewer.sees_all) return interest_set_.look_at_all({viewer.eye, debugger_reach(world)});
    if (!viewer.watching) {
        interest_set_.forget_look();
        return 0;
    }
    const std::span<const Row> shared =
        shares_sight(*game_, viewer)
            ? sight_of(world.bodies[viewer.watching.slot].team, world.map_of(viewer.watching.slot))
            : std::span<const Row>();
    size_t count = look_from(viewer.eye);
    if (!shared.empty()) count += interest_set_.look_also_at(shared);
    for (const Row row : hidden_) {
        if (!interest_set_.is_in_view(row) ||
            !world.is_hidden_from(viewer.watching.slot, interest_set_.slots()[row]))
            continue;
        interest_set_.hide(row);
        --count;
    }
    return count;
}

std::string_view Publisher::whole(Slot slot) {
    Baseline& baseline = baselines_[slot];
    if (baseline.whole_size == 0) {
        baseline.whole_offset = static_cast<uint32_t>(wholes_.bytes().size());
        encode_whole(slot);
        baseline.whole_size = static_cast<uint16_t>(wholes_.bytes().size() - baseline.whole_offset);
    }
    return wholes_.bytes().substr(baseline.whole_offset, baseline.whole_size);
}

void Publisher::encode_whole(Slot slot) {
    using v1::Entity;
    const auto& [x, y, vx, vy] = baselines_[slot].motion;
    const Baseline& baseline = baselines_[slot];
    const Details& details = details_[slot];
    const Vec2 origin = game_->world.config->atlas.at(game_->world.bodies[slot].position).origin();

    wholes_.add_number(Entity::kIdFieldNumber, baseline.serial);
    wholes_.add_number(Entity::kKindFieldNumber, baseline.kind);
    wholes_.add_number(Entity::kXFieldNumber, wire::zigzag(x - to_wire(origin.x)));
    wholes_.add_number(Entity::kYFieldNumber, wire::zigzag(y - to_wire(origin.y)));
    wholes_.add_number(Entity::kVxFieldNumber, wire::zigzag(vx));
    wholes_.add_number(Entity::kVyFieldNumber, wire::zigzag(vy));
    wholes_.add_number(Entity::kFacingFieldNumber, to_wire(baseline.facing));
    wholes_.add_number(Entity::kStateFieldNumber, baseline.state);
    wholes_.add_number(Entity::kHealthFieldNumber, static_cast<uint32_t>(baseline.health));
    if (baseline.action_start) {
        part_.clear();
        part_.add_number(v1::Action::kTypeFieldNumber, baseline.action_type);
        part_.add_number(v1::Action::kStartTickFieldNumber,
                         static_cast<uint64_t>(baseline.action_start.count));
        part_.add_number(v1::Action::kDurationFieldNumber, static_cast<uint64_t>(details.action_duration));
        wholes_.add_bytes(Entity::kActionFieldNumber, part_.bytes());
    }
    wholes_.append(details.fields);
    const sim::Body& body = game_->world.bodies[slot];
    const Tick entered = body.role == sim::Role::kMonster ? game_->ai.brains[slot].entered
                                                          : game_->world.injuries[slot].died_at;
    // A stagger can put a first state's start before the first tick.
    wholes_.add_number(Entity::kStateTickFieldNumber, static_cast<uint64_t>(std::max(entered, Tick{}).count));
}

}  // namespace lair::replication
