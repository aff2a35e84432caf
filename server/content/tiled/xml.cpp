// .tmx, .tsx and .tx files.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "content/tiled/element.h"
#include "core/limits.h"

namespace lair::content::tiled {
namespace {

class XmlCopier {
public:
    explicit XmlCopier(Locator& locator) : locator_(locator) {}

    Element copy(pugi::xml_node node, size_t depth) {
        // pugixml's offset is that of the name, after the '<'.
        Element element{.tag = node.name(),
                        .at = locator_.at(std::max<ptrdiff_t>(node.offset_debug(), 1) - 1)};
        check_element_limits(++count_, depth, element.at);
        for (const pugi::xml_attribute attribute : node.attributes()) {
            check_element_limits(++count_, depth, element.at);
            element.attributes.emplace_back(attribute.name(), attribute.value());
        }
        const bool holds_cells = element.tag == "data" || element.tag == "chunk";
        for (const pugi::xml_node child : node.children()) {
            if (child.type() != pugi::node_element) {
                element.text += child.value();
            } else if (holds_cells && std::string_view(child.name()) == "tile") {
                // As CSV, a cell takes a few bytes in place of an Element.
                if (!element.text.empty()) element.text += ',';
                element.text += child.attribute("gid").as_string("0");
            } else {
                element.children.push_back(copy(child, depth + 1));
            }
        }
        return element;
    }

private:
    Locator& locator_;
    int64_t count_ = 0;
};

}  // namespace

Element parse_xml(std::string_view text, const Position& file) {
    // pugixml builds its whole tree before any of it can be counted.
    constexpr int64_t kMostMarks = int64_t{2} * limits::kMapSide * limits::kMapSide + kMostElements;
    if (std::ranges::count_if(text, [](char c) { return c == '<' || c == '='; }) > kMostMarks) {
        throw Error(
            file,
            "the file has too many tags and attributes; choose CSV or Base64 as the map's Tile Layer Format");
    }
    Locator locator(text, file);
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (result.status == pugi::status_no_document_element)
        throw Error(file, "the file is neither XML nor JSON in UTF-8");
    if (!result) {
        const bool at_end = static_cast<size_t>(result.offset) + 1 >= text.size();
        throw Error(locator.at(result.offset),
                    fmt::format("the XML is {}: {}", at_end ? "cut off" : "broken", result.description()));
    }
    return XmlCopier(locator).copy(document.document_element(), 1);
}

}  // namespace lair::content::tiled
