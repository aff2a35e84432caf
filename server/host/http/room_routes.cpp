#include "host/http/room_routes.h"

#include <cmath>
#include <limits>
#include <utility>

#include "host/json.h"
#include "host/rooms/history_report.h"
#include "host/rooms/monster_report.h"
#include "host/rooms/script_report.h"
#include "journal/layout.h"

namespace lair::host {
namespace {

net::Response no_such_room() { return net::error_response(404, "There is no room with that code."); }

Json describe_room(const Directory& directory, const RoomEntry& entry) {
    const HostedRoom::Figures& figures = entry.room->figures();
    const game::Definition& world = directory.world_of(entry);
    Json room{{"code", entry.spec().code},
              {"label", entry.spec().label},
              {"world", world.name},
              {"private", entry.spec().is_private},
              {"thread", entry.room->thread_number()},
              {"tick", figures.tick.load()},
              {"tick_rate", world.config.tick_rate},
              {"paused", figures.paused.load()},
              {"players", entry.occupancy.players},
              {"seats", entry.occupancy.seats},
              {"spectators", entry.occupancy.spectators},
              {"max_players", world.max_players},
              {"monsters", figures.monsters.load()},
              {"uid", entry.spec().uid},
              {"restarts", figures.restarts.load()},
              {"tick_ms", std::round(figures.tick_seconds * 1e6) / 1e3}};
    if (directory.has_journal()) {
        room["journal"] = {{"folder", journal::layout::room_folder(world.name, entry.spec().uid)},
                           {"durable", figures.is_durable.load()}};
    }
    if (const auto& ticks = entry.spec().recording) {
        room["recording"] = {{"first_tick", ticks->first.count}, {"last_tick", ticks->second.count}};
        room["players"] = room["seats"] = figures.players.load();
    }
    return room;
}

// 0, which no entity has, if the path's last segment is no id.
uint32_t id_in(const Asked& asked) {
    const int64_t id = parse_count(asked->request().path.back()).value_or(0);
    return id > std::numeric_limits<uint32_t>::max() ? 0 : static_cast<uint32_t>(id);
}

// Runs `action` in the room that the path names, and answers with what `answer` makes of its result.
template <class Action, class Answer>
void ask_room(Directory& directory, const Asked& asked, const Action& action, const Answer& answer) {
    const RoomEntry* entry = directory.find(asked->request().path[2]);
    if (entry == nullptr) {
        asked->respond(no_such_room());
        return;
    }
    const auto result = std::make_shared<std::invoke_result_t<Action, room::Room&, RoomHistory&>>();
    entry->room->visit(
        [action, result](room::Room& room, RoomHistory& history) { *result = action(room, history); },
        [&directory, asked, answer, result, room = entry->room](bool was_open) {
            const RoomEntry* still = was_open ? directory.find(room->spec()) : nullptr;
            asked->respond(still == nullptr ? no_such_room()
                                            : answer(*result, describe_room(directory, *still)));
        });
}

}  // namespace

void list_rooms(const AdminParts& parts, const Asked& asked) {
    Json rooms = Json::array();
    for (const auto& [code, entry] : parts.directory.rooms())
        rooms.push_back(describe_room(parts.directory, entry));
    asked->respond(json_response({{"rooms", rooms}}));
}

void open_room(const AdminParts& parts, const Asked& asked) {
    Directory& directory = parts.directory;
    const auto refuse = [&](int status, const std::string& why) {
        asked->respond(net::error_response(status, why));
    };
    const std::string& text = asked->request().body;
    const Json body = text.empty() ? Json::object() : Json::parse(text, nullptr, false);
    Json wish{{"world", ""}, {"code", ""}, {"private", true}};
    bool is_sound = body.is_object();
    for (auto field = body.begin(); is_sound && field != body.end(); ++field) {
        is_sound = wish.contains(field.key()) && wish[field.key()].type() == field->type();
        if (is_sound) wish[field.key()] = *field;
    }
    const std::string code = wish["code"];
    const std::optional<size_t> world = directory.find_world(wish["world"]);
    if (!is_sound) {
        refuse(
            400,
            R"(The body must be like {"world": "keep", "code": "final", "private": true}, with any of these keys.)");
    } else if (!world) {
        refuse(404, directory.unknown_world(wish["world"]));
    } else if (!code.empty() && !is_room_code(code)) {
        refuse(400, "A code is " + room_code_rule() + ".");
    } else if (directory.find(code) != nullptr) {
        refuse(409, "A room has that code already.");
    } else if (directory.is_draining() || directory.is_full()) {
        refuse(503, directory.is_draining() ? "The server is draining."
                                            : "The server has all the rooms that it may.");
    } else {
        asked->respond(json_response(
            describe_room(directory, directory.open(*world, {.code = code, .is_private = wish["private"]})),
            201));
    }
}

void show_room(const AdminParts& parts, const Asked& asked) {
    const auto list_players = [](const room::Room& room, const RoomHistory&) {
        Json roster = Json::array();
        for (const game::Player& player : room.game().players) {
            roster.push_back({{"id", player.id.serial},
                              {"name", player.name},
                              {"subject", player.subject.empty() ? Json() : Json(player.subject)},
                              {"connected", room.is_connected(player.id.serial)}});
        }
        return roster;
    };
    ask_room(parts.directory, asked, list_players, [](const Json& roster, Json room) {
        room["roster"] = roster;
        return json_response(room);
    });
}

void close_room(const AdminParts& parts, const Asked& asked) {
    RoomEntry* entry = parts.directory.find(asked->request().path[2]);
    asked->respond(entry == nullptr ? no_such_room() : json_response(describe_room(parts.directory, *entry)));
    if (entry == nullptr) return;
    entry->room->visit([](room::Room& room, const RoomHistory&) { room.note("close"); });
    parts.directory.close(*entry, {v1::Close::REASON_ROOM_CLOSED, "An operator closed the room."});
}

void pause_room(const AdminParts& parts, const Asked& asked) {
    const auto act = [verb = asked->request().path.back()](room::Room& room, const RoomHistory&) {
        room.note(verb);
        if (verb == "step") room.step_once();
        room.set_paused(verb != "resume");
        return true;
    };
    ask_room(parts.directory, asked, act, [](bool, const Json& room) { return json_response(room); });
}

void restart_room(const AdminParts& parts, const Asked& asked) {
    if (parts.directory.shows_recordings()) {
        asked->respond(net::error_response(409, "A recording cannot be restarted."));
        return;
    }
    const auto act = [](room::Room& room, RoomHistory& history) {
        history.note_trace(room.game());
        room.restart();
        return true;
    };
    ask_room(parts.directory, asked, act, [](bool, const Json& room) { return json_response(room); });
}

void seek(const AdminParts& parts, const Asked& asked) {
    const Json body = Json::parse(asked->request().body, nullptr, false);
    if (!parts.directory.shows_recordings()) {
        asked->respond(net::error_response(409, "Only a recording can be wound: see `lair replay --debug`."));
    } else if (!body.contains("tick") || !body["tick"].is_number_integer()) {
        asked->respond(net::error_response(400, R"(The body must be like {"tick": 400}.)"));
    } else {
        const auto act = [tick = Tick{body["tick"].get<int64_t>()}](room::Room& room, const RoomHistory&) {
            room.seek(tick);
            return true;
        };
        ask_room(parts.directory, asked, act, [](bool, const Json& room) { return json_response(room); });
    }
}

void kick(const AdminParts& parts, const Asked& asked) {
    const auto act = [id = id_in(asked)](room::Room& room, const RoomHistory&) {
        room.note("kick #" + std::to_string(id));
        return room.remove(id, {v1::Close::REASON_KICKED, "An operator removed you from the room."});
    };
    ask_room(parts.directory, asked, act, [](bool was_there, const Json& room) {
        return was_there ? json_response(room) : net::error_response(404, "There is no player with that id.");
    });
}

void show_monster(const AdminParts& parts, const Asked& asked) {
    const auto act = [id = id_in(asked)](room::Room& room, RoomHistory& history) {
        history.read_on();
        return describe_monster(room.game(), history, id);
    };
    ask_room(parts.directory, asked, act,
             [](const net::Response& response, const Json&) { return response; });
}

void list_deaths(const AdminParts& parts, const Asked& asked) {
    const auto& query = asked->request().query;
    const std::optional<int64_t> after = query.contains("after") ? parse_count(query.at("after")) : 0;
    if (!after) {
        asked->respond(net::error_response(400, "'after' must be a tick."));
        return;
    }
    const auto act = [tick = Tick{*after}](const room::Room&, RoomHistory& history) {
        history.read_on();
        return describe_deaths(history, tick);
    };
    ask_room(parts.directory, asked, act,
             [](const net::Response& response, const Json&) { return response; });
}

void list_states(const AdminParts& parts, const Asked& asked) {
    const auto act = [](const room::Room& room, const RoomHistory&) { return describe_states(room.game()); };
    ask_room(parts.directory, asked, act,
             [](const net::Response& response, const Json&) { return response; });
}

void show_scripts(const AdminParts& parts, const Asked& asked) {
    const auto act = [](const room::Room& room, const RoomHistory&) { return describe_scripts(room.game()); };
    ask_room(parts.directory, asked, act,
             [](const net::Response& response, const Json&) { return response; });
}

}  // namespace lair::host
