#include "host/accounts/ledger.h"

#include <algorithm>
#include <utility>

namespace lair::host {

Ledger::Balance* Ledger::note(const room::Result& result, int64_t now) {
    std::optional<room::Departure> departure = room::read_departure(result);
    if (!departure) return nullptr;
    Account& account = accounts_[departure->subject];
    account.left_at = now;
    // One that an earlier run saw is older than the end of its own seat.
    for (const std::string& token : std::exchange(departure->tokens, {}))
        account.tokens.try_emplace(token, 0);
    Balance& balance = account.worlds[departure->world];
    balance.starts.insert(departure->start.begin(), departure->start.end());
    // Each room's results wait for that room's journal, so they may come in another order than their seats.
    if (departure->visit >= balance.last.visit) balance.last = std::move(*departure);
    return &balance;
}

void Ledger::note_unpublished(const room::Result& result, int64_t now) {
    if (Balance* balance = note(result, now)) balance->unpublished.insert(result.id);
}

void Ledger::note_published(const room::Result& result, int64_t cursor, int64_t now) {
    if (Balance* balance = note(result, now)) {
        balance->unpublished.erase(result.id);
        balance->cursor = cursor;
    }
}

int64_t Ledger::date_token(const Claims& claims, int64_t given) {
    return accounts_[claims.subject].tokens.try_emplace(claims.id, given).first->second;
}

void Ledger::fill_in(const Claims& claims, int64_t cursor, const std::string& world,
                     room::Admission& admission) const {
    admission.stats = claims.stats;
    admission.left_with.clear();
    admission.at_most.clear();
    admission.left_since_token = false;
    const auto account = accounts_.find(claims.subject);
    if (account == accounts_.end()) return;
    std::map<std::string, std::string> visits;  // of the seat that each stat is from
    for (const auto& [name, balance] : account->second.worlds) {
        if (name == world) {
            admission.left_with = balance.last.stats;
            admission.left_since_token = balance.is_later_than(cursor);
        }
        // A token for any world takes one balance to them all.
        if (name != world && !claims.world.empty()) continue;
        for (const auto& [stat, amount] : balance.last.stats) {
            if (!claims.stats.contains(stat) || balance.last.visit < visits[stat]) continue;
            const int32_t claimed = claims.stats.at(stat);
            visits[stat] = balance.last.visit;
            admission.at_most.erase(stat);
            admission.stats[stat] = balance.is_later_than(cursor) ? amount : claimed;
            // A token with no cursor may have been kept back since before that was spent.
            if (!claims.cursor && amount < claimed && balance.starts.contains({stat, claimed}))
                admission.at_most[stat] = amount;
        }
    }
}

std::string Ledger::last_room(const std::string& subject, const std::string& world) const {
    const auto account = accounts_.find(subject);
    if (account == accounts_.end() || !account->second.worlds.contains(world)) return "";
    return account->second.worlds.at(world).last.room;
}

bool Ledger::has_unpublished(const std::string& subject) const {
    const auto account = accounts_.find(subject);
    return account != accounts_.end() &&
           std::any_of(account->second.worlds.begin(), account->second.worlds.end(),
                       [](const auto& world) { return !world.second.unpublished.empty(); });
}

void Ledger::forget_old(int64_t now, int64_t given) {
    for (auto next = accounts_.begin(); next != accounts_.end();) {
        Account& account = next->second;
        std::erase_if(account.tokens, [&](const auto& token) { return expiry_of(token.first) <= now; });
        const bool is_needed = !account.tokens.empty() || now < account.left_at + kKeepSeconds ||
                               std::any_of(
                                   account.worlds.begin(), account.worlds.end(),
                                   [&](const auto& world) { return world.second.is_later_than(given); });
        if (is_needed) {
            ++next;
            continue;
        }
        for (const auto& [name, balance] : account.worlds) forgotten_ = std::max(forgotten_, balance.cursor);
        next = accounts_.erase(next);
    }
}

}  // namespace lair::host
