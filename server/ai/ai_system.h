// The brains of a room's monsters. They read the world and answer with intents, as players do.
#pragma once

#include <span>
#include <vector>

#include <functional>
#include "ai/ai_state.h"
#include "ai/monster_patches.h"
#include "ai/player_patches.h"
#include "ai/scheduler.h"
#include "ai/trace.h"
#include "sim/intent.h"
#include "sim/world.h"

namespace lair::ai {

struct AiSystem : AiState {
    // One for each kind; those of players and things are empty. They outlive the system.
    std::span<const Program> programs;
    Fixed sleep_distance;  // 0 if monsters never sleep

    std::function<expr::Value(Slot, int32_t handler)> read_script_fact;  // see game::ScriptFacts

    Trace trace;
    Trace stays;  // firings of the rules that stay, which would soon push every transition out of `trace`
    FightTrace fights;
    // Totals of path searches, for metrics.
    int64_t searches = 0;
    int64_t search_work = 0;

    std::vector<nav::DistanceField> fields;  // of the shared goals; none until the next search after a load

    // Scratch memory.
    SlotSet awake;
    map::Grid obstacles;  // all open between searches
    bool empty_maps_sleep = false;
    std::vector<PlayerPatches> patches;  // for ever shorter ranges of the senses
    MonsterPatches monster_patches;
    Scheduler scheduler;
    std::vector<Slot> changed;  // those that have something new to show
    std::vector<Slot> asking;   // for a path search
};

// Gives a new monster its brain, at home where it stands.
void create_brain(AiSystem& ai, sim::World& world, Slot slot);
// For any creature: a player has a blackboard once it has summoned.
void destroy_brain(AiSystem& ai, const sim::World& world, Slot slot);
// Makes a monster's body show its state.
void show_state(AiSystem& ai, sim::World& world, Slot slot);

// Puts a monster in its first state. It keeps its home, its target and its blackboard.
void start_over(AiSystem& ai, sim::World& world, Slot slot);
// Notes the first zone that holds its home.
void find_zone(AiSystem& ai, const sim::World& world, Slot slot);

// Makes a monster think in the next tick, however far the players are.
inline void wake(AiSystem& ai, Slot slot) { ai.sleepless.insert(slot); }

// While monsters think, each sees of the others only their bodies and AiState::engaged. This brings those up
// to date, and puts what they asked for in the order of their slots, so that the order of thinking never
// shows.
void finish_thinking(AiSystem& ai, sim::World& world, sim::Intents& intents);

}  // namespace lair::ai
