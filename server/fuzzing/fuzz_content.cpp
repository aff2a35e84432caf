// World files, conditions and maps. Each must load, or be refused with a content::Error.
#include <stdexcept>

#include "content/maps/map_file.h"
#include "content/world_file.h"
#include "fuzzing/fuzz.h"
#include "game/validate.h"
#include "replication/welcome.h"

namespace lair::fuzzing {
namespace {

std::string shipped_text(const std::string& path) {
    return content::read_file("server/worlds/" + path, limits::kTomlBytes);
}

// An input of one line is a condition, and is put in a world.
std::string world_text(std::string_view bytes) {
    if (bytes.find('\n') != std::string_view::npos) return std::string(bytes);
    return R"(format = 1
        map.width = 12
        stats.gold = {}
        classes.player = {}
        weapons.bite = {}
        monsters.wolf.behaviour = 'own'
        spawns = [{ kind = 'wolf', count = 2 }]
        [behaviours.own]
        initial = 'one'
        params = { near = 3, brave = true }
        senses.range = 8
        states.two.on = [{ when = 'true', to = 'one' }]
        states.one.on = [{ to = 'two', when = ''')" +
           std::string(bytes) + " ''' }]";
}

bool is_quick_to_play(const game::Definition& definition) {
    int64_t entities = 0;
    for (const game::Spawner& spawner : definition.spawners) entities += spawner.count;
    return entities < 200 && definition.walls.width() * definition.walls.height() < 100 * 100;
}

bool run_world(std::string_view bytes) {
    static const content::Bundle library = [] {
        content::Bundle bundle{.name = "fuzz", .root = "world.toml", .library = "worlds"};
        for (const char* name :
             {"sentry", "robot", "guard", "prowler", "hunter", "soldier", "turret", "pet", "animal"}) {
            const std::string path = "standard/" + std::string(name) + ".toml";
            bundle.files["worlds/" + path] = shipped_text(path);
        }
        for (const char* name :
             {"heroes.toml", "computer.toml", "armies.toml", "red.toml", "blue.toml", "lanes.txt"})
            bundle.files[name] = shipped_text("lanes/" + std::string(name));
        bundle.files["game.lua"] = shipped_text("../fuzzing/market/game.lua");
        return bundle;
    }();
    content::Bundle bundle = library;
    bundle.files[bundle.root] = world_text(bytes);
    std::shared_ptr<const game::Definition> definition;
    try {
        definition = content::load_world(bundle).definition;
    } catch (const content::Error&) {
        return false;
    }
    if (!is_quick_to_play(*definition)) return true;
    static_cast<void>(replication::Welcome(definition, {}));
    game::Game game(definition, 1);
    game::join(game, {{.name = "fuzzer"}});
    play_a_little(game);
    if (const std::string violation = game::find_violation(game); !violation.empty())
        throw std::logic_error(violation);
    return true;
}

std::vector<std::string> world_seeds() {
    std::vector<std::string> seeds{
        "target_distance < near * 2 and not (hp_fraction <= 0.5 or brave)",
        "min(stat(gold), 1e3, floor(hp)) >= -1 / 3 or is_ready(bite) and state_time > home_distance"};
    for (const char* name : {"meadow", "foundry", "crystals", "cellar"})
        seeds.push_back(shipped_text(std::string(name) + "/world.toml"));
    seeds.push_back(shipped_text("standard/hunter.toml") + "[map]\nwidth = 16\n[classes.player]\n");
    seeds.push_back(shipped_text("../fuzzing/arena/world.toml"));
    seeds.push_back(shipped_text("../fuzzing/market/world.toml"));
    for (const char* name : {"action-rpg", "survival", "two-lanes", "stealth", "raid"})
        seeds.push_back(shipped_text("../rule_tests/" + std::string(name) + "/world.toml"));
    seeds.push_back(shipped_text("lanes/world.toml"));
    return seeds;
}

bool loads_as(const std::string& path, std::string_view bytes) {
    const content::Bundle bundle{.files = {{path, std::string(bytes)}}};
    content::Files files(bundle);
    content::Report report;
    try {
        content::load_map(path, {}, files, report);
        return true;
    } catch (const content::Error&) {
        return false;
    }
}

bool run_tiled(std::string_view bytes) { return loads_as(bytes.starts_with('{') ? "a.tmj" : "a.tmx", bytes); }

std::vector<std::string> tiled_seeds() {
    return {
        shipped_text("keep/keep.tmx"),
        R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8" infinite="1">
               <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="2"><tile id="0"><properties>
               <property name="collides" type="bool" value="true"/></properties></tile></tileset>
               <group offsetx="8"><layer name="a"><data encoding="base64"><chunk x="-2" y="0" width="2" height="1">
               AQAAAAAAAAA=</chunk></data></layer></group><objectgroup name="collision">
               <object id="1" x="1" y="1" rotation="30"><polygon points="0,0 2,0 2,2"/></object>
               <object id="2" x="1" y="1" width="2" height="2"><ellipse/></object></objectgroup></map>)",
        R"({"orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":8,"tilesets":[{"firstgid":1,
               "tilewidth":16,"tileheight":8,"tilecount":1}],"layers":[{"type":"tilelayer","name":"collision",
               "data":[1,0,0,0,0,1]},{"type":"objectgroup","name":"o","objects":[{"id":1,"type":"lair_start","x":20,
               "y":2,"point":true,"properties":[{"name":"count","type":"int","value":2}]}]}]})"};
}

bool run_moving_ai(std::string_view bytes) {
    return loads_as(bytes.starts_with('t') ? "a.map" : "a.txt", bytes);
}

std::vector<std::string> moving_ai_seeds() {
    return {"type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n", "###\r\n#@w\r\n#.狼\r\n"};
}

}  // namespace

FuzzTarget world_target() { return {"world", run_world, world_seeds}; }
FuzzTarget tiled_target() { return {"tiled", run_tiled, tiled_seeds}; }
FuzzTarget moving_ai_target() { return {"moving_ai", run_moving_ai, moving_ai_seeds}; }

}  // namespace lair::fuzzing
