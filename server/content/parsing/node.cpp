#include "content/parsing/node.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace lair::content {
namespace {

nlohmann::json json_of(const Node& node) {
    nlohmann::json json = node.type == Node::Type::kList ? nlohmann::json::array() : nlohmann::json::object();
    switch (node.type) {
        case Node::Type::kTable:
            for (const Node& child : node.children) json[child.key] = json_of(child);
            return json;
        case Node::Type::kList:
            for (const Node& child : node.children) json.push_back(json_of(child));
            return json;
        case Node::Type::kNumber: return node.number;
        case Node::Type::kFlag: return node.flag;
        case Node::Type::kText:
        case Node::Type::kDate: break;
    }
    return node.text;
}

}  // namespace

const Node* Node::find(std::string_view name) const {
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const Node& n) { return n.key == name; });
    return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view name) {
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const Node& n) { return n.key == name; });
    return found == children.end() ? nullptr : &*found;
}

std::string_view describe(Node::Type type) {
    constexpr std::array<std::string_view, 6> kWords{"a table",  "a list",        "a string",
                                                     "a number", "true or false", "a date"};
    return kWords.at(static_cast<size_t>(type));
}

std::string to_json(const Node& node) {
    return json_of(node).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace lair::content
