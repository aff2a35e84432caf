#include "sim/intent.h"

#include "sim/combat.h"
#include "sim/duel.h"

namespace lair::sim {

void obey(World& world, std::span<const Command> commands) {
    for (const Command& command : commands) {
        const EntityId self = world.id_of(command.slot);
        Body& body = world.bodies[command.slot];
        switch (command.type) {
            case Command::Type::kShowState:
                body.state = static_cast<StateId>(command.value);
                body.invulnerable = command.amount != 0;
                break;
            case Command::Type::kRaise:
                raise(world, static_cast<EventType>(command.value), self, command.other, self);
                break;
            case Command::Type::kTeleport: teleport(world, command.slot, command.point); break;
            case Command::Type::kCancelAction: cancel_action(world, command.slot); break;
            case Command::Type::kHeal: heal(world, self, command.slot, command.amount); break;
            case Command::Type::kAddStat:
                add_to_stat(world, command.slot, {static_cast<StatId>(command.value), command.amount});
                break;
            case Command::Type::kDie: kill(world, {}, command.slot); break;
            case Command::Type::kDefeat:
                if (!world.is_living(command.other) || world.bodies[command.other.slot].in_duel) break;
                raise(world, static_cast<EventType>(command.value), self, command.other, command.other);
                kill(world, self, command.other.slot);
                break;
            case Command::Type::kEngage:
                begin_duel(world, {self, command.other, world.actors[command.slot].weapons.at(command.value),
                                   command.amount, command.more});
                break;
        }
    }
}

}  // namespace lair::sim
