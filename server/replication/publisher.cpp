#include "replication/publisher.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/prefetch.h"
#include "lair/v1/protocol.pb.h"
#include "replication/interest.h"
#include "replication/units.h"
#include "wire/framing.h"

namespace lair::replication {
namespace {

wire::Anchor anchor_of(const sim::Body& body, uint64_t tick) {
    return {to_wire(body.position.x), to_wire(body.position.y), to_wire(body.velocity.x),
            to_wire(body.velocity.y), tick};
}

// In the protocol's units.
struct Tolerances {
    int32_t position = 0;
    int32_t facing = 0;
};

bool exceeds(int32_t error, int32_t most) {
    return static_cast<uint32_t>(error + most) > static_cast<uint32_t>(2 * most);
}

// The shorter way round, in the protocol's steps.
int32_t turn_since(const wire::EntityState& state, const sim::Body& body) {
    static_assert(wire::kFacingSteps == 256);
    return static_cast<int8_t>(to_wire(body.facing) - state.facing);
}

// The change mask of what has drifted too far from what the body's viewers believe.
uint8_t find_changes(const wire::EntityState& state, const sim::Body& body, uint64_t tick,
                     Tolerances tolerances) {
    const wire::Anchor& anchor = state.anchor;
    const int32_t motion = to_wire(body.velocity.x) | to_wire(body.velocity.y);
    const int32_t old_motion = anchor.vx | anchor.vy;
    uint8_t changes = 0;
    if (exceeds(to_wire(body.position.x) - anchor.x_at(tick), tolerances.position) ||
        exceeds(to_wire(body.position.y) - anchor.y_at(tick), tolerances.position) ||
        static_cast<int>(motion == 0) > static_cast<int>(old_motion == 0)) {
        changes |= wire::kChangeMotion;
    }
    if (exceeds(turn_since(state, body), tolerances.facing)) changes |= wire::kChangeFacing;
    if (state.state != body.state) [[unlikely]]
        changes |= wire::kChangeState;
    if (state.health != static_cast<uint32_t>(body.health)) [[unlikely]]
        changes |= wire::kChangeHealth;
    return changes;
}

// Takes the notice's changes into `state`, and writes the record that does the same for clients.
void write_record(wire::EntityState& state, const sim::Body& body, uint64_t tick, Notice& notice) {
    std::array<char, 7 * wire::kMaxVarintBytes> record;  // NOLINT(*-member-init): written before it is read
    char* out = record.data();
    const uint8_t changes = notice.changes;
    if ((changes & wire::kChangeMotion) != 0) {
        const wire::Anchor now = anchor_of(body, tick);
        out = wire::write_varint(out, wire::zigzag(now.x - state.anchor.x_at(tick)));
        out = wire::write_varint(out, wire::zigzag(now.y - state.anchor.y_at(tick)));
        out = wire::write_varint(out, wire::zigzag(now.vx - state.anchor.vx));
        out = wire::write_varint(out, wire::zigzag(now.vy - state.anchor.vy));
        state.anchor = now;
    }
    if ((changes & wire::kChangeFacing) != 0) {
        out = wire::write_varint(out, wire::zigzag(turn_since(state, body)));
        state.facing = to_wire(body.facing);
    }
    if ((changes & wire::kChangeState) != 0) {
        state.state = body.state;
        out = wire::write_varint(out, state.state);
    }
    if ((changes & wire::kChangeHealth) != 0) {
        state.health = body.health;
        out = wire::write_varint(out, state.health);
    }
    notice.record_size = static_cast<uint8_t>(out - record.data());
    std::memcpy(notice.record.data(), record.data(), notice.record.size());
    if (notice.record_size > notice.record.size()) notice.changes = Notice::kWhole;
}

}  // namespace

void Publisher::begin_tick(const game::Game& game, std::span<const Square> squares) {
    const sim::World& world = game.world;
    game_ = &game;
    ++edition_;
    pictures_.resize(world.bodies.size());
    stats_.resize(world.stats.size());
    wholes_.clear();
    events_.clear();
    sheet_.lay_out(world, game.definition->view.radius, squares);
    notices_.resize(sheet_.slots().size());
    refresh();
    for (uint32_t index = 0; index < world.events.size(); ++index) {
        const EntityId subject = world.events[index].subject;
        events_.push_back({subject.serial, index});
        if (!world.exists(subject)) continue;
        const Place place = sheet_.place_of(subject.slot);
        notices_[place].changes |= Notice::kEvents;
        sheet_.add_news(place);
    }
    std::sort(events_.begin(), events_.end());
}

void Publisher::refresh() {
    constexpr size_t kAhead = 8;
    const game::ViewSettings& view = game_->definition->view;
    const Tolerances tolerances{view.position_tolerance.raw / kRawPerPositionUnit, view.facing_tolerance};
    const uint64_t tick = game_->world.tick.count;
    const Edition edition = edition_;
    const sim::Body* const bodies = game_->world.bodies.data();
    Picture* const pictures = pictures_.data();
    Notice* const notices = notices_.data();
    const std::span<const Slot> slots = sheet_.slots();
    const std::span<PackedPoint> points = sheet_.points();
    for (size_t place = 1; place < slots.size(); ++place) {
        if (place + kAhead < slots.size()) prefetch(&pictures[slots[place + kAhead]], sizeof(Picture));
        const Slot slot = slots[place];
        const sim::Body& body = bodies[slot];
        Picture& picture = pictures[slot];
        points[place] = pack(body.position);
        const bool is_plain = picture.edition + 1 == edition && picture.state.id == body.serial &&
                              picture.revision == body.revision;
        const bool is_whole = !is_plain && start_afresh_if_needed(slot, picture);
        picture.edition = edition;
        const uint8_t changes =
            is_whole ? Notice::kWhole : find_changes(picture.state, body, tick, tolerances);
        notices[place].changes = changes;
        if (changes == 0) continue;
        picture.changed_in = edition;
        sheet_.add_news(static_cast<Place>(place));
        write_record(picture.state, body, tick, notices[place]);
    }
}

size_t Publisher::look(const Viewer& viewer) {
    const Vec2 eye = viewer.eye;
    if (viewer.sees_all) return sheet_.look_at_all({eye, debugger_reach(game_->world)});
    if (!viewer.watching) {
        sheet_.forget_look();
        return 0;
    }
    size_t count = sheet_.look(eye);
    if (!game_->definition->view.fog && sheet_.is_exact()) return count;
    sheet_.for_each_unclaimed([&](Place place) {
        if (can_see(*game_, eye, game_->world.bodies[sheet_.slots()[place]].position)) return;
        sheet_.hide(place);
        --count;
    });
    return count;
}

void Publisher::find_events(EntityId subject, std::vector<uint32_t>& indexes) const {
    for (auto key = std::lower_bound(events_.begin(), events_.end(), EventKey{subject.serial, 0});
         key != events_.end() && key->serial == subject.serial; ++key) {
        indexes.push_back(key->index);
    }
}

// Says whether it did. A record needs a picture from the last edition, and cannot carry details.
[[gnu::noinline]] bool Publisher::start_afresh_if_needed(Slot slot, Picture& picture) {
    const sim::Body& body = game_->world.bodies[slot];
    wire::EntityState& state = picture.state;
    const bool details_differ = take_details(slot, picture);
    if (!details_differ && state.id == body.serial && picture.edition + 1 == edition_) return false;
    state.id = body.serial;
    state.kind = body.kind;
    state.anchor = anchor_of(body, game_->world.tick.count);
    state.facing = to_wire(body.facing);
    state.state = body.state;
    state.health = static_cast<uint32_t>(body.health);
    return true;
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

std::string_view Publisher::whole(Slot slot) {
    Picture& picture = pictures_[slot];
    if (picture.whole_in != edition_) {
        picture.whole_in = edition_;
        picture.whole_offset = static_cast<uint32_t>(wholes_.bytes().size());
        encode_whole(slot);
        picture.whole_size = static_cast<uint32_t>(wholes_.bytes().size()) - picture.whole_offset;
    }
    return wholes_.bytes().substr(picture.whole_offset, picture.whole_size);
}

void Publisher::encode_whole(Slot slot) {
    using v1::Entity;
    const sim::World& world = game_->world;
    const wire::EntityState& state = pictures_[slot].state;
    wholes_.add_number(Entity::kIdFieldNumber, state.id);
    wholes_.add_number(Entity::kKindFieldNumber, state.kind);
    wholes_.add_number(Entity::kXFieldNumber, wire::zigzag(state.anchor.x));
    wholes_.add_number(Entity::kYFieldNumber, wire::zigzag(state.anchor.y));
    wholes_.add_number(Entity::kVxFieldNumber, wire::zigzag(state.anchor.vx));
    wholes_.add_number(Entity::kVyFieldNumber, wire::zigzag(state.anchor.vy));
    if (!state.anchor.at_rest())
        wholes_.add_number(Entity::kAnchorAgeFieldNumber,
                           static_cast<uint32_t>(world.tick.count - state.anchor.tick));
    wholes_.add_number(Entity::kFacingFieldNumber, state.facing);
    wholes_.add_number(Entity::kStateFieldNumber, state.state);
    wholes_.add_number(Entity::kHealthFieldNumber, state.health);
    if (state.action_start != 0) {
        part_.clear();
        part_.add_number(v1::Action::kTypeFieldNumber, state.action_type);
        part_.add_number(v1::Action::kStartTickFieldNumber, state.action_start);
        part_.add_number(v1::Action::kDurationFieldNumber, state.action_duration);
        wholes_.add_bytes(Entity::kActionFieldNumber, part_.bytes());
    }
    std::span<const int32_t> stats = public_stats(slot);
    while (!stats.empty() && stats.back() == 0) stats = stats.first(stats.size() - 1);
    if (!stats.empty()) {
        part_.clear();
        for (const int32_t value : stats) part_.add_bare(wire::zigzag(value));
        wholes_.add_bytes(Entity::kStatsFieldNumber, part_.bytes());
    }
    wholes_.add_number(Entity::kTeleportsFieldNumber, state.teleports);
    wholes_.add_number(Entity::kObjectIdFieldNumber, world.actors[slot].object_id);
    if (world.bodies[slot].role == sim::Role::kPlayer)
        wholes_.add_bytes(Entity::kNameFieldNumber, game::player_of(*game_, world.id_of(slot)).name);
}

}  // namespace lair::replication
