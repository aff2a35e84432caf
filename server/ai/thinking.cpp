#include "ai/thinking.h"

#include <algorithm>

#include "ai/senses.h"
#include "ai/transitions.h"
#include "ai/vocabulary.h"
#include "core/prefetch.h"

namespace lair::ai {
namespace {

// Whether a player is in range of its senses and, if it has a target, nearer than that.
bool has_player_to_consider(const Monster& monster, const PlayerPatches& patches) {
    const Vec2 eye = monster.body.position;
    Squared limit = squared(monster.program.senses.range);
    if (const sim::Body* target = monster.target())
        limit = std::min(limit, distance_squared(eye, target->position) - 1);
    return patches.least_distance(eye) <= limit;
}

[[gnu::noinline]] void look_for_foes(Monster monster, const PlayerPatches& patches) {
    if (!is_looking(monster)) return;
    const Vec2 eye = monster.body.position;
    const Senses& senses = monster.program.senses;
    const EntityId known = monster.brain.target;
    patches.for_each(eye, [&](const PlayerPatches::Find& find) { consider(monster, find.player, known); });
    const sim::TeamSet teams = monster.ai.monster_patches.foes_of(monster.body.team);
    if (teams == 0) return;
    Squared reach = squared(senses.range);
    const auto narrow = [&] {
        if (monster.target() != nullptr && senses.prefers == Preference::kNearest)
            reach = std::min(reach, distance_squared(eye, monster.target()->position));
    };
    narrow();
    monster.ai.monster_patches.for_each(eye, teams, senses.range, reach, [&](Slot other) {
        consider(monster, other, known);
        narrow();
    });
}

// Each drops a target that is gone, and takes one by threat or by sight.
[[gnu::flatten]] std::span<Candidate> sense(const Batch& shared, const State& state,
                                            std::span<const Slot> slots) {
    const Batch batch = shared;
    AiSystem& ai = batch.ai;
    const PlayerPatches& patches =
        *std::find_if(ai.patches.rbegin(), ai.patches.rend(),
                      [&](const auto& some) { return some.range() >= batch.program.senses.range; });
    const bool heeds = !state.ignores_players;
    const bool has_feud = ai.monster_patches.is_in_use();
    const uint32_t failing = state.guards.rules;
    // Where all are awake, the next chunk arrives while this one thinks.
    const size_t ahead = ai.sleep_distance == Fixed{} ? Scheduler::kChunk : 0;
    const size_t last = ai.brains.size() - 1;
    Candidate* end = ai.scheduler.candidates.data();
    for (const Slot slot : slots) {
        prefetch(&batch.bodies[std::min(slot + ahead, last)]);
        prefetch(&batch.brains[std::min(slot + ahead, last)]);
        Monster monster = batch.member(slot);
        if (monster.brain.target && !monster.can_target(monster.brain.target)) [[unlikely]]
            monster.drop_target();
        if (heeds && monster.body.is_living()) {
            if (ai.threats.contains(slot)) follow_threat(batch.member(slot));
            if ((has_feud && (!monster.brain.target || batch.program.senses.always_nearest)) ||
                has_player_to_consider(monster, patches)) [[unlikely]]
                look_for_foes(batch.member(slot), patches);
        }
        *end++ = {slot, failing};
    }
    return {ai.scheduler.candidates.data(), end};
}

void find_transitions(const Batch& batch, const State& state, std::span<Candidate> candidates) {
    AiSystem& ai = batch.ai;
    for (const GuardRange& range : state.guards.ranges)
        facts()[range.fact].code.check(batch, range, candidates);
    ai.scheduler.firing.clear();
    const std::span<const uint16_t> rules = state.rules;
    for (const Candidate candidate : candidates) {
        if (candidate.failing == rules.size()) [[likely]]
            continue;
        if (const auto transition =
                find_transition(batch.member(candidate.slot), rules.subspan(candidate.failing)))
            ai.scheduler.firing.emplace_back(candidate.slot, *transition);
    }
}

// Progress is getting 3/4 cell from the milestone or, for a slow monster, as far as it goes in 3/8 s.
void note_progress(Brain& brain, const sim::Body& body, const Plan& plan, int32_t tick_rate) {
    constexpr Squared kFarEnough = squared(Fixed::ratio(3, 4));
    const bool is_cornered = plan.hindrance == Plan::kCornered;
    if (!body.can_move() || (plan.step == Vec2{} && !is_cornered)) {
        if (plan.hindrance != Plan::kAwaitsPath) brain.trying_for = 0;
        return;
    }
    const Squared usual = length_squared(plan.step) * (tick_rate * tick_rate * 9 / 64 + 1);
    const Squared enough = is_cornered ? kFarEnough : std::min(kFarEnough, usual);
    // It comes every few ticks, at no steady beat, so it takes no branch.
    const int32_t stays = -static_cast<int32_t>((brain.trying_for != 0) &
                                                (distance_squared(body.position, brain.milestone) < enough));
    const Vec2 back = brain.milestone - body.position;
    brain.milestone = body.position + Vec2{{back.x.raw & stays}, {back.y.raw & stays}};
    brain.trying_for = (std::min(brain.trying_for, limits::kAmount) & stays) + 1;
}

void think(AiSystem& ai, const sim::World& world, sim::Intents& intents, std::span<const Slot> slots) {
    const Batch batch{world, ai, intents, ai.programs[world.bodies[slots[0]].kind]};
    const std::vector<State>& states = batch.program.states;
    const State& state = states[batch.brains[slots[0]].state];
    find_transitions(batch, state, sense(batch, state, slots));
    // One that was woken goes back to sleep.
    if (ai.sleep_distance != Fixed{} && state.may_sleep) {
        for (const Slot slot : slots) ai.sleepless.erase(slot);
    }

    const sim::Body* const bodies = batch.bodies;
    Plan* end = ai.scheduler.plans.data();
    auto slot = slots.begin();
    const auto plan_for_those_before = [&](Slot limit) {
        for (; slot != slots.end() && *slot < limit; ++slot) {
            if (bodies[*slot].has_control()) *end++ = {.slot = *slot};
        }
    };
    for (const auto& [changing, transition] : ai.scheduler.firing) {
        plan_for_those_before(changing);
        ++slot;
        change_state(batch, changing, transition);
    }
    plan_for_those_before(slots.back() + 1);
    act(batch, state, {ai.scheduler.plans.data(), end});
}

// Patches that are sized for one far-sighted kind would have every other kind look at every player.
void rebuild_patches(AiSystem& ai, const sim::World& world) {
    constexpr Fixed kShortRange = Fixed::of(16);
    if (ai.patches.empty()) {
        std::vector<Fixed> ranges{Fixed{}};
        for (const Program& program : ai.programs) ranges.push_back(program.senses.range);
        std::ranges::sort(ranges, std::greater());
        for (const Fixed range : ranges) {
            if (ai.patches.empty() ||
                (range > Fixed{} && ai.patches.back().range() > std::max(kShortRange, range * 2)))
                ai.patches.emplace_back(range);
        }
    }
    for (PlayerPatches& patches : ai.patches) patches.rebuild(world);
}

// On a map with no player, only fights and deaths go on.
void find_sleepless_on_occupied_maps(AiSystem& ai, const sim::World& world) {
    const auto take = [&](Slot slot) {
        if (ai.sleepless.contains(slot)) ai.awake.insert(slot);
    };
    ai.awake.clear();
    ai.engaged.for_each(take);
    for (const EntityId id : world.dead) {
        if (world.exists(id)) take(id.slot);
    }
    const std::vector<map::Atlas::Map>& maps = world.config->atlas.maps();
    std::vector<bool> is_done(maps.size());
    for (const Slot player : world.players) {
        const map::MapIndex index = world.map_of(player);
        if (is_done[index]) continue;
        is_done[index] = true;
        world.index.for_each_bucket_of(maps[index].area, [&](int32_t bucket) {
            std::ranges::for_each(world.index.bucket(bucket), take);
        });
    }
}

void find_awake(AiSystem& ai, const sim::World& world) {
    if (ai.empty_maps_sleep) {
        find_sleepless_on_occupied_maps(ai, world);
    } else {
        ai.awake = ai.sleepless;
    }
    for (const Slot player : world.players) {
        if (ai.sleep_distance == Fixed{}) break;
        world.for_each_within(world.bodies[player].position, ai.sleep_distance, [&](Slot slot) {
            if (world.bodies[slot].role == sim::Role::kMonster) ai.awake.insert(slot);
        });
    }
    ai.starting.for_each([&](Slot slot) { ai.awake.erase(slot); });
}

}  // namespace

void act(const Batch& batch, const State& state, std::span<Plan> plans) {
    if (!state.staying_rules.empty()) {
        for (Plan& plan : plans) run_staying_rules(batch, state, plan);
    }
    batch.run(state.each_tick, plans);
    const sim::Body* const bodies = batch.bodies;
    Brain* const brains = batch.brains;
    sim::Intents& intents = batch.intents;
    const int32_t tick_rate = batch.world.config->tick_rate;
    AiSystem& ai = batch.ai;
    for (const Plan& plan : plans) {
        Brain& brain = brains[plan.slot];
        note_progress(brain, bodies[plan.slot], plan, tick_rate);
        if (plan.step != Vec2{} || brain.heading != bodies[plan.slot].facing)
            intents.moves.push_back({plan.slot, plan.step, brain.heading, plan.most_cells});
        if (plan.buttons != 0) intents.presses.push_back({plan.slot, plan.buttons, brain.target});
        if (static_cast<bool>(brain.target) != ai.engaged.contains(plan.slot)) [[unlikely]]
            ai.changed.push_back(plan.slot);
    }
}

void change_state(const Batch& batch, Slot slot, const Transition& transition) {
    Plan plan{.slot = slot};
    fire(batch, plan, transition);
    const State& state = batch.program.states[batch.brains[slot].state];
    if (batch.bodies[slot].has_control()) act(batch, state, {&plan, 1});
}

void start_monsters(AiSystem& ai, const sim::World& world, sim::Intents& intents) {
    constexpr uint32_t kFirstDraw = 1 << 30;  // far above those of its thinking in this tick
    ai.starting.for_each([&](Slot slot) {
        const Batch batch{world, ai, intents, ai.programs[world.bodies[slot].kind]};
        Brain& brain = ai.brains[slot];
        const State& state = batch.program.states[brain.state];
        Plan plan{.slot = slot, .draws = kFirstDraw};
        for (const StateIndex outer : state.lineage)
            batch.run_once(batch.program.states[outer].on_entry, plan);
        if (plan.step != Vec2{} && state.each_tick.empty())
            intents.moves.push_back({slot, plan.step, brain.heading, plan.most_cells});
    });
    ai.starting.clear();
}

void decide(AiSystem& ai, const sim::World& world, sim::Intents& intents) {
    rebuild_patches(ai, world);
    find_awake(ai, world);
    ai.monster_patches.rebuild(world, ai.awake, ai.patches.front().range());
    ai.scheduler.begin_tick(ai);
    for (auto slots = ai.scheduler.next(ai, world); !slots.empty(); slots = ai.scheduler.next(ai, world))
        think(ai, world, intents, slots);
}

void decide_for_the_dead(AiSystem& ai, const sim::World& world, sim::Intents& intents) {
    rebuild_patches(ai, world);
    ai.scheduler.begin_tick(ai);
    for (const EntityId id : world.dead) {
        if (world.exists(id) && world.bodies[id.slot].role == sim::Role::kMonster)
            think(ai, world, intents, {&id.slot, 1});
    }
}

}  // namespace lair::ai
