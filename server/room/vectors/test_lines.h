// The JSON lines of the test vectors, as "Test vectors" in docs/clients/protocol.md defines them.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "client/view.h"

namespace lair::room::vectors {

using Json = nlohmann::ordered_json;
using Field = google::protobuf::FieldDescriptor;
using google::protobuf::Message;

inline std::string to_hex(std::string_view bytes) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string hex;
    for (const char byte : bytes) hex += {kDigits[static_cast<uint8_t>(byte) >> 4], kDigits[byte & 15]};
    return hex;
}

inline std::string from_hex(const std::string& hex) {
    std::string bytes;
    for (size_t at = 0; at < hex.size(); at += 2)
        bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    return bytes;
}

inline std::vector<const Field*> fields_set_in(const Message& message) {
    std::vector<const Field*> fields;
    message.GetReflection()->ListFields(message, &fields);
    return fields;
}

// False for Struct and Value.
inline bool is_lairs(const google::protobuf::Descriptor* type) {
    return type != nullptr && type->file() == v1::Welcome::descriptor()->file();
}

inline Json plain_json(const google::protobuf::Value& value);

// By name, as Protobuf's own order differs from run to run.
inline Json plain_object(const auto& values) {
    Json object = Json::object();
    for (const auto& [name, value] : client::PublishedValues(values.begin(), values.end()))
        object[name] = plain_json(value);
    return object;
}

inline Json plain_json(const google::protobuf::Value& value) {
    if (value.has_bool_value()) return value.bool_value();
    if (value.has_string_value()) return value.string_value();
    if (value.has_struct_value()) return plain_object(value.struct_value().fields());
    if (const double number = value.number_value(); value.has_number_value())
        return number == std::trunc(number) ? Json(static_cast<int64_t>(number)) : Json(number);
    if (!value.has_list_value()) return nullptr;
    Json list = Json::array();
    for (const google::protobuf::Value& item : value.list_value().values()) list.push_back(plain_json(item));
    return list;
}

inline Json json_of(const Message& message);

inline Json json_of_single(const Message& message, const Field* field) {
    const google::protobuf::Reflection& in = *message.GetReflection();
    switch (field->type()) {
        case Field::TYPE_BOOL: return in.GetBool(message, field);
        case Field::TYPE_ENUM: return in.GetEnumValue(message, field);
        case Field::TYPE_SINT32: return in.GetInt32(message, field);
        case Field::TYPE_UINT32:
        case Field::TYPE_FIXED32: return in.GetUInt32(message, field);
        case Field::TYPE_STRING: return in.GetString(message, field);
        case Field::TYPE_BYTES: return to_hex(in.GetString(message, field));
        case Field::TYPE_MESSAGE: return json_of(in.GetMessage(message, field));
        default: break;
    }
    const uint64_t number = in.GetUInt64(message, field);
    return number >> 53 == 0 ? Json(number) : Json(std::to_string(number));
}

inline Json json_of_item(const Message& message, const Field* field, int index) {
    const google::protobuf::Reflection& in = *message.GetReflection();
    switch (field->type()) {
        case Field::TYPE_SINT32: return in.GetRepeatedInt32(message, field, index);
        case Field::TYPE_UINT32: return in.GetRepeatedUInt32(message, field, index);
        case Field::TYPE_STRING: return in.GetRepeatedString(message, field, index);
        default: return json_of(in.GetRepeatedMessage(message, field, index));
    }
}

inline Json json_of(const Message& message) {
    if (const auto* value = dynamic_cast<const google::protobuf::Value*>(&message)) return plain_json(*value);
    if (const auto* table = dynamic_cast<const google::protobuf::Struct*>(&message))
        return plain_object(table->fields());
    Json object = Json::object();
    for (const Field* field : fields_set_in(message)) {
        Json& value = object[field->name()];
        if (!field->is_repeated()) {
            value = json_of_single(message, field);
            continue;
        }
        for (int index = 0; index < message.GetReflection()->FieldSize(message, field); ++index)
            value.push_back(json_of_item(message, field, index));
    }
    return object;
}

inline v1::Entity message_of(const client::Entity& entity, uint64_t tick) {
    v1::Entity out;
    out.set_id(entity.id);
    out.set_kind(entity.kind);
    out.set_x(entity.anchor.x_at(tick));
    out.set_y(entity.anchor.y_at(tick));
    out.set_vx(entity.anchor.vx);
    out.set_vy(entity.anchor.vy);
    out.set_facing(entity.facing);
    out.set_state(entity.state);
    out.set_health(entity.health);
    if (entity.action_start_tick != 0) {
        out.mutable_action()->set_type(entity.action_type);
        out.mutable_action()->set_start_tick(entity.action_start_tick);
        out.mutable_action()->set_duration(entity.action_duration);
    }
    out.mutable_stats()->Add(entity.stats.begin(), entity.stats.end());
    out.set_teleports(entity.teleports);
    out.set_object_id(entity.object_id);
    out.set_name(entity.name);
    out.set_team(entity.team);
    out.set_max_health(entity.max_health);
    for (const client::ActiveStatus& active : entity.statuses) {
        v1::ActiveStatus& status = *out.add_statuses();
        status.set_type(active.type);
        status.set_stacks(active.stacks);
        status.set_ends_tick(active.ends_tick);
        status.set_shield(active.shield);
    }
    out.set_traits(entity.traits);
    out.set_owner(entity.owner);
    out.set_lands_tick(entity.lands_tick);
    out.set_ends_tick(entity.ends_tick);
    out.set_count(entity.count > 1 ? entity.count : 0);
    out.set_state_tick(entity.state_tick);
    return out;
}

// Makes the lines of one stream, but for their `reply` and `steps`.
class LineWriter {
public:
    // `view` has taken the message.
    Json line_of(const v1::ServerMessage& message, const client::View& view) {
        if (message.has_snapshot()) return {{"snapshot", describe(view)}};
        if (message.has_welcome()) status_ = room_ = nullptr;
        Json line = json_of(message);
        if (message.has_published()) line["values"] = plain_object(view.published());
        return line;
    }

private:
    Json describe(const client::View& view) {
        Json self = json_of(view.self());
        self.erase("vx");
        self.erase("vy");
        Json out{{"tick", view.tick()}, {"self", self}};
        if (const Json status = json_of(view.status()); std::exchange(status_, status) != status)
            out["status"] = status;
        if (const Json room = json_of(view.room()); std::exchange(room_, room) != room) out["room"] = room;
        for (const client::Entity& entity : view.entities())
            out["view"].push_back(json_of(message_of(entity, view.tick())));
        for (const client::Departure& departure : view.departures()) {
            out["departures"].push_back({{"id", departure.entity.id}});
            if (departure.died) out["departures"].back()["died"] = true;
        }
        for (const v1::Event& event : view.events()) out["events"].push_back(json_of(event));
        return out;
    }

    Json status_;
    Json room_;
};

}  // namespace lair::room::vectors
