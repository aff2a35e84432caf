// The brains of a room's monsters. They read the world and answer with intents, as players do.
#pragma once

#include <span>
#include <vector>

#include "ai/program.h"
#include "ai/routes.h"
#include "ai/senses.h"
#include "ai/threat.h"
#include "ai/trace.h"
#include "ai/turns.h"
#include "core/slot_set.h"
#include "sim/intent.h"
#include "sim/world.h"

namespace lair::ai {

// What every monster that is awake, or on its way somewhere, reads on every tick.
struct Brain {
    Tick entered;  // the current state
    Tick progress_at;
    Vec2 milestone;  // where it last made progress
    Vec2 offset;     // added to where it chases and patrols to
    Vec2 home;
    EntityId target;
    RouteId route = 0;
    Angle heading;  // the way that it wants to face
    StateIndex state = 0;
};

struct Quadrilateral {
    Vec2 origin;
    Fixed shortest;
    Fixed longest;
    uint32_t seed = 0;
    uint32_t corner = 0;  // the next, from 1 to 4; 0 while there is no shape
};

// What only some facts and actions read.
struct Memory {
    static constexpr uint16_t kNoZone = 0xffff;

    Tick timer;
    Tick seen_at;
    Tick heard_at;
    Tick called_at;
    Tick shuns_until;
    EntityId shunned;
    EntityId summoner;
    Vec2 goal;
    Quadrilateral shape;
    uint32_t pack = 0;
    int32_t minions = 0;  // living or not yet removed
    uint32_t waypoint = 0;
    uint16_t patrol = 0;
    uint16_t zone = kNoZone;  // the one that its home is in
    bool has_goal = false;

    void set_goal(Vec2 point) {
        goal = point;
        has_goal = true;
    }

    void note_target_at(Vec2 point, Tick now) {
        set_goal(point);
        seen_at = now;
    }
};

struct PackCall {
    EntityId caller;
    EntityId target;
    Fixed radius;
};

struct Summons {
    EntityId summoner;
    sim::KindId kind = 0;
    int32_t count = 0;
    Fixed radius;
};

struct Minds {
    // One for each kind; those of players and things are empty. They outlive the minds.
    std::span<const Program> programs;
    Fixed sleep_distance;  // 0 if monsters never sleep

    // Off, every monster tries all its rules on every tick: the oracle that tests hold the shortcuts against.
    bool skips_settled = true;

    // By slot. There are threat tables only in a world that uses them.
    std::vector<Brain> brains;
    std::vector<Memory> memories;
    std::vector<ThreatTable> threats;

    Routes routes;
    Trace trace;
    SlotSet sleepless;  // the monsters that think wherever the players are
    uint32_t last_pack = 0;
    std::vector<PackCall> calls;
    std::vector<uint32_t> disbanding;  // packs that give up in this tick
    std::vector<uint32_t> disbanded;   // and in the last
    std::vector<Summons> summons;

    // Scratch memory, which may be emptied between ticks.
    SlotSet awake;
    Nearby nearby;
    Turns turns;
    std::vector<uint8_t> calm;  // by slot: for how many ticks in a row, up to 2, its rules failed undisturbed
};

// The first zone that holds the point, as Memory::zone.
uint16_t zone_at(const sim::Rules& rules, Vec2 point);

// Gives a new monster its brain, at home where it stands. Its first state's entry actions go to `intents`.
void wake(Minds& minds, const sim::World& world, Slot slot, sim::Intents& intents, uint16_t patrol = 0);
// Puts a monster back in its first state. It keeps its home, its target and what it remembers.
void start_over(Minds& minds, const sim::World& world, Slot slot, sim::Intents& intents);
void forget(Minds& minds, const sim::World& world, Slot slot);

// Makes a monster think in the next tick, however far the players are and however settled it was.
void rouse(Minds& minds, Slot slot);

// Each monster that is awake looks for a target, fires at most one rule and runs its state's actions.
void decide(Minds& minds, const sim::World& world, sim::Intents& intents);

// Gives the dead their rule now, for a tick after which nobody will think. They take no other action.
void decide_for_the_dead(Minds& minds, const sim::World& world, sim::Intents& intents);

}  // namespace lair::ai
