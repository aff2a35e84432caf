// Keeps docs/games/reference.md in step with the code. With LAIR_WRITE_REFERENCE set, the tables of facts and
// actions are rewritten first.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "content/every_section.h"
#include "content/parsing/files.h"
#include "content/parsing/key_log.h"
#include "content/world_file.h"
#include "core/limits.h"
#include "game/vocabulary.h"
#include "script/reference.h"
#include "sim/entity_facts.h"

namespace lair::content {
namespace {

constexpr const char* kReferencePage = "docs/games/reference.md";

std::string text_of_page(const char* page) { return read_file(page, limits::kTomlBytes); }

// "heading.name" for each table row that opens with a name in backticks, under `heading` or its subheadings.
std::set<std::string> listed_names(const char* page, std::string_view heading) {
    std::set<std::string> names;
    std::istringstream lines(text_of_page(page));
    const size_t level = heading.find(' ');
    std::string line;
    while (std::getline(lines, line) && line != heading) {
    }
    std::string prefix;
    while (std::getline(lines, line)) {
        if (line.starts_with('#')) {
            if (line.find(' ') <= level) break;
            prefix = line.substr(line.find(' ') + 1) + ".";
        } else if (line.starts_with("| `")) {
            names.insert(prefix + line.substr(3, line.find('`', 3) - 3));
        }
    }
    return names;
}

std::string_view unit_of(expr::Scale scale) {
    switch (scale) {
        case expr::Scale::kFlag: return "flag";
        case expr::Scale::kNumber: return "number";
        case expr::Scale::kSquared: return "cells";
        case expr::Scale::kTicks: return "seconds";
    }
    return {};
}

// The first two cells of a row: how it is written, and its arguments' units.
std::string call_cells(std::string_view name, const std::vector<expr::Parameter>& parameters) {
    std::string names;
    std::string units;
    for (const expr::Parameter& parameter : parameters) {
        names += fmt::format("{}{}{}", names.empty() ? "(" : ", ", parameter.name,
                             parameter.is_optional ? "?" : "");
        units += fmt::format("{}{}", units.empty() ? " " : ", ", parameter.type);
    }
    return fmt::format("| `{}{}{}` |{} |", name, names, names.empty() ? "" : ")", units);
}

std::string fact_table(std::string_view heading, std::span<const expr::Word> facts) {
    std::string table =
        "| " + std::string(heading) + " | argument | gives | meaning |\n| --- | --- | --- | --- |\n";
    for (const expr::Word& fact : facts) {
        table += fmt::format("{} {} | {} |\n", call_cells(fact.name, fact.parameters), unit_of(fact.scale),
                             fact.description);
    }
    return table;
}

std::string action_table(std::string_view heading, std::span<const expr::Word> actions) {
    std::string table = "| " + std::string(heading) + " | arguments | meaning |\n| --- | --- | --- |\n";
    for (const expr::Word& action : actions)
        if (!action.name.empty())
            table += fmt::format("{} {} |\n", call_cells(action.name, action.parameters), action.description);
    return table;
}

TEST(Reference, GivesEveryFactAndActionWordForWord) {
    const expr::Vocabulary& general = game::effect_vocabulary();
    const expr::Vocabulary& monsters = game::vocabulary();
    std::vector<expr::Word> brain_facts = monsters.facts;
    std::erase_if(brain_facts,
                  [](const expr::Word& fact) { return fact.sort != sim::kBrainSort || fact.name.empty(); });
    for (const std::string& table :
         {fact_table("fact", general.facts), fact_table("monster's fact", brain_facts),
          action_table("effect", general.actions),
          action_table(
              "action",
              std::span(monsters.actions).first(monsters.actions.size() - general.actions.size()))}) {
        std::string page = text_of_page(kReferencePage);
        const size_t start = page.find(table.substr(0, table.find('\n')));
        ASSERT_NE(start, std::string::npos);
        const size_t size = page.find("\n\n", start) + 1 - start;
        if (std::getenv("LAIR_WRITE_REFERENCE") != nullptr) {
            std::ofstream(kReferencePage) << page.replace(start, size, table);
        } else {
            EXPECT_EQ(page.substr(start, size), table) << "run this test with LAIR_WRITE_REFERENCE=1";
        }
    }
}

TEST(Reference, GivesTheScriptApiWordForWord) {
    constexpr const char* kPage = "docs/games/script-reference.md";
    if (std::getenv("LAIR_WRITE_REFERENCE") != nullptr) std::ofstream(kPage) << script::reference_page();
    EXPECT_EQ(text_of_page(kPage), script::reference_page()) << "run this test with LAIR_WRITE_REFERENCE=1";
}

TEST(Reference, ListsExactlyTheKeysThatAreRead) {
    KeyLog log;
    parse_world(kEverySection, "w.toml", {.keys = &log});
    std::set<std::string> keys;
    for (const auto& [name, section] : log.sections) {
        for (const auto& [key, info] : section.keys) keys.insert(fmt::format("{}.{}", name, key));
    }
    EXPECT_THAT(listed_names(kReferencePage, "## Keys"), testing::ContainerEq(keys));
}

// The schemas learn which table holds which only from those that kEverySection has.
TEST(Reference, LinksAKeyToTheSectionThatItIsReadAs) {
    KeyLog log;
    parse_world(kEverySection, "w.toml", {.keys = &log});
    std::istringstream lines(text_of_page(kReferencePage));
    std::string section;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('#')) section = line.substr(line.find(' ') + 1);
        if (!line.starts_with("| `") || !log.sections.contains(section)) continue;
        const size_t key_end = line.find('`', 3);
        const std::string type = line.substr(key_end, line.find('|', key_end + 3) - key_end);
        const KeyInfo& info = log.key(section, line.substr(3, key_end - 3));
        for (const auto& [name, ignored] : log.sections) {
            if (type.find("(#" + name + ")") == std::string::npos) continue;
            EXPECT_EQ(info.section + info.entry_section, name) << "give kEverySection a value for " << line;
        }
    }
}

TEST(Reference, ListsExactlyTheBuiltInEventsAndStates) {
    const auto events = testing::UnorderedElementsAreArray(sim::kBuiltInEvents);
    EXPECT_THAT(listed_names(kReferencePage, "## Built-in events"), events);
    EXPECT_THAT(listed_names("docs/clients/protocol.md", "### Events"), events);
    EXPECT_THAT(listed_names(kReferencePage, "## Built-in states"),
                testing::UnorderedElementsAreArray(sim::kBuiltInStates));
}

}  // namespace
}  // namespace lair::content
