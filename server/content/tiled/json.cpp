// .tmj, .tsj, .tj and .json files. They are parsed as a stream of events, which gives each object its line,
// meets the limits before the memory is spent, and keeps a layer's cells as compact as they are in the file.
#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>

#include "content/tiled/element.h"
#include "content/tiled/json_shape.h"

namespace lair::content::tiled {
namespace {

// Tells how far the parser has read.
class JsonSource : public std::streambuf {
public:
    explicit JsonSource(std::string_view text) {
        char* const begin = const_cast<char*>(text.data());  // a get area is only read
        setg(begin, begin, begin + text.size());
    }
    size_t last_read() const { return std::max<ptrdiff_t>(gptr() - eback(), 1) - 1; }
};

// Objects become children, plain values attributes, and a list of plain values one attribute with commas.
class JsonCopier final : public nlohmann::json::json_sax_t {
public:
    JsonCopier(std::string_view text, const Position& file) : source_(text), locator_(text, file) {}

    Element copy() {
        std::istream stream(&source_);
        nlohmann::json::sax_parse(stream, this);
        return std::move(root_);
    }

    bool null() override { return add(open_.back().in_list ? "null" : ""); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& written) override { return add(written); }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t& /*value*/) override { return true; }

    bool key(string_t& name) override {
        // So long a key is none of Tiled's, and each item of its list would get a copy.
        open_.back().key = excerpt(name);
        return true;
    }

    bool start_object(size_t /*size*/) override {
        std::string tag = open_.empty() ? "" : open_.back().key;
        if (!open_.empty() && open_.back().in_list) tag += kItemSuffix;
        open(std::move(tag));
        return true;
    }

    bool end_object() override {
        Element element = std::move(open_.back().element);
        open_.pop_back();
        (open_.empty() ? root_ : open_.back().element.children.emplace_back()) = std::move(element);
        return true;
    }

    bool start_array(size_t /*size*/) override {
        if (open_.empty()) throw Error(here(), "this file holds a list, and Tiled's files hold an object");
        // A list in a list becomes a child, under the key that both have.
        if (open_.back().in_list) {
            open(open_.back().key);
            open_.back().is_inner_list = true;
        }
        open_.back().in_list = true;
        return true;
    }

    bool end_array() override {
        Open& top = open_.back();
        if (top.is_inner_list) return end_object();
        top.in_list = false;
        if (!top.items.empty()) {
            top.items.pop_back();
            add_attribute(std::exchange(top.items, {}));
        }
        return true;
    }

    bool parse_error(size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::json::exception& fault) override {
        std::string_view cause = fault.what();
        if (const size_t dash = cause.find(" - "); dash != std::string_view::npos)
            cause.remove_prefix(dash + 3);
        throw Error(here(), fmt::format("the JSON is {}: {}", source_.in_avail() > 0 ? "broken" : "cut off",
                                        excerpt(cause)));
    }

private:
    struct Open {
        Element element;
        std::string key;
        bool in_list = false;
        bool is_inner_list = false;
        std::string items;
    };

    const Position& here() { return locator_.at(source_.last_read()); }

    void open(std::string tag) {
        check_element_limits(++count_, open_.size() + 1, here());
        open_.push_back({.element = {std::move(tag), here()}});
    }

    void add_attribute(std::string value) {
        check_element_limits(++count_, open_.size(), here());
        open_.back().element.attributes.emplace_back(open_.back().key, std::move(value));
    }

    bool add(std::string_view value) {
        Open& top = open_.back();
        if (top.in_list) {
            top.items.append(value).push_back(',');
        } else {
            add_attribute(std::string(value));
        }
        return true;
    }

    JsonSource source_;
    Locator locator_;
    std::vector<Open> open_;
    Element root_;
    int64_t count_ = 0;
};

}  // namespace

Element parse_json(std::string_view text, const Position& file, std::string_view root) {
    Element element = JsonCopier(text, file).copy();
    // Files from before Tiled 1.0 do not say what they hold.
    element.tag = element.get("type", root);
    if (element.find("type") == nullptr && element.find("tilewidth") == nullptr &&
        element.child("object") == nullptr)
        throw Error(element.at, fmt::format("this JSON is not a Tiled {}", root));
    reshape_as_xml(element);
    return element;
}

}  // namespace lair::content::tiled
