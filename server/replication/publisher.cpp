#include "replication/publisher.h"

#include <algorithm>
#include <utility>

#include "lair/v1/protocol.pb.h"
#include "replication/interest.h"
#include "replication/replicated_fields.h"
#include "replication/units.h"
#include "wire/framing.h"

namespace lair::replication {

void Publisher::begin_tick(const game::Game& game, std::span<const Square> squares) {
    const sim::World& world = game.world;
    game_ = &game;
    // After a jump in time, no picture is from the last edition.
    const int64_t elapsed = world.tick - std::exchange(tick_, world.tick);
    has_stepped_ = elapsed == 1;
    edition_ += elapsed == 0 || elapsed == 1 ? 1 : 2;
    pictures_.reserve(world.bodies.capacity());
    pictures_.resize(world.bodies.size());
    wholes_.clear();
    events_.clear();
    sheet_.lay_out(world, game.definition->view.radius, squares);
    notices_.resize(sheet_.slots().size());
    refresh_pictures();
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

void Publisher::add_to(wire::ViewChecksum& checksum, Slot slot) const {
    const auto& [x, y, vx, vy] = pictures_[slot].motion;
    const Picture& picture = pictures_[slot];
    const Details& details = details_[slot];
    checksum.add({picture.serial,
                  game_->world.bodies[slot].kind,
                  {x, y, vx, vy, static_cast<uint64_t>(tick_.count)},
                  to_wire(picture.facing),
                  picture.state,
                  static_cast<uint32_t>(picture.health),
                  details.action_type,
                  details.action_start_tick},
                 public_stats(game_->world, slot));
}

void Publisher::add_action_to(MessageWriter& actions, Slot slot) const {
    actions.add_bare(details_[slot].action_type);
    actions.add_bare(details_[slot].action_duration);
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

std::string_view Publisher::whole(Slot slot) {
    Picture& picture = pictures_[slot];
    if (picture.whole_size == 0) {
        picture.whole_offset = static_cast<uint32_t>(wholes_.bytes().size());
        encode_whole(slot);
        picture.whole_size = static_cast<uint16_t>(wholes_.bytes().size() - picture.whole_offset);
    }
    return wholes_.bytes().substr(picture.whole_offset, picture.whole_size);
}

void Publisher::encode_whole(Slot slot) {
    using v1::Entity;
    const auto& [x, y, vx, vy] = pictures_[slot].motion;
    const Picture& picture = pictures_[slot];
    const Details& details = details_[slot];
    wholes_.add_number(Entity::kIdFieldNumber, picture.serial);
    wholes_.add_number(Entity::kKindFieldNumber, game_->world.bodies[slot].kind);
    wholes_.add_number(Entity::kXFieldNumber, wire::zigzag(x));
    wholes_.add_number(Entity::kYFieldNumber, wire::zigzag(y));
    wholes_.add_number(Entity::kVxFieldNumber, wire::zigzag(vx));
    wholes_.add_number(Entity::kVyFieldNumber, wire::zigzag(vy));
    wholes_.add_number(Entity::kFacingFieldNumber, to_wire(picture.facing));
    wholes_.add_number(Entity::kStateFieldNumber, picture.state);
    wholes_.add_number(Entity::kHealthFieldNumber, static_cast<uint32_t>(picture.health));
    if (details.action_start_tick != 0) {
        part_.clear();
        part_.add_number(v1::Action::kTypeFieldNumber, details.action_type);
        part_.add_number(v1::Action::kStartTickFieldNumber, details.action_start_tick);
        part_.add_number(v1::Action::kDurationFieldNumber, details.action_duration);
        wholes_.add_bytes(Entity::kActionFieldNumber, part_.bytes());
    }
    wholes_.append(details.fields);
}

}  // namespace lair::replication
