#include "bots/tokens.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace lair::bots {

std::vector<std::string> read_tokens(const std::string& path, uint32_t bots) {
    constexpr const char* kBlanks = " \t\r";
    std::ifstream file(path);
    std::vector<std::string> tokens;
    size_t number = 1;
    for (std::string line; tokens.size() < bots && std::getline(file, line); ++number) {
        line.erase(line.find_last_not_of(kBlanks) + 1).erase(0, line.find_first_not_of(kBlanks));
        if (!std::all_of(line.begin(), line.end(), [](char byte) { return byte > ' ' && byte <= '~'; })) {
            throw std::runtime_error(path + ":" + std::to_string(number) + ": this line is not a token");
        }
        if (!line.empty()) tokens.push_back(line);
    }
    if (!file.is_open() || file.bad()) {
        throw std::runtime_error("cannot read " + path + ": " + std::generic_category().message(errno));
    }
    if (tokens.size() < bots) {
        throw std::runtime_error(path + " has tokens for " + std::to_string(tokens.size()) + " of the " +
                                 std::to_string(bots) + " bots; make one for each with `lair token --count " +
                                 std::to_string(bots) + "`");
    }
    return tokens;
}

}  // namespace lair::bots
