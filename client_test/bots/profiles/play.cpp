#include "bots/profiles/play.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "bots/profiles/combat.h"
#include "bots/profiles/navigation.h"
#include "bots/profiles/retreat_policy.h"
#include "client/conditions.h"
#include "wire/constants.h"

namespace lair::bots {
namespace {

using client::Spot;
using client::Square;

// In order of urgency: a duel's turn, leaving an area that is about to be hit, a retreat, the nearest
// monster or pickup, and a part of the map that it has not seen.
class Player final : public Profile {
public:
    explicit Player(uint32_t bot) : random_(bot) {}

    v1::Input next_input(const client::View& view) override {
        v1::Input input;
        const client::Entity* self = view.player();
        if (self == nullptr || client::is_dead(view, *self) || !view.room().outcome().empty()) {
            drop_errand();
            return input;
        }
        scene_.read(view, *self);
        if (client::is_duelling(view, *self)) {
            duel(input);
            return input;
        }
        if (round_ != view.room().round()) visited_.clear();
        round_ = view.room().round();
        if (!start_) start_ = scene_.square;
        visited_.insert(patch_of(scene_.square));

        const Spot heading = navigation_.unjam(scene_, decide(input), random_);
        input.set_move_x(static_cast<int32_t>(std::lround(heading.x * wire::kFullSpeed)));
        input.set_move_y(static_cast<int32_t>(std::lround(heading.y * wire::kFullSpeed)));
        return input;
    }

private:
    // Exploring remembers the map in patches of 4 x 4 cells.
    static uint32_t patch_of(Square cell) {
        return static_cast<uint32_t>(cell.y) / 4 << 16 | static_cast<uint32_t>(cell.x) / 4;
    }

    void duel(v1::Input& input) {
        drop_errand();
        if (!client::has_duel_turn(*scene_.view, *scene_.self) || scene_.now < next_turn_) return;
        combat_.take_turn(scene_, random_, input);
        if (input.buttons() != 0) next_turn_ = scene_.after(0.5);
        // If the press was a flight, the monster is still there when the bot can move again.
        if (!scene_.monsters.empty()) shun(scene_.monsters.front().entity->id);
    }

    Spot decide(v1::Input& input) {
        const bool healing = combat_.heal(scene_, input);
        if (const Spot way_out = leave_areas(); way_out != Spot{}) return open_heading(scene_, way_out);

        const bool fighting = errand_ != 0 && errand_health_ > 0;
        const Retreat retreat = retreat_policy_.judge(scene_, fighting);
        if (retreat != retreat_) drop_errand();
        retreat_ = retreat;
        if (retreat != Retreat::kNone) return retreat == Retreat::kRun ? run_to_start() : hide();

        const bool wary = !is_armed(*scene_.view);
        const Sighting* errand = choose_errand(wary);
        Spot heading;
        if (errand == nullptr) {
            if (!healing) combat_.try_out(scene_, input);
            heading = explore();
        } else if (errand->entity->health == 0) {
            heading = fetch(*errand);
        } else if (!healing) {
            heading = fight(*errand, input);
        }
        return wary ? keep_clear(heading) : heading;
    }

    // It stays out until the whole action is over: with latency, the moment of the blow is hard to judge.
    Spot leave_areas() const {
        constexpr double kMargin = 0.7;
        for (const Sighting& monster : scene_.monsters) {
            if (!client::is_acting(*scene_.view, *monster.entity)) continue;
            const v1::ActionType& action = scene_.view->action(monster.entity->action_type);
            if (action.form() == v1::ActionType::FORM_AREA &&
                monster.distance < client::range_of(action) + kMargin) {
                return scene_.spot - monster.spot;
            }
        }
        return {};
    }

    // Makes for a cell behind a wall, well away from the nearest monster and nearer to itself.
    Spot hide() {
        constexpr double kWellAway = 13;
        if (!scene_.monsters.empty() && scene_.now >= next_plan_) {
            next_plan_ = scene_.after(0.5);
            const Spot hunter = scene_.monsters.front().spot;
            navigation_.plan(scene_, [&](Square cell) {
                const Spot cover = client::centre_of(cell);
                return client::distance(cover, hunter) >
                           std::max(kWellAway, client::distance(cover, scene_.spot)) &&
                       !client::has_line_of_sight(*scene_.view, hunter, cover);
            });
        }
        return navigation_.follow(scene_);
    }

    // Towards where it first stood, which no world is likely to have made dangerous.
    Spot run_to_start() {
        if (!navigation_.has_route() && scene_.now >= next_plan_) {
            next_plan_ = scene_.after(1);
            navigation_.plan(scene_, [&](Square cell) { return cell == *start_; });
        }
        return navigation_.has_route() ? navigation_.follow(scene_) : keep_clear({});
    }

    Spot keep_clear(Spot heading) const {
        constexpr double kRadius = 4;
        constexpr double kFear = 2.5;
        const Spot away = repulsion(scene_, kRadius);
        if (away == Spot{}) return heading;
        // Going round a monster gets past it, where backing off would only lead to the next try.
        Spot round{-away.y, away.x};
        if (round.x * heading.x + round.y * heading.y < 0) round = round * -1;
        return open_heading(scene_, heading + away * kFear + round);
    }

    const Sighting* first_wanted(const std::vector<Sighting>& sightings, bool in_sight) const {
        constexpr double kAtArmsLength = 1.6;
        for (const Sighting& sighting : sightings) {
            const auto shunned = shunned_.find(sighting.entity->id);
            const bool upon_it =
                client::is_acting(*scene_.view, *sighting.entity) && sighting.distance < kAtArmsLength;
            if (shunned != shunned_.end() && scene_.now < shunned->second && !upon_it) continue;
            // One that it is already after may be round a corner, or further in a straight line for a while.
            if (!in_sight || sighting.entity->id == errand_ ||
                client::has_line_of_sight(*scene_.view, scene_.spot, sighting.spot)) {
                return &sighting;
            }
        }
        return nullptr;
    }

    const Sighting* current_errand() const {
        for (const std::vector<Sighting>* list : {&scene_.pickups, &scene_.monsters}) {
            for (const Sighting& sighting : *list) {
                if (sighting.entity->id == errand_) return &sighting;
            }
        }
        return nullptr;
    }

    const Sighting* choose_errand(bool wary) {
        constexpr double kSecondsOfPatience = 12;
        const Sighting* errand = current_errand();
        if (errand != nullptr && errand->entity->health < errand_health_) {
            errand_health_ = errand->entity->health;
            give_up_at_ = scene_.after(kSecondsOfPatience);
        }
        if (errand != nullptr && scene_.now >= give_up_at_) {
            shun(errand_);
            errand = nullptr;
        }
        if (errand == nullptr && errand_ != 0) drop_errand();
        if (scene_.now < next_look_) return errand;
        next_look_ = scene_.after(0.25);

        const Sighting* foe = wary ? nullptr : first_wanted(scene_.monsters, true);
        const Sighting* best = first_wanted(scene_.pickups, false);
        if (best == nullptr || (foe != nullptr && foe->distance < 2 * best->distance)) best = foe;
        // A small lead is not worth a change of mind.
        if (best == nullptr || (errand != nullptr && 2 * best->distance >= errand->distance)) return errand;
        drop_errand();
        errand_ = best->entity->id;
        errand_health_ = best->entity->health;
        give_up_at_ = scene_.after(kSecondsOfPatience);
        combat_.choose_attack(scene_);
        return best;
    }

    void drop_errand() {
        errand_ = 0;
        next_plan_ = 0;
        navigation_.stop();
    }

    void shun(uint32_t id) {
        std::erase_if(shunned_, [&](const auto& entry) { return entry.second <= scene_.now; });
        shunned_[id] = scene_.after(20);
    }

    Spot fight(const Sighting& foe, v1::Input& input) {
        combat_.attack(scene_, foe, input);
        if (combat_.reaches(scene_, foe)) return {};
        return approach(foe, [&](Square cell) {
            return cell != scene_.square && combat_.reaches_from(scene_, cell, foe);
        });
    }

    Spot fetch(const Sighting& pickup) {
        const Square goal = client::square_at(pickup.spot);
        // It stays under the bot's feet if the bot has no use for it.
        if (pickup.distance < 0.25) give_up_at_ = std::min(give_up_at_, scene_.after(0.3));
        if (scene_.grid && goal == scene_.square) return {};
        return approach(pickup, [goal](Square cell) { return cell == goal; });
    }

    Spot approach(const Sighting& errand, const std::function<bool(Square)>& is_goal) {
        if (!scene_.grid && can_walk_straight(scene_, errand.spot)) {
            navigation_.stop();
            return (errand.spot - scene_.spot).unit();
        }
        const bool moves = errand.entity->health > 0;
        if (!navigation_.has_route() || (moves && scene_.now >= next_plan_)) {
            next_plan_ = scene_.after(0.5);
            if (!navigation_.plan(scene_, is_goal)) give_up_at_ = scene_.now;
        }
        return navigation_.follow(scene_);
    }

    Spot explore() {
        constexpr uint32_t kMostCellsPassedOver = 150;
        if (navigation_.has_route() || scene_.now < next_plan_) return navigation_.follow(scene_);
        next_plan_ = scene_.after(0.25);
        // Passing over some of the nearest new cells sends bots different ways, and further.
        uint32_t to_pass = random_.below(kMostCellsPassedOver);
        std::optional<Square> last_new;
        const auto is_goal = [&](Square cell) {
            if (visited_.contains(patch_of(cell))) return false;
            last_new = cell;
            return to_pass-- == 0;
        };
        if (navigation_.plan(scene_, is_goal)) return navigation_.follow(scene_);
        if (!last_new) {
            visited_.clear();
            return open_heading(scene_, random_.heading());
        }
        navigation_.plan(scene_, [&](Square cell) { return cell == *last_new; });
        return navigation_.follow(scene_);
    }

    Random random_;
    Scene scene_;
    Navigation navigation_;
    Combat combat_;
    RetreatPolicy retreat_policy_;

    uint32_t errand_ = 0;  // the monster or pickup that it is after
    uint32_t errand_health_ = 0;
    uint64_t give_up_at_ = 0;
    std::map<uint32_t, uint64_t> shunned_;  // until which tick, by id
    std::unordered_set<uint32_t> visited_;  // patches
    uint32_t round_ = 0;
    std::optional<Square> start_;
    Retreat retreat_ = Retreat::kNone;
    uint64_t next_look_ = 0;
    uint64_t next_plan_ = 0;
    uint64_t next_turn_ = 0;
};

}  // namespace

std::unique_ptr<Profile> make_player(uint32_t bot) { return std::make_unique<Player>(bot); }

}  // namespace lair::bots
