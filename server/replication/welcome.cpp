#include "replication/welcome.h"

#include <google/protobuf/util/json_util.h>

#include <bit>
#include <stdexcept>

#include "game/effects.h"
#include "lair/v1/protocol.pb.h"
#include "replication/message_writer.h"
#include "replication/units.h"
#include "sim/thrusts.h"

namespace lair::replication {
namespace {

void set_client_table(const std::string& json, google::protobuf::Struct& table) {
    if (!google::protobuf::util::JsonStringToMessage(json, &table).ok()) {
        throw std::runtime_error("a 'client' table cannot be sent as a Protobuf Struct: " + json);
    }
}

using Areas = google::protobuf::RepeatedPtrField<v1::Area>;

void describe_area(const std::string& name, const map::Rect& area, const map::Rect& bounds, v1::Area& out) {
    if (!bounds.contains({area.x, area.y})) return;
    out.set_name(name);
    out.set_x(area.x - bounds.x);
    out.set_y(area.y - bounds.y);
    out.set_width(area.width);
    out.set_height(area.height);
}

// Each keeps its index. The further parts of those that are no rectangles come after them all.
template <class Named>
void describe_areas(const std::vector<Named>& all, const map::Rect& bounds, Areas& out) {
    for (const Named& one : all) describe_area(one.name, one.area.rects()[0], bounds, *out.Add());
    for (const Named& one : all) {
        for (const map::Rect& part : one.area.rects().subspan(1))
            describe_area(one.name, part, bounds, *out.Add());
    }
}

// A bit for each cell, row after row with no gap, least bit first.
std::string pack_walls(const map::Grid& grid) {
    std::string walls((static_cast<size_t>(grid.width()) * grid.height() + 7) / 8, '\0');
    for (int32_t y = 0; y < grid.height(); ++y) {
        size_t first = static_cast<size_t>(y) * grid.width();
        for (uint64_t word : grid.row(y)) {
            for (; word != 0; word &= word - 1) {
                const size_t index = first + std::countr_zero(word);
                walls[index / 8] = static_cast<char>(walls[index / 8] | 1 << index % 8);
            }
            first += 64;
        }
    }
    return walls;
}

std::string encode_map(const game::Definition& definition, map::MapIndex map) {
    const map::Atlas& atlas = definition.config.atlas;
    const map::Rect& bounds = atlas.maps()[map].area;
    const map::Grid grid = map::crop(definition.walls, bounds);
    const game::MapLayout& layout = definition.layouts[map];
    v1::Map out;
    out.set_walls(pack_walls(grid));
    out.set_width(grid.width());
    out.set_height(grid.height());
    out.set_hash(grid.hash());
    out.set_name(atlas.maps()[map].name);
    out.set_tile_width(layout.tile_width);
    out.set_tile_height(layout.tile_height);
    out.set_origin_x(layout.origin.x);
    out.set_origin_y(layout.origin.y);
    out.set_art(layout.art);
    if (layout.client != "{}") set_client_table(layout.client, *out.mutable_client());
    describe_areas(definition.config.zones, bounds, *out.mutable_zones());
    describe_areas(definition.config.gates, bounds, *out.mutable_gates());
    describe_areas(definition.doors, bounds, *out.mutable_doors());
    for (const game::Portal& portal : definition.portals_on(map)) {
        for (const map::Rect& part : portal.area.rects())
            describe_area(atlas.at(portal.to).name, part, bounds, *out.add_portals());
    }
    return out.SerializeAsString();
}

void describe_teams(const sim::Config& config, v1::Welcome& out) {
    for (const sim::Team& team : config.teams) {
        v1::Team& entry = *out.add_teams();
        entry.set_name(team.name);
        for (uint32_t other = 0; other < config.teams.size(); ++other) {
            if ((team.foes >> other & 1) != 0) entry.add_foes(other);
            if ((team.allies >> other & 1) != 0) entry.add_allies(other);
        }
        entry.set_playable(team.is_playable);
        entry.set_shares_sight(team.shares_sight);
        set_client_table(team.client, *entry.mutable_client());
    }
    out.set_friendly_fire(config.friendly_fire);
}

void describe_weapon(const sim::Config& config, const sim::Weapon& weapon, v1::ActionType& out) {
    using Form = sim::Weapon::Form;
    static_assert(v1::ActionType::FORM_MELEE + static_cast<int>(Form::kSelf) == v1::ActionType::FORM_SELF);
    static_assert(static_cast<int>(sim::Weapon::Affects::kDeadAllies) == v1::ActionType::AFFECTS_DEAD_ALLIES);
    out.set_name(weapon.name);
    out.set_form(
        static_cast<v1::ActionType::Form>(v1::ActionType::FORM_MELEE + static_cast<int>(weapon.form)));
    out.set_range(to_wire(weapon.range));
    out.set_lands_after(weapon.windup);
    set_client_table(weapon.client, *out.mutable_client());
    out.set_affects(static_cast<v1::ActionType::Affects>(weapon.affects));
    if (weapon.form == Form::kMelee || weapon.form == Form::kCone) out.set_arc(2 * weapon.half_arc);
    out.set_direction(Angle::of(weapon.direction).raw);
    out.set_count(weapon.count);
    out.set_spread(weapon.spread);
    if (weapon.ground) out.set_radius(to_wire(config.kinds[weapon.ground->kind].radius));
    for (const sim::Effect& effect : weapon.on_use) {
        if (game::info_of(effect).name != "dash") continue;
        const auto [step, ticks] =
            sim::plan_thrust(Fixed{effect.arguments[0]}, Fixed{effect.arguments[1]}, config.tick_rate);
        out.set_dash_step(step.raw);
        out.set_dash_ticks(ticks);
    }
}

void describe_rules(const game::Definition& definition, v1::Welcome& out) {
    const sim::Config& config = definition.config;
    static_assert(static_cast<int>(sim::Role::kProp) == v1::Kind::ROLE_PROP);
    for (const sim::Kind& kind : config.kinds) {
        v1::Kind& entry = *out.add_kinds();
        entry.set_name(kind.name);
        entry.set_role(static_cast<v1::Kind::Role>(kind.role));
        entry.set_radius(to_wire(kind.radius));
        entry.set_max_health(kind.max_health);
        entry.set_team(kind.team);
        set_client_table(kind.client, *entry.mutable_client());
        if (kind.item) {
            v1::Item& item = *entry.mutable_item();
            item.set_stack(kind.item->stack);
            item.set_usable(!kind.item->on_use.empty());
            item.set_slot(kind.item->slot);
            item.set_droppable(kind.item->is_droppable);
        }
        const game::Handler* handler =
            definition.scripts ? definition.scripts->find(game::Handler::On::kInteraction, kind.name)
                               : nullptr;
        if (handler == nullptr) continue;
        v1::Interaction& interaction = *entry.mutable_interaction();
        interaction.set_label(handler->label);
        interaction.set_range(to_wire(handler->range));
        interaction.set_when_dead(handler->when_dead);
    }
    for (const sim::Weapon& weapon : config.weapons) describe_weapon(config, weapon, *out.add_actions());
    for (const sim::Status& status : config.statuses) {
        v1::StatusType& entry = *out.add_statuses();
        entry.set_name(status.name);
        entry.set_traits(status.traits);
        set_client_table(status.client, *entry.mutable_client());
    }
    for (const sim::Stat& stat : config.stats) {
        v1::Stat& entry = *out.add_stats();
        entry.set_name(stat.name);
        entry.set_is_public(stat.is_public);
    }
    out.mutable_states()->Add(config.states.begin(), config.states.end());
    out.mutable_events()->Add(config.events.begin(), config.events.end());
    out.mutable_buttons()->Add(config.buttons.begin(), config.buttons.end());
    out.set_tick_rate(config.tick_rate);
    out.set_movement(config.on_grid ? v1::Welcome::MOVEMENT_GRID : v1::Welcome::MOVEMENT_FREE);
}

}  // namespace

Welcome::Welcome(std::shared_ptr<const game::Definition> world, const RoomFacts& room,
                 std::shared_ptr<MapCache> cache)
    : definition_(std::move(world)), cache_(std::move(cache)), maps_(definition_->layouts.size()) {
    const game::Definition& definition = *definition_;
    v1::Welcome welcome;
    welcome.set_protocol_version(wire::kProtocolVersion);
    welcome.set_world(definition.name);
    welcome.set_description(definition.description);
    welcome.set_room(room.code);
    welcome.set_is_private(room.is_private);
    welcome.set_resume_seconds(room.resume_seconds);
    welcome.mutable_units()->set_position(wire::kPositionUnits);
    welcome.mutable_units()->set_exact(wire::kExactUnits);
    welcome.mutable_units()->set_facing(wire::kFacingSteps);
    welcome.mutable_units()->set_aim(wire::kAimSteps);
    welcome.set_view_radius(to_wire(definition.view.radius));
    welcome.set_fog(definition.view.fog);
    welcome.set_persistent(definition.is_persistent);
    if (definition.client != "{}") set_client_table(definition.client, *welcome.mutable_client());
    for (const auto& [name, address] : definition.files) {
        v1::File& file = *welcome.add_files();
        file.set_name(name);
        file.set_address(address);
    }
    // A map is encoded only once it is needed, and must not fail then.
    for (const game::MapLayout& layout : definition.layouts) {
        google::protobuf::Struct table;
        set_client_table(layout.client, table);
    }
    describe_rules(definition, welcome);
    describe_teams(definition.config, welcome);
    shared_ = welcome.SerializeAsString();
}

Welcome::Message Welcome::for_player(uint32_t id, const ClientFacts& client, map::MapIndex map) const {
    std::shared_ptr<const std::string>& tail = maps_[map];
    if (!tail) tail = cache_->get(definition_, map, [&] { return encode_map(*definition_, map); });
    MessageWriter welcome;
    welcome.add_number(v1::Welcome::kPlayerIdFieldNumber, id);
    welcome.append(shared_);
    if (const map::Atlas& atlas = definition_->config.atlas; client.is_debugger && atlas.has_many()) {
        for (const map::Atlas::Map& other : atlas.maps())
            welcome.add_bytes(v1::Welcome::kMapsFieldNumber, other.name);
    }
    if (!client.resume_token.empty())
        welcome.add_bytes(v1::Welcome::kResumeTokenFieldNumber, client.resume_token);
    if (!client.guest_key.empty()) welcome.add_bytes(v1::Welcome::kGuestKeyFieldNumber, client.guest_key);
    welcome.add_number(v1::Welcome::kReturnedFieldNumber, client.returned ? 1 : 0);
    welcome.begin_bytes(v1::Welcome::kMapFieldNumber, tail->size());
    MessageWriter message;
    message.begin_bytes(v1::ServerMessage::kWelcomeFieldNumber, welcome.bytes().size() + tail->size());
    message.append(welcome.bytes());
    return {std::string(message.bytes()), tail};
}

}  // namespace lair::replication
