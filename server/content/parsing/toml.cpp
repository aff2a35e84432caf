// The one file that includes toml++.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <tuple>

#include "content/parsing/node.h"
#include "core/limits.h"
#include "core/text.h"

namespace lair::content {
namespace {

Error too_deep(const Position& at) { return {at, fmt::format("nested more than {} deep", limits::kNesting)}; }

Position position_after(std::string_view text, const Position& file) {
    const std::string_view last_line = text.substr(text.rfind('\n') + 1);
    return file.at(1 + std::count(text.begin(), text.end(), '\n'),
                   1 + static_cast<int64_t>(count_characters(last_line)));
}

// The offset just past the string that opens at `at`.
size_t skip_string(std::string_view text, size_t at) {
    const char quote = text[at];
    const std::string fence(text.substr(at, 3) == std::string(3, quote) ? 3 : 1, quote);
    for (at += fence.size(); at < text.size() && !text.substr(at).starts_with(fence); ++at) {
        if (quote == '"' && text[at] == '\\') ++at;
    }
    return fence.size() == 1 ? at + 1 : std::min(text.find_first_not_of(quote, at), text.size());
}

// toml++ recurses over brackets and dotted keys. It bounds only the first, and by a limit of its own.
void refuse_deep_nesting(std::string_view text, const Position& file) {
    int dots = 0;
    int brackets = 0;
    for (size_t at = 0; at < text.size();) {
        const char c = text[at];
        if (c == '"' || c == '\'') {
            at = skip_string(text, at);
            continue;
        }
        if (c == '\n' || c == '=' || c == ',') dots = 0;
        if (c == '.') ++dots;
        if (c == '[' || c == '{') ++brackets;
        if (c == ']' || c == '}') --brackets;
        if (std::max(dots, brackets) > limits::kNesting)
            throw too_deep(position_after(text.substr(0, at), file));
        at = c == '#' ? text.find('\n', at) : at + 1;
    }
}

void read_text(const toml::node& source, Node& node) {
    node.type = Node::Type::kText;
    node.text = source.as_string()->get();
    node.spans_lines = source.source().end.line > node.at.line;
    const int64_t quotes = node.spans_lines ? 3 : 1;
    // A multi-line string usually starts on the line after its quotes.
    const int64_t first_line =
        source.source().end.line - std::count(node.text.begin(), node.text.end(), '\n');
    node.text_at = first_line > node.at.line ? node.at.at(first_line, 1)
                                             : node.at.at(node.at.line, node.at.column + quotes);
}

Node convert(const toml::node& source, const Position& file, int depth) {
    Node node{.at = file.at(source.source().begin.line, source.source().begin.column)};
    if (depth > limits::kNesting) throw too_deep(node.at);
    if (const toml::table* table = source.as_table()) {
        if (table->size() > limits::kNames)
            throw Error(node.at, fmt::format("more than {} keys", limits::kNames));
        for (const auto& [key, value] : *table) {
            Node& child = node.children.emplace_back(convert(value, file, depth + 1));
            child.key = key.str();
            child.key_at = file.at(key.source().begin.line, key.source().begin.column);
        }
        std::stable_sort(node.children.begin(), node.children.end(), [](const Node& a, const Node& b) {
            return std::tie(a.key_at.line, a.key_at.column) < std::tie(b.key_at.line, b.key_at.column);
        });
    } else if (const toml::array* array = source.as_array()) {
        node.type = Node::Type::kList;
        for (const toml::node& item : *array) node.children.push_back(convert(item, file, depth + 1));
    } else if (source.is_string()) {
        read_text(source, node);
    } else if (source.is_number()) {
        node.type = Node::Type::kNumber;
        node.number =
            source.is_integer() ? static_cast<double>(source.as_integer()->get()) : source.value_or(0.0);
    } else if (source.is_boolean()) {
        node.type = Node::Type::kFlag;
        node.flag = source.value_or(false);
    } else {
        node.type = Node::Type::kDate;
        std::ostringstream text;
        text << toml::toml_formatter(source);
        node.text = text.str();
    }
    return node;
}

}  // namespace

Node parse_toml(std::string_view text, const std::string& file_name) {
    const Position file = Position::of_file(file_name);
    refuse_deep_nesting(text, file);
    try {
        return convert(toml::parse(text), file, 0);
    } catch (const toml::parse_error& fault) {
        std::string cause(fault.description());
        if (cause.find("key") != std::string::npos && count_characters(cause) != cause.size()) {
            cause += "; a name with letters outside ASCII goes in quotes";
        }
        throw Error(file.at(fault.source().begin.line, fault.source().begin.column), cause);
    }
}

}  // namespace lair::content
