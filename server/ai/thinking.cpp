// A tick of the monsters' thinking: `decide` and `decide_for_the_dead` of minds.h.
#include <algorithm>

#include "ai/minds.h"
#include "ai/transitions.h"
#include "core/prefetch.h"

namespace lair::ai {
namespace {

// Whether a player is in range of its senses and, if it has a target, nearer than that.
bool has_nearer_player(const Monster& monster) {
    const Vec2 eye = monster.body.position;
    Squared limit = squared(monster.program.senses.range) + 1;
    if (const sim::Body* target = monster.target())
        limit = std::min(limit, distance_squared(eye, target->position));
    return monster.minds.nearby.least_distance(eye) < limit;
}

// Each drops a target that is gone, and takes one by threat or by sight. Gives those whose rules might hold.
[[gnu::flatten]] std::span<Doubt> sense(const Troop& shared, const State& state,
                                        std::span<const Slot> slots) {
    const Troop troop = shared;
    Minds& minds = troop.minds;
    const bool heeds = !state.ignores_players;
    const bool uses_threat = troop.program.senses.uses_threat;
    const uint32_t failing = minds.skips_settled ? state.leeway.rules : 0;
    const Tick settled_since = troop.world.tick - (minds.skips_settled ? state.settled_for : 0);
    uint8_t* const calms = minds.calm.data();
    // Where all are awake, the next stretch arrives while this one thinks.
    const size_t ahead = minds.sleep_distance == Fixed{} ? Turns::kStretch : 0;
    const size_t last = minds.brains.size() - 1;
    Doubt* end = minds.turns.doubts.data();
    for (const Slot slot : slots) {
        prefetch(&troop.bodies[std::min(slot + ahead, last)]);
        prefetch(&troop.brains[std::min(slot + ahead, last)]);
        Monster monster = troop.member(slot);
        const Brain& brain = monster.brain;
        if (brain.target && !monster.can_target(brain.target)) [[unlikely]]
            monster.drop_target();
        if (heeds && monster.body.is_living()) {
            if (uses_threat) follow_threat(troop.member(slot));
            if (has_nearer_player(monster)) [[unlikely]]
                notice_players(troop.member(slot));
        }
        // Twice, because a fact such as `was_hit` holds for one tick after the disturbance.
        const int calm = brain.target ? 0 : calms[slot] + 1;
        *end = {slot, failing};
        end += calm > 2 && brain.entered > settled_since ? 0 : 1;
        calms[slot] = static_cast<uint8_t>(std::min(calm, 2));
    }
    return {minds.turns.doubts.data(), end};
}

// All of them before any fires, so that it makes no difference which rules were skipped.
void find_transitions(const Troop& troop, const State& state, std::span<Doubt> doubts) {
    Minds& minds = troop.minds;
    for (const Bound& bound : state.leeway.bounds) bound.check(troop, bound, doubts);
    minds.turns.firing.clear();
    const std::span<const uint16_t> rules = state.rules;
    for (const Doubt doubt : doubts) {
        if (doubt.failing == rules.size()) [[likely]]
            continue;
        if (const auto transition = find_transition(troop.member(doubt.slot), rules.subspan(doubt.failing)))
            minds.turns.firing.emplace_back(doubt.slot, *transition);
    }
    // One that was roused goes back to sleep.
    if (minds.sleep_distance == Fixed{} || !state.may_sleep) return;
    for (const Doubt doubt : doubts) minds.sleepless.set(doubt.slot, false);
}

// The plans are those of living monsters.
void act(const Troop& troop, const State& state, std::span<Plan> plans) {
    run(troop, plans, state.each_tick);
    const sim::Body* const bodies = troop.bodies;
    const Brain* const brains = troop.brains;
    sim::Intents& intents = troop.intents;
    for (const Plan& plan : plans) {
        const Brain& brain = brains[plan.slot];
        if (plan.step != Vec2{} || brain.heading != bodies[plan.slot].facing)
            intents.moves.push_back({plan.slot, plan.step, brain.heading});
        if (plan.buttons != 0) intents.presses.push_back({plan.slot, plan.buttons, brain.target});
    }
}

void think(Minds& minds, const sim::World& world, sim::Intents& intents, std::span<const Slot> slots) {
    const Troop troop{world, minds, intents, minds.programs[world.bodies[slots[0]].kind]};
    const std::vector<State>& states = troop.program.states;
    const State& state = states[troop.brains[slots[0]].state];
    find_transitions(troop, state, sense(troop, state, slots));

    const sim::Body* const bodies = troop.bodies;
    Plan* end = minds.turns.plans.data();
    auto slot = slots.begin();
    const auto plan_for_those_before = [&](Slot limit) {
        for (; slot != slots.end() && *slot < limit; ++slot) {
            if (bodies[*slot].is_living()) *end++ = {.slot = *slot};
        }
    };
    for (const auto& [changing, transition] : minds.turns.firing) {
        plan_for_those_before(changing);
        Plan plan{.slot = *slot++};
        fire(troop, plan, transition);
        if (bodies[changing].is_living()) act(troop, states[troop.brains[changing].state], {&plan, 1});
    }
    plan_for_those_before(slots.back() + 1);
    act(troop, state, {minds.turns.plans.data(), end});
}

void find_awake(Minds& minds, const sim::World& world) {
    minds.awake = minds.sleepless;
    if (minds.sleep_distance == Fixed{}) return;
    for (const Slot player : world.players) {
        world.for_each_within(world.bodies[player].position, minds.sleep_distance, [&](Slot slot) {
            if (world.bodies[slot].role == sim::Role::kMonster) minds.awake.set(slot, true);
        });
    }
}

}  // namespace

void decide(Minds& minds, const sim::World& world, sim::Intents& intents) {
    minds.calm.resize(world.bodies.size());
    Fixed furthest;
    for (const Program& program : minds.programs) furthest = std::max(furthest, program.senses.range);
    minds.nearby.rebuild(world, furthest);
    find_awake(minds, world);
    minds.turns.begin_tick(minds);
    for (auto troop = minds.turns.next(minds, world); !troop.empty(); troop = minds.turns.next(minds, world))
        think(minds, world, intents, troop);
}

void decide_for_the_dead(Minds& minds, const sim::World& world, sim::Intents& intents) {
    minds.turns.begin_tick(minds);
    for (const EntityId id : world.fallen) {
        if (world.exists(id) && world.bodies[id.slot].role == sim::Role::kMonster)
            think(minds, world, intents, {&id.slot, 1});
    }
}

}  // namespace lair::ai
