#include "bots/profiles/retreat_policy.h"

#include <utility>

namespace lair::bots {
namespace {

constexpr uint64_t kRetreatSeconds = 10;
constexpr uint64_t kSecondsBetweenLulls = 40;
constexpr double kLowHealth = 0.35;
constexpr uint64_t kGiantToPlayer = 5;  // in full health

bool is_roused_giant(const Scene& scene, const client::Entity& monster) {
    const client::View& view = *scene.view;
    return health_share(view, monster) < 1 &&
           view.kind(monster.kind).max_health() >= kGiantToPlayer * view.kind(scene.self->kind).max_health();
}

}  // namespace

Retreat RetreatPolicy::judge(const Scene& scene, bool fighting) {
    const auto begin = [&](Retreat retreat, uint64_t ends) {
        retreat_ = retreat;
        retreat_ends_ = ends;
    };
    // Once for each time that its health runs low: it may never come back, and a bot must play on.
    const bool low = health_share(*scene.view, *scene.self) < kLowHealth;
    if (!std::exchange(was_low_, low) && low) begin(Retreat::kRun, scene.after(kRetreatSeconds));

    bool near_giant = false;
    for (const Sighting& monster : scene.monsters) {
        if (!is_roused_giant(scene, *monster.entity)) continue;
        near_giant = true;
        // Ids rise, so two giants cannot take turns at frightening it.
        if (monster.entity->id <= giant_) continue;
        giant_ = monster.entity->id;
        begin(Retreat::kRun, scene.after(kRetreatSeconds));
    }

    // A giant may heal when it is left, and would never fall if every lull ended the fight.
    const uint64_t rate = scene.view->welcome().tick_rate();
    const uint64_t period = kSecondsBetweenLulls * rate;
    const uint64_t lull_ends = (scene.now / period + 1) * period;
    if (fighting && !near_giant && lull_ends - scene.now <= kRetreatSeconds * rate) {
        begin(scene.now / period % 3 == 2 ? Retreat::kRun : Retreat::kHide, lull_ends);
    }
    return scene.now < retreat_ends_ ? retreat_ : Retreat::kNone;
}

}  // namespace lair::bots
