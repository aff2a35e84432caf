// The published test vectors in proto/vectors. To write them anew, run with LAIR_WRITE_VECTORS=1.
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "client/movement.h"
#include "map/collision.h"
#include "room/test_table.h"
#include "wire/framing.h"

namespace lair::room {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kVectorWorld = R"(
    include = ['sentry']
    view_radius = 5
    classes.knight.abilities.attack = 'sword'
    weapons.sword = { damage = 40, cooldown = 0.5 }
    monsters.wolf = { behaviour = 'sentry', health = 70, corpse_time = 0.2 }
    map.legend.w = 'wolf'
    map.text = '''
        ..........#...
        @...w..#.#....
        .......#...w..
        ..#...........'''
)";

Json fields_of(const client::View& view) {
    Json entities = Json::array();
    for (const client::Entity& entity : view.entities()) {
        entities.push_back(
            {{"id", entity.id},
             {"kind", entity.kind},
             {"x", entity.anchor.x_at(view.tick())},
             {"y", entity.anchor.y_at(view.tick())},
             {"vx", entity.anchor.vx},
             {"vy", entity.anchor.vy},
             {"facing", entity.facing},
             {"state", entity.state},
             {"health", entity.health},
             {"action", {entity.action_type, entity.action_start_tick, entity.action_duration}}});
    }
    const v1::Self& self = view.self();
    return {{"tick", view.tick()},
            {"self", {{"x", self.x()}, {"y", self.y()}, {"last_input", self.last_input()}}},
            {"view", entities}};
}

void write_vectors() {
    Table table(game::inline_world(kVectorWorld));
    Guest& guest = table.join();
    std::ofstream views("proto/vectors/views.jsonl");
    for (int tick = 0; tick < 120; ++tick) {
        guest.input.set_buttons(tick < 60 ? 1 : 0);
        guest.input.set_move_x(tick < 40 ? 100 : (tick < 90 ? 1000 : -1000));
        guest.input.set_move_y(tick < 40 ? 0 : -300);
        table.run();
        views << fields_of(guest.view) << '\n';
    }
    std::string stream;
    for (const v1::ServerMessage& message : guest.received)
        wire::append_frame(stream, message.SerializeAsString());
    std::ofstream("proto/vectors/stream.bin", std::ios::binary) << stream;

    std::ofstream steps("proto/vectors/steps.jsonl");
    const sim::Kind& kind = table.world.kind_of(guest.player.slot);
    Random random{5};
    Vec2 at = game::point(8.5, 1.5);
    for (int leg = 0; leg < 20; ++leg) {
        const int32_t x = random.between(-1100, 1100);
        const int32_t y = random.between(-1100, 1100);
        for (int i = 0; i < 8; ++i) {
            const Vec2 to =
                map::slide(*table.world.grid, at, game::step_of(x, y, kind.speed), kind.wall_radius);
            steps << Json{{"from", {at.x.raw, at.y.raw}}, {"move", {x, y}}, {"to", {to.x.raw, to.y.raw}}}
                  << '\n';
            at = to;
        }
    }
}

TEST(Vectors, TheClientLibraryDecodesTheStreamAndRepeatsTheSteps) {
    if (std::getenv("LAIR_WRITE_VECTORS") != nullptr) write_vectors();  // NOLINT(concurrency-mt-unsafe)
    std::ifstream file("proto/vectors/stream.bin", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    std::ifstream views("proto/vectors/views.jsonl");
    client::View view;
    std::string line;
    for (std::string_view stream = bytes; !stream.empty();) {
        const wire::Frame frame = wire::take_frame(stream, wire::kMaxServerFrame);
        v1::ServerMessage message;
        ASSERT_EQ(frame.status, wire::Frame::Status::kWhole);
        ASSERT_TRUE(message.ParseFromString(std::string(frame.message)));
        if (message.has_welcome()) view.reset(message.welcome());
        if (!message.has_snapshot()) continue;
        view.apply(message.snapshot());
        ASSERT_TRUE(std::getline(views, line));
        ASSERT_EQ(fields_of(view).dump(), line);
    }
    EXPECT_GE(view.checksums_verified(), 6U);

    std::ifstream steps("proto/vectors/steps.jsonl");
    int count = 0;
    for (; std::getline(steps, line); ++count) {
        const Json step = Json::parse(line);
        const client::ExactPosition to =
            client::step_player(view, {step["from"][0], step["from"][1]}, step["move"][0], step["move"][1]);
        ASSERT_EQ(Json({to.x, to.y}).dump(), step["to"].dump());
    }
    EXPECT_EQ(count, 160);
}

}  // namespace
}  // namespace lair::room
