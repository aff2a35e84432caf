#include "bots/profiles/combat.h"

#include <algorithm>

#include "client/conditions.h"
#include "wire/constants.h"

namespace lair::bots {
namespace {

using client::Spot;
using Form = v1::ActionType;

bool is_attack(const v1::ActionType& action) {
    return action.form() == Form::FORM_MELEE || action.form() == Form::FORM_SHOT ||
           action.form() == Form::FORM_PROJECTILE || action.form() == Form::FORM_AREA;
}

bool is_ready(const Scene& scene, const v1::Ability& ability) {
    return ability.ready_tick() <= scene.now + 1 && !client::is_acting(*scene.view, *scene.self);
}

const v1::Ability* ready_ability(const Scene& scene, Form::Form form) {
    for (const v1::Ability& ability : scene.view->status().abilities()) {
        if (scene.view->action(ability.action()).form() == form && is_ready(scene, ability)) return &ability;
    }
    return nullptr;
}

bool would_hit(const Scene& scene, const v1::ActionType& action, Spot from, Spot foe) {
    // Off the grid there is a margin, for the foe moves while the blow is on its way.
    constexpr double kShareOfRange = 0.85;
    if (scene.grid) foe = client::centre_of(client::square_at(foe));
    const bool lined_up =
        !scene.grid || action.form() == Form::FORM_AREA || from.x == foe.x || from.y == foe.y;
    return lined_up &&
           client::distance(from, foe) <= client::range_of(action) * (scene.grid ? 1 : kShareOfRange) &&
           client::has_line_of_sight(*scene.view, from, foe);
}

Spot stance(const Scene& scene) { return scene.grid ? client::centre_of(scene.square) : scene.spot; }

void aim(const v1::ActionType& action, const Sighting& foe, v1::Input& input) {
    if (action.form() != Form::FORM_SHOT) {
        input.set_target_id(foe.entity->id);
        return;
    }
    // At the place in the picture, as a person does, which leaves the server to rewind.
    input.mutable_target_point()->set_x(static_cast<int32_t>(foe.spot.x * wire::kPositionUnits));
    input.mutable_target_point()->set_y(static_cast<int32_t>(foe.spot.y * wire::kPositionUnits));
}

}  // namespace

bool is_armed(const client::View& view) {
    const auto& abilities = view.status().abilities();
    return std::any_of(abilities.begin(), abilities.end(),
                       [&](const v1::Ability& ability) { return is_attack(view.action(ability.action())); });
}

void Combat::choose_attack(const Scene& scene) {
    if (const v1::Ability* ability = least_used_attack(scene, false)) chosen_ = ability->action();
}

bool Combat::reaches_from(const Scene& scene, client::Square cell, const Sighting& foe) const {
    return would_hit(scene, scene.view->action(chosen_), client::centre_of(cell), foe.spot);
}

bool Combat::reaches(const Scene& scene, const Sighting& foe) const {
    return would_hit(scene, scene.view->action(chosen_), stance(scene), foe.spot);
}

bool Combat::attack(const Scene& scene, const Sighting& foe, v1::Input& input) {
    const v1::Ability* best = nullptr;
    for (const v1::Ability& ability : scene.view->status().abilities()) {
        const v1::ActionType& action = scene.view->action(ability.action());
        if (!is_attack(action) || !would_hit(scene, action, stance(scene), foe.spot)) continue;
        if (ability.action() == chosen_) aim(action, foe, input);
        if (is_ready(scene, ability) && (best == nullptr || ability.action() == chosen_)) best = &ability;
    }
    // Until the chosen attack reaches, a longer one would end every fight before it had its turn.
    if (best == nullptr || !reaches(scene, foe)) return false;
    input.clear_target_id();
    aim(scene.view->action(best->action()), foe, input);
    press(*best, input);
    return true;
}

bool Combat::heal(const Scene& scene, v1::Input& input) {
    constexpr double kHurt = 0.7;
    const v1::Ability* ability = ready_ability(scene, Form::FORM_HEAL);
    if (ability == nullptr) return false;
    const double range = client::range_of(scene.view->action(ability->action()));
    const auto needs_it = [&](const Sighting& ally) {
        return ally.distance <= range && health_share(*scene.view, *ally.entity) < kHurt;
    };
    if (!needs_it({scene.self}) && std::none_of(scene.allies.begin(), scene.allies.end(), needs_it))
        return false;
    press(*ability, input);
    return true;
}

void Combat::try_out(const Scene& scene, v1::Input& input) {
    const bool has_fought =
        std::any_of(presses_.begin(), presses_.end(), [](const auto& entry) { return entry.second > 0; });
    const v1::Ability* ability = least_used_attack(scene, true);
    if (has_fought && ability != nullptr && presses_[ability->action()] == 0) press(*ability, input);
}

void Combat::take_turn(const Scene& scene, Random& random, v1::Input& input) {
    constexpr double kLosing = 0.35;
    constexpr uint32_t kTurnsPerRetreat = 12;
    const bool flees = health_share(*scene.view, *scene.self) < kLosing ? random.below(2) == 0
                                                                        : random.below(kTurnsPerRetreat) == 0;
    const v1::Ability* ability = flees ? ready_ability(scene, Form::FORM_FLEE) : nullptr;
    if (ability == nullptr) ability = least_used_attack(scene, true);
    if (ability != nullptr) press(*ability, input);
}

const v1::Ability* Combat::least_used_attack(const Scene& scene, bool ready_only) {
    const v1::Ability* least = nullptr;
    for (const v1::Ability& ability : scene.view->status().abilities()) {
        if (!is_attack(scene.view->action(ability.action()))) continue;
        if (ready_only && !is_ready(scene, ability)) continue;
        if (least == nullptr || presses_[ability.action()] < presses_[least->action()]) least = &ability;
    }
    return least;
}

void Combat::press(const v1::Ability& ability, v1::Input& input) {
    constexpr uint32_t kButtonBits = 32;
    if (ability.button() < kButtonBits) input.set_buttons(1U << ability.button());
    ++presses_[ability.action()];
}

}  // namespace lair::bots
