// To replicate a field, add an entry.
#include "replication/replicated_fields.h"

#include <array>

#include "lair/v1/protocol.pb.h"

namespace lair::replication {
namespace {

// It may read a sim::Component of the entity, or what never changes while the entity lives. It writes nothing
// for a default.
struct ReplicatedField {
    int number = 0;
    void (*write)(const game::Game& game, Slot slot, int number, MessageWriter& out) = nullptr;
};

using G = const game::Game&;
using Out = MessageWriter&;

// In the order of their numbers.
// clang-format off
constexpr auto kReplicatedFields = std::to_array<ReplicatedField>({
    {v1::Entity::kStatsFieldNumber, [](G game, Slot slot, int number, Out out) {
         std::vector<int32_t> stats = public_stats(game.world, slot);
         while (!stats.empty() && stats.back() == 0) stats.pop_back();
         MessageWriter packed;
         for (const int32_t value : stats) packed.add_bare(wire::zigzag(value));
         if (!stats.empty()) out.add_bytes(number, packed.bytes());
     }},

    {v1::Entity::kTeleportsFieldNumber, [](G game, Slot slot, int number, Out out) {
         out.add_number(number, game.world.teleports[slot]);
     }},

    {v1::Entity::kObjectIdFieldNumber, [](G game, Slot slot, int number, Out out) {
         if (const auto spawner = game.spawned_by[slot]) out.add_number(number, game.definition->spawners[*spawner].object_id);
     }},

    {v1::Entity::kNameFieldNumber, [](G game, Slot slot, int number, Out out) {
         if (game.world.bodies[slot].role == sim::Role::kPlayer) out.add_bytes(number, game::player_of(game, game.world.id_of(slot)).name);
     }},
});
// clang-format on

}  // namespace

void write_replicated_fields(const game::Game& game, Slot slot, MessageWriter& out) {
    for (const ReplicatedField& field : kReplicatedFields) field.write(game, slot, field.number, out);
}

std::vector<int32_t> public_stats(const sim::World& world, Slot slot) {
    std::vector<int32_t> stats = world.stats_of(slot);
    for (size_t stat = 0; stat < stats.size(); ++stat) {
        if (!world.config->stats[stat].is_public) stats[stat] = 0;
    }
    return stats;
}

}  // namespace lair::replication
