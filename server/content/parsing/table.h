// Reads one table's keys by type. A wrong value is reported and replaced by the default, so that reading
// goes on and finds the other faults too.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/parsing/node.h"
#include "content/parsing/report.h"
#include "core/fixed.h"
#include "core/tick.h"

namespace lair::content {

// Reports a node of another type.
bool is_type(const Node& node, Node::Type type, Report& report);
std::optional<double> as_number(const Node& node, double low, double high, Report& report);
std::optional<int32_t> as_whole(const Node& node, int32_t low, int32_t high, Report& report);
// The index of the node's text among `names`. `what` goes in the error: "unknown weapon 'x'".
std::optional<size_t> as_name(const Node& node, std::string_view what,
                              std::span<const std::string_view> names, Report& report);

// What to say of a key that can only stand at the top of a world file, and has fallen under a table's
// heading.
std::optional<std::string> misplaced_key(std::string_view key);

Fixed to_fixed(double value);
Ticks to_ticks(double seconds, int32_t tick_rate);

template <class Items>
std::vector<std::string_view> names_of(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        if constexpr (requires { item.key; }) {
            names.emplace_back(item.key);
        } else if constexpr (requires { item.name; }) {
            names.emplace_back(item.name);
        } else {
            names.emplace_back(item);
        }
    }
    return names;
}

class Table {
public:
    // `section` is the table's heading in docs/games/reference.md. A null node reads as an empty table.
    Table(const Node* node, std::string_view section, Report& report);

    // Both give null unless the key is there with that type; `require` reports a missing one.
    const Node* find(std::string_view key, std::optional<Node::Type> type = {});
    const Node* require(std::string_view key, std::optional<Node::Type> type = {});

    double number(std::string_view key, double fallback, double low, double high);
    int32_t whole(std::string_view key, int32_t fallback, int32_t low, int32_t high);
    Fixed distance(std::string_view key, double fallback);
    Ticks seconds(std::string_view key, double fallback, int32_t tick_rate);
    // From 0 to 1.
    Fixed share(std::string_view key, double fallback);
    bool flag(std::string_view key, bool fallback);
    std::string text(std::string_view key, std::string_view fallback = {});
    // The index of one of `options`; 0 when the key is absent.
    size_t option(std::string_view key, std::span<const std::string_view> options);
    // One item alone reads as a list of one.
    std::span<const Node> list(std::string_view key);
    // The entries of a table whose keys are the user's own names.
    std::span<const Node> named(std::string_view key);

    // Takes a key whose name the user chose. It hides a built-in key of that name.
    const Node* claim(std::string_view key);

    // Reports the keys that nobody asked for.
    void finish();

    const Position& at() const { return node_->at; }

private:
    const Node* node_;
    std::string_view section_;
    Report& report_;
    std::vector<std::string_view> known_;
    std::vector<std::string_view> claimed_;
    const Node* misspelt_ = nullptr;  // a key that `require` has reported
    bool misread_ = false;            // it is no table, which has been reported
};

}  // namespace lair::content
