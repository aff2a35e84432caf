#include "host/http/admin_routes.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <utility>

#include "host/accounts/secrets.h"
#include "host/http/assets.h"
#include "host/http/character_routes.h"
#include "host/http/public_routes.h"
#include "host/http/room_routes.h"
#include "host/json.h"

namespace lair::host {
namespace {

struct Route {
    std::string method;
    std::vector<std::string> path;  // after "admin"; "*" is any segment
    void (*handle)(const AdminParts&, const Asked&);
};

void watch(const AdminParts& parts, const Asked& asked) {
    const bool is_browser = asked->request().headers.contains("sec-websocket-protocol");
    if (std::unique_ptr<net::SocketLink> link = asked->upgrade(is_browser ? "lair" : ""))
        parts.handshake.receive(std::move(link), true);
}

void reload(const AdminParts& parts, const Asked& asked) {
    parts.reloader.reload([&parts, asked](const std::vector<Reloader::Change>& changes) {
        Json worlds = Json::array();
        for (size_t index = 0; index < changes.size(); ++index)
            worlds.push_back({{"name", parts.directory.worlds()[index].definition->name},
                              {"change", name_of(changes[index])}});
        const net::Response response = changes.empty() ? net::error_response(422, parts.reloader.error())
                                                       : json_response({{"worlds", worlds}});
        parts.directory.when_settled([asked, response] { asked->respond(response); });
    });
}

void list_worlds(const AdminParts& parts, const Asked& asked) {
    Json worlds = Json::array();
    for (const content::LoadedWorld& world : parts.directory.worlds())
        worlds.push_back({{"name", world.definition->name},
                          {"version", parts.reloader.version(worlds.size())},
                          {"remarks", world.remarks}});
    const std::string& error = parts.reloader.error();
    asked->respond(json_response({{"error", error.empty() ? Json() : Json(error)}, {"worlds", worlds}}));
}

void list_results(const AdminParts& parts, const Asked& asked) {
    const auto& query = asked->request().query;
    const auto after = query.find("after");
    const std::optional<int64_t> cursor =
        after == query.end() || after->second.empty() ? 0 : parse_count(after->second);
    if (cursor) parts.handover.note_poll(net::Clock::now());
    asked->respond(cursor
                       ? net::Response{200, "application/json", parts.results.page_after(*cursor)}
                       : net::error_response(400, "'after' must be the cursor of an earlier answer, or 0."));
}

void show_account(const AdminParts& parts, const Asked& asked) {
    const std::string& subject = asked->request().path.back();
    const std::shared_ptr<HostedRoom> room = parts.directory.find_subject(subject);
    const bool is_out = room || parts.matchmaker.is_placing(subject) || parts.ledger.has_unpublished(subject);
    asked->respond(json_response({{"room", room ? Json(room->spec().code) : Json()}, {"settled", !is_out}}));
}

void drain(const AdminParts& parts, const Asked& asked) {
    asked->respond(json_response({{"draining", true}, {"seats", parts.directory.totals().seats}}));
    parts.drain();
}

}  // namespace

AdminRoutes::AdminRoutes(AdminParts parts, const std::string& token)
    : parts_(std::move(parts)),
      token_print_(fingerprint(token)),
      protocol_print_(fingerprint("bearer." + to_hex(token))) {}

bool AdminRoutes::is_authorised(const net::Request& request) const {
    constexpr std::string_view kScheme = "Bearer ";
    const std::string_view given = request.header("authorization");
    if (boost::istarts_with(given, kScheme)) return fingerprint(given.substr(kScheme.size())) == token_print_;
    const std::vector<std::string> offered = net::split_list(request.header("sec-websocket-protocol"));
    return offered.size() == 2 && fingerprint(offered[1]) == protocol_print_;
}

void AdminRoutes::handle(const Asked& asked) {
    const net::Request& request = asked->request();
    if (request.path.empty() || request.path[0] != "admin") {
        const std::optional<net::Response> refusal = require_get(request);
        const bool wants_metrics = request.path == std::vector<std::string>{"metrics"};
        if (refusal) {
            asked->respond(*refusal);
        } else if (const std::optional<net::Response> art = serve_art(request, parts_.directory.worlds())) {
            asked->respond(*art);
        } else {
            asked->respond(wants_metrics ? scrape() : parts_.pages.serve(request, "debug.html"));
        }
    } else if (is_authorised(request)) {
        route(asked);
    } else {
        parts_.services.log.warn("bad_admin_token", "refused an admin request with no token or a wrong one");
        net::Response refusal =
            net::error_response(401, "Send the admin token as 'Authorization: Bearer TOKEN'.");
        refusal.headers = {{"WWW-Authenticate", "Bearer"}};
        asked->respond(refusal);
    }
}

void AdminRoutes::route(const Asked& asked) {
    static const std::vector<Route> routes{
        {"GET", {"watch"}, watch},
        {"POST", {"reload"}, reload},
        {"GET", {"worlds"}, list_worlds},
        {"GET", {"results"}, list_results},
        {"GET", {"accounts", "*"}, show_account},
        {"GET", {"characters", "*"}, list_characters},
        {"GET", {"characters", "*", "*"}, show_character},
        {"DELETE", {"characters", "*", "*"}, erase_character},
        {"POST", {"characters", "*", "*", "changes"}, change_character},
        {"POST", {"drain"}, drain},
        {"GET", {"rooms"}, list_rooms},
        {"POST", {"rooms"}, open_room},
        {"GET", {"rooms", "*"}, show_room},
        {"DELETE", {"rooms", "*"}, close_room},
        {"POST", {"rooms", "*", "pause"}, pause_room},
        {"POST", {"rooms", "*", "resume"}, pause_room},
        {"POST", {"rooms", "*", "step"}, pause_room},
        {"POST", {"rooms", "*", "restart"}, restart_room},
        {"POST", {"rooms", "*", "seek"}, seek},
        {"DELETE", {"rooms", "*", "players", "*"}, kick},
        {"GET", {"rooms", "*", "monsters", "*"}, show_monster},
        {"GET", {"rooms", "*", "deaths"}, list_deaths},
        {"GET", {"rooms", "*", "states"}, list_states},
        {"GET", {"rooms", "*", "script"}, show_scripts},
    };
    const net::Request& request = asked->request();
    std::string allowed;
    for (const Route& known : routes) {
        if (!std::equal(known.path.begin(), known.path.end(), request.path.begin() + 1, request.path.end(),
                        [](const std::string& own, const std::string& given) {
                            return own == "*" || own == given;
                        })) {
            continue;
        }
        if (known.method == request.method) {
            known.handle(parts_, asked);
            return;
        }
        allowed += (allowed.empty() ? "" : ", ") + known.method;
    }
    net::Response refusal = allowed.empty() ? net::error_response(404, "There is no such route.")
                                            : net::error_response(405, "That route takes " + allowed + ".");
    if (!allowed.empty()) refusal.headers = {{"Allow", allowed}};
    asked->respond(refusal);
}

net::Response AdminRoutes::scrape() {
    Metrics& metrics = parts_.services.metrics;
    Directory& directory = parts_.directory;
    const room::Occupancy totals = directory.totals();
    double monsters = 0;
    double waiting_monsters = 0;
    int64_t script_bytes = 0;
    for (const auto& [code, entry] : directory.rooms()) {
        monsters += entry.room->figures().monsters;
        waiting_monsters += entry.room->figures().waiting_monsters;
        script_bytes += entry.room->figures().script_bytes;
    }
    metrics.rooms.Set(static_cast<double>(directory.rooms().size()));
    metrics.max_rooms.Set(parts_.services.options.max_rooms);
    metrics.players.Set(totals.players);
    metrics.seats.Set(totals.seats);
    metrics.spectators.Set(totals.spectators);
    metrics.monsters.Set(monsters);
    metrics.waiting_monsters.Set(waiting_monsters);
    metrics.script_bytes.Set(static_cast<double>(script_bytes));
    metrics.threads.Set(static_cast<double>(directory.thread_count()));
    metrics.hung_threads.Set(static_cast<double>(directory.hung_threads(net::Clock::now())));
    metrics.draining.Set(directory.is_draining() ? 1 : 0);
    return {200, "text/plain; version=0.0.4; charset=utf-8", metrics.text()};
}

}  // namespace lair::host
