// What each account last left a room with. A join token tells of a balance as its backend knew it at some
// cursor of the results. If the account has left a room since, the ledger's stats are the later ones, and
// count in place of the token's. On the acceptor thread.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "host/accounts/tokens.h"
#include "room/admission.h"
#include "room/result.h"

namespace lair::host {

// Times are seconds since 1970.
class Ledger {
public:
    // An account is forgotten this long after it left, once its tokens have expired.
    static constexpr int64_t kKeepSeconds = 3600;

    // A seat has ended. Until its result is published, no token can know of that.
    void note_unpublished(const room::Result& result, int64_t now);
    void note_published(const room::Result& result, int64_t cursor, int64_t now);

    // The cursor of a token that names none: `given`, as it was when the token was first seen.
    int64_t date_token(const Claims& claims, int64_t given);
    // Whether it still has all that has happened since that cursor.
    bool reaches_back_to(int64_t cursor) const { return cursor >= forgotten_; }

    // Gives the admission the stats that it has in that world, by a token of that cursor.
    void fill_in(const Claims& claims, int64_t cursor, const std::string& world,
                 room::Admission& admission) const;
    // The code of the room that it last left in that world, if any.
    std::string last_room(const std::string& subject, const std::string& world) const;
    bool has_unpublished(const std::string& subject) const;

    // It keeps those with a result after `given`.
    void forget_old(int64_t now, int64_t given);
    size_t size() const { return accounts_.size(); }

private:
    struct Balance {
        room::Departure last;
        int64_t cursor = 0;                                // of the latest result
        std::set<std::string> unpublished;                 // ids
        std::set<std::pair<std::string, int32_t>> starts;  // of all its seats

        bool is_later_than(int64_t other) const { return cursor > other || !unpublished.empty(); }
    };

    struct Account {
        std::map<std::string, Balance> worlds;
        std::map<std::string, int64_t> tokens;  // their cursors, by id
        int64_t left_at = 0;
    };

    // Null if the result is not of an account's leaving.
    Balance* note(const room::Result& result, int64_t now);

    std::map<std::string, Account> accounts_;  // by subject
    int64_t forgotten_ = 0;                    // the latest cursor of those that have gone
};

}  // namespace lair::host
