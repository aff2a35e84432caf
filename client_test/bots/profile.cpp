#include "bots/profile.h"

#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <stdexcept>

#include "wire/constants.h"

namespace lair::bots {
namespace {

// Walks straight at full speed, and picks a random heading at intervals. Bots turn on different ticks.
class Walk final : public Profile {
public:
    explicit Walk(uint32_t bot) : random_(seeded(bot)), inputs_(bot) { turn(); }

    v1::Input next_input(const client::View& /*view*/) override {
        if (inputs_++ % kInputsPerHeading == 0) turn();
        return heading_;
    }

private:
    static constexpr uint32_t kInputsPerHeading = 40;

    // Seeded directly, neighbouring bots would draw nearly the same first number.
    static std::minstd_rand seeded(uint32_t bot) {
        std::seed_seq seed{bot};
        return std::minstd_rand(seed);
    }

    void turn() {
        const double angle =
            2 * std::numbers::pi * static_cast<double>(random_()) / std::minstd_rand::modulus;
        heading_.set_move_x(static_cast<int32_t>(std::lround(std::cos(angle) * wire::kFullSpeed)));
        heading_.set_move_y(static_cast<int32_t>(std::lround(std::sin(angle) * wire::kFullSpeed)));
    }

    std::minstd_rand random_;
    uint64_t inputs_;
    v1::Input heading_;
};

class Idle final : public Profile {
public:
    v1::Input next_input(const client::View& /*view*/) override { return {}; }
};

struct ProfileEntry {
    std::string_view name;
    std::unique_ptr<Profile> (*make)(uint32_t bot);
};

constexpr std::array kProfiles{
    ProfileEntry{"walk",
                 [](uint32_t bot) -> std::unique_ptr<Profile> { return std::make_unique<Walk>(bot); }},
    ProfileEntry{"idle", [](uint32_t) -> std::unique_ptr<Profile> { return std::make_unique<Idle>(); }},
};

}  // namespace

std::vector<std::string> profile_names() {
    std::vector<std::string> names;
    names.reserve(kProfiles.size());
    for (const ProfileEntry& entry : kProfiles) names.emplace_back(entry.name);
    return names;
}

std::unique_ptr<Profile> make_profile(std::string_view name, uint32_t bot) {
    for (const ProfileEntry& entry : kProfiles) {
        if (entry.name == name) return entry.make(bot);
    }
    throw std::invalid_argument("there is no profile named " + std::string(name));
}

}  // namespace lair::bots
