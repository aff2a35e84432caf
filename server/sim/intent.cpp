#include "sim/intent.h"

#include "sim/combat.h"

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
        }
    }
}

}  // namespace lair::sim
