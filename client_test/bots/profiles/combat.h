// How a bot uses its abilities, knowing only the form and range of each.
#pragma once

#include <map>

#include "bots/profiles/random.h"
#include "bots/profiles/scene.h"

namespace lair::bots {

class Combat {
public:
    // Picks the attack for the next fight: the one used least, so that all get their turn.
    void choose_attack(const Scene& scene);

    // Whether the chosen attack would reach `foe` from the centre of `cell`.
    bool reaches_from(const Scene& scene, client::Square cell, const Sighting& foe) const;
    // The same, from where the bot is.
    bool reaches(const Scene& scene, const Sighting& foe) const;

    // Each presses a button if one is ready and of use, and says whether it did.
    bool attack(const Scene& scene, const Sighting& foe, v1::Input& input);
    bool heal(const Scene& scene, v1::Input& input);

    // Between fights, uses at nothing an attack that it has had no chance to use, such as one just picked up.
    void try_out(const Scene& scene, v1::Input& input);

    // Strikes or flees, on the bot's turn of a duel.
    void take_turn(const Scene& scene, Random& random, v1::Input& input);

private:
    const v1::Ability* least_used_attack(const Scene& scene, bool ready_only);
    void press(const v1::Ability& ability, v1::Input& input);

    std::map<uint32_t, uint32_t> presses_;  // by action
    uint32_t chosen_ = 0;                   // an action
};

bool is_armed(const client::View& view);

}  // namespace lair::bots
