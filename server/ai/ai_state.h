// The saved state of a room's monsters' brains. A new field needs only its name in the LAIR_FIELDS below its
// struct.
#pragma once

#include <vector>

#include "ai/program.h"
#include "ai/routes.h"
#include "ai/shared_goals.h"
#include "ai/threat.h"
#include "core/slot_set.h"
#include "core/sparse_table.h"

namespace lair::ai {

// What every monster that is awake reads on every tick.
struct Brain {
    Tick entered;    // the current state
    Vec2 milestone;  // where it last made progress
    Vec2 home;
    EntityId target;
    Ticks trying_for = 0;  // to get away from the milestone
    Angle heading;         // the way that it wants to face
    StateIndex state = 0;
};
LAIR_FIELDS(Brain, entered, milestone, home, target, trying_for, heading, state)

struct Quadrilateral {
    Vec2 origin;
    Fixed shortest;
    Fixed longest;
    uint32_t seed = 0;
    uint32_t corner = 0;  // the next, from 1 to 4; 0 while there is no shape
};
LAIR_FIELDS(Quadrilateral, origin, shortest, longest, seed, corner)

// What only some facts and actions read.
struct Blackboard {
    static constexpr uint16_t kNoZone = 0xffff;

    Tick timer;
    Tick seen_at;
    Tick heard_at;
    Tick called_at;
    Tick shuns_until;
    Tick dazed_until;  // it notices nobody before
    EntityId shunned;
    EntityId summoner;
    Vec2 goal;
    Vec2 offset;  // added to where it chases and patrols to
    Quadrilateral shape;
    uint32_t pack = 0;
    int32_t minions = 0;  // living or not yet removed
    uint32_t waypoint = 0;
    sim::PatrolId patrol{};
    uint16_t zone = kNoZone;  // the one that its home is in
    bool has_goal = false;
    Tick waits_until;  // at its waypoint
    bool walks_back = false;
    bool has_finished = false;  // a patrol that is walked once

    void set_goal(Vec2 point) {
        goal = point;
        has_goal = true;
    }

    void note_target_at(Vec2 point, Tick now) {
        set_goal(point);
        seen_at = now;
    }
};
LAIR_FIELDS(Blackboard, timer, seen_at, heard_at, called_at, shuns_until, dazed_until, shunned, summoner,
            goal, offset, shape, pack, minions, waypoint, patrol, zone, has_goal, waits_until, walks_back,
            has_finished)

struct NamedTimer {
    sim::TimerId timer{};
    Tick due;
};
LAIR_FIELDS(NamedTimer, timer, due)

struct RuleTimer {
    uint32_t rule = 0;  // its key
    Tick due;           // none once it has fired for good
};
LAIR_FIELDS(RuleTimer, rule, due)

struct PackCall {
    EntityId caller;
    EntityId target;
    Fixed radius;
};
LAIR_FIELDS(PackCall, caller, target, radius)

// A monster that is removed loses its place in every table and set here.
struct AiState {
    std::vector<Brain> brains;  // by slot
    SparseTable<Blackboard> blackboards;
    SparseTable<ThreatTable> threats;
    SparseTable<Route> routes;
    SparseTable<std::vector<NamedTimer>> timers;
    SparseTable<std::vector<RuleTimer>> rule_timers;
    std::vector<EntityId> route_queue;  // first come, first served
    std::vector<SharedGoal> shared_goals;

    SlotSet starting;   // those that have yet to run their first state's entry actions
    SlotSet sleepless;  // those that think wherever the players are
    SlotSet engaged;    // those that had a target when they had last thought
    uint32_t last_pack = 0;
    std::vector<PackCall> calls;
    std::vector<uint32_t> disbanding;  // packs that give up in this tick
    std::vector<uint32_t> disbanded;   // and in the last
};
LAIR_FIELDS(AiState, brains, blackboards, threats, routes, timers, rule_timers, route_queue, shared_goals,
            starting, sleepless, engaged, last_pack, calls, disbanding, disbanded)

}  // namespace lair::ai
