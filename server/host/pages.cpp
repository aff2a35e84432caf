#include "host/pages.h"

#include <algorithm>

#include "content/files.h"
#include "net/http_server.h"

namespace lair::host {
namespace {

constexpr size_t kLargestPage = size_t{64} << 20;
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' data: blob:; worker-src 'self' blob:; style-src 'self' "
    "'unsafe-inline'; "
    "connect-src 'self' data: ws: wss:";

std::string type_of(const std::filesystem::path& file) {
    const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                   {".js", "text/javascript; charset=utf-8"},
                                                   {".css", "text/css; charset=utf-8"},
                                                   {".txt", "text/plain; charset=utf-8"},
                                                   {".json", "application/json"},
                                                   {".map", "application/json"},
                                                   {".wasm", "application/wasm"},
                                                   {".svg", "image/svg+xml"},
                                                   {".png", "image/png"},
                                                   {".jpg", "image/jpeg"},
                                                   {".webp", "image/webp"},
                                                   {".woff2", "font/woff2"}};
    const auto found = types.find(file.extension());
    return found == types.end() ? "application/octet-stream" : found->second;
}

}  // namespace

Pages::Pages(const std::filesystem::path& folder) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
        const std::filesystem::path relative = entry.path().lexically_relative(folder);
        const std::vector<std::string> segments(relative.begin(), relative.end());
        const bool is_hidden = std::any_of(segments.begin(), segments.end(),
                                           [](const std::string& name) { return name.starts_with('.'); });
        if (is_hidden || !entry.is_regular_file()) continue;
        files_[segments] = {200,
                            type_of(relative),
                            content::read_file(entry.path(), kLargestPage),
                            {{"Content-Security-Policy", kContentPolicy}}};
    }
}

net::Response Pages::serve(const net::Request& request, const std::string& front_page) const {
    const auto found = files_.find(request.path.empty() ? std::vector{front_page} : request.path);
    return found == files_.end() ? net::error_response(404, "There is no such page.") : found->second;
}

}  // namespace lair::host
