#include "tools/new_command.h"

#include <fmt/core.h>

#include <ostream>

#include "content/parsing/report.h"
#include "core/text.h"

namespace lair::tools {

void create_world(const std::filesystem::path& folder, const std::filesystem::path& library,
                  std::ostream& out) {
    namespace fs = std::filesystem;
    const content::Position at = content::Position::of_file(folder.string());
    const fs::path source = library / "template";
    try {
        if (exists(folder) && !(is_directory(folder) && fs::is_empty(folder))) {
            throw content::Error(at, "something is here already; name a new or an empty folder");
        }
        create_directories(folder);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
            const fs::path copy = folder / entry.path().lexically_relative(source);
            if (entry.is_directory()) {
                create_directory(copy);
            } else {
                copy_file(entry.path(), copy);
                // An installed template may be read-only.
                permissions(copy, fs::perms::owner_write, fs::perm_options::add);
            }
        }
    } catch (const fs::filesystem_error& fault) {
        throw content::Error(at, "cannot make the world: " + fault.code().message());
    }
    out << fmt::format("Made {0}. Edit {1}, then:\n  lair check {0}\n  lair test {0}\n  lair serve {0}\n",
                       printable(folder.string()), printable((folder / "world.toml").string()));
}

}  // namespace lair::tools
