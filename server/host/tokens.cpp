#include "host/tokens.h"

#include <jwt.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "core/limits.h"
#include "host/json.h"

namespace lair::host {
namespace {

using room::Closing;
using Jwt = std::unique_ptr<jwt_t, decltype(&jwt_free)>;
using JwtText = std::unique_ptr<char, void (*)(void*)>;

constexpr size_t kLongestSubject = 256;
// A backend's clock may run ahead of this one.
constexpr int64_t kClockSkewSeconds = 60;

const unsigned char* key_of(const std::string& secret) {
    return reinterpret_cast<const unsigned char*>(secret.data());
}

// Null unless it is sound. With no secret, the signature is not looked at.
Jwt decode(const std::string& token, const std::string& secret = {}) {
    jwt_t* decoded = nullptr;
    jwt_decode(&decoded, token.c_str(), secret.empty() ? nullptr : key_of(secret),
               static_cast<int>(secret.size()));
    return {decoded, &jwt_free};
}

struct BadClaim : std::runtime_error {
    BadClaim(const std::string& claim, const std::string& rule)
        : std::runtime_error("The token's '" + claim + "' must be " + rule + ".") {}
};

std::string text_claim(const Json& grants, const std::string& name) {
    const Json value = grants.value(name, Json());
    if (!value.is_null() && !value.is_string()) throw BadClaim(name, "a string");
    return value.is_null() ? "" : value.get<std::string>();
}

int64_t time_claim(const Json& grants, const std::string& name) {
    constexpr double kEndOfTime = 1e15;
    const Json value = grants.value(name, Json());
    if (!value.is_number()) throw BadClaim(name, "a number of seconds since 1970");
    return static_cast<int64_t>(std::clamp(value.get<double>(), 0.0, kEndOfTime));
}

void check_audience(const Json& grants, const std::string& own) {
    const Json named = grants.value("aud", Json());
    if (own.empty() && !named.is_null()) throw BadClaim("aud", "absent, as this server has no audience");
    // Json iterates over a lone string as over a list of one.
    if (!own.empty() && std::find(named.begin(), named.end(), own) == named.end())
        throw BadClaim("aud", "this server's audience");
}

Claims read_claims(const Json& grants, const TokenRules& rules, int64_t now) {
    Claims claims{text_claim(grants, "sub"),   time_claim(grants, "exp"),  rules.audience,
                  text_claim(grants, "world"), text_claim(grants, "room"), text_claim(grants, "name"),
                  text_claim(grants, "class")};
    if (claims.subject.empty() || claims.subject.size() > kLongestSubject)
        throw BadClaim("sub", "a string of 1 to " + std::to_string(kLongestSubject) + " bytes");
    if (grants.contains("nbf") && time_claim(grants, "nbf") > now + kClockSkewSeconds)
        throw BadClaim("nbf", "in the past");
    check_audience(grants, rules.audience);
    if (!claims.room.empty() && !is_room_code(claims.room)) throw BadClaim("room", room_code_rule());
    const Json stats = grants.value("stats", Json());
    for (const auto& [name, amount] : stats.items()) {
        if (!stats.is_object() || !amount.is_number() || std::abs(amount.get<double>()) > limits::kAmount ||
            amount != amount.get<int32_t>()) {
            throw BadClaim("stats",
                           "an object of whole numbers, none larger than " + std::to_string(limits::kAmount));
        }
        claims.stats[name] = amount.get<int32_t>();
    }
    return claims;
}

}  // namespace

std::string sign_token(const Claims& claims, const std::string& secret) {
    Json grants{{"sub", claims.subject}, {"exp", claims.expires}};
    for (const auto& [name, value] : {std::pair{"aud", claims.audience},
                                      {"world", claims.world},
                                      {"room", claims.room},
                                      {"name", claims.name},
                                      {"class", claims.player_class}}) {
        if (!value.empty()) grants[name] = value;
    }
    if (!claims.stats.empty()) grants["stats"] = claims.stats;
    jwt_t* made = nullptr;
    jwt_new(&made);
    const Jwt jwt(made, &jwt_free);
    const bool is_ready =
        jwt && jwt_add_grants_json(made, text_of(grants).c_str()) == 0 &&
        jwt_set_alg(made, JWT_ALG_HS256, key_of(secret), static_cast<int>(secret.size())) == 0;
    const JwtText token(is_ready ? jwt_encode_str(made) : nullptr, &std::free);
    if (!token) throw std::runtime_error("cannot sign the token");
    return token.get();
}

std::variant<Claims, Closing> check_token(const std::string& token, const TokenRules& rules, int64_t now) {
    if (token.empty()) return Closing{v1::Close::REASON_TOKEN_MISSING, "This server needs a join token."};
    const Jwt unchecked = decode(token);
    if (!unchecked) return Closing{v1::Close::REASON_TOKEN_INVALID, "The token is not a JWT."};
    const char* const algorithm = jwt_get_header(unchecked.get(), "alg");
    if (algorithm == nullptr || std::string_view(algorithm) != "HS256")
        return Closing{v1::Close::REASON_TOKEN_UNSIGNED, "The token is not signed with HS256."};
    if (std::none_of(rules.secrets.begin(), rules.secrets.end(), [&](const std::string& secret) {
            const Jwt checked = decode(token, secret);
            return checked && jwt_get_alg(checked.get()) == JWT_ALG_HS256;
        })) {
        return Closing{v1::Close::REASON_TOKEN_BAD_SIGNATURE,
                       "The token is not signed with this server's secret."};
    }
    const JwtText text(jwt_get_grants_json(unchecked.get(), nullptr), &std::free);
    const Json grants = Json::parse(text ? text.get() : "", nullptr, false);
    if (!grants.is_object()) return Closing{v1::Close::REASON_TOKEN_INVALID, "The token has no claims."};
    try {
        Claims claims = read_claims(grants, rules, now);
        if (claims.expires <= now) return Closing{v1::Close::REASON_TOKEN_EXPIRED, "The token has expired."};
        return claims;
    } catch (const BadClaim& fault) {
        return Closing{v1::Close::REASON_TOKEN_INVALID, fault.what()};
    }
}

bool is_room_code(const std::string& code) {
    return !code.empty() && code.size() <= limits::kCodeCharacters &&
           std::all_of(code.begin(), code.end(),
                       [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
}

std::string room_code_rule() {
    return "1 to " + std::to_string(limits::kCodeCharacters) + " letters, digits, '-' or '_'";
}

}  // namespace lair::host
