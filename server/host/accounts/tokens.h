// Join tokens: HS256 JWTs. docs/hosting/accounts.md lists the claims.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "room/closing.h"

namespace lair::host {

// What is empty is absent. Times are seconds since 1970.
struct Claims {
    std::string subject;
    int64_t expires = 0;
    std::string audience;
    std::string world;
    std::string room;
    std::string name;
    std::string player_class;
    std::map<std::string, int32_t> stats;
    std::optional<int64_t> cursor;  // of the results that `stats` allow for
    std::optional<bool> spectate;
    std::string team;
    std::string id;  // no claim: what tells a checked token from any other
};

// When the token with that id expires.
int64_t expiry_of(const std::string& id);

struct TokenRules {
    std::vector<std::string> secrets;  // any of them will do
    std::string audience;
};

std::string sign_token(const Claims& claims, const std::string& secret);

// No refusal repeats any part of the token.
std::variant<Claims, room::Closing> check_token(const std::string& token, const TokenRules& rules,
                                                int64_t now);

// Whether a backend or an operator may name a room so.
bool is_room_code(const std::string& code);
std::string room_code_rule();

}  // namespace lair::host
