#include "host/http/pages.h"

#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "content/parsing/files.h"
#include "host/accounts/secrets.h"
#include "net/http_server.h"

namespace lair::host {
namespace {

constexpr size_t kLargestPage = size_t{256} << 20;
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' data: blob:; worker-src 'self' blob:; style-src 'self' "
    "'unsafe-inline'; "
    "connect-src 'self' data: blob: ws: wss:";
// What the exports of Godot, Unity and Emscripten do.
constexpr const char* kEngineScripts =
    "; script-src 'self' 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval' blob:; "
    "media-src 'self' data: blob:; font-src 'self' data:";

std::string type_of(const std::filesystem::path& file) {
    const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                   {".js", "text/javascript; charset=utf-8"},
                                                   {".mjs", "text/javascript; charset=utf-8"},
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

std::string gzip(std::string bytes) {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return packed.substr(0, stream.total_out);
}

bool accepts_gzip(const net::Request& request) {
    for (const std::string& item : net::split_list(request.header("accept-encoding"))) {
        const size_t weight = item.find("q=");
        if (item.starts_with("gzip"))
            return weight == std::string::npos || std::strtod(item.c_str() + weight + 2, nullptr) > 0;
    }
    return false;
}

}  // namespace

Pages::File Pages::read(const std::filesystem::path& path) {
    constexpr size_t kTagDigits = 24;
    File file{.type = type_of(path), .bytes = content::read_file(path, kLargestPage)};
    // Weak, as it stands for both encodings.
    file.tag = "W/\"" + fingerprint(file.bytes).substr(0, kTagDigits) + "\"";
    if (path.extension() == ".gz" || path.extension() == ".br") {
        // Unity names its files so, and leaves the unpacking to the browser.
        file.type = type_of(path.stem());
        file.encoding = path.extension() == ".gz" ? "gzip" : "br";
    } else if (path.extension() != ".map") {  // only a developer asks for a source map, and it is large
        file.gzipped = gzip(file.bytes);
        if (file.gzipped.size() > file.bytes.size() - file.bytes.size() / 10) file.gzipped = {};
    }
    return file;
}

Pages::Pages(std::filesystem::path folder, bool are_shipped)
    : folder_(std::move(folder)),
      policies_{
          {"Content-Security-Policy", std::string(kContentPolicy) + (are_shipped ? "" : kEngineScripts)}} {
    // A browser gives threads only to a page that is isolated so.
    if (!are_shipped)
        policies_.insert(policies_.end(), {{"Cross-Origin-Opener-Policy", "same-origin"},
                                           {"Cross-Origin-Embedder-Policy", "require-corp"}});
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_, ignored)) {
        const std::filesystem::path relative = entry.path().lexically_relative(folder_);
        const std::vector<std::string> segments(relative.begin(), relative.end());
        const bool is_hidden = std::any_of(segments.begin(), segments.end(),
                                           [](const std::string& name) { return name.starts_with('.'); });
        if (!is_hidden && entry.is_regular_file()) files_[segments] = read(entry.path());
    }
}

net::Response Pages::serve(const net::Request& request, const std::string& front_page) const {
    const auto found = files_.find(request.path.empty() ? std::vector{front_page} : request.path);
    if (found == files_.end()) return net::error_response(404, "There is no such page.");
    const File& file = found->second;
    net::Response response{200, file.type, "", policies_};
    response.headers.insert(response.headers.end(), {{"ETag", file.tag}, {"Vary", "Accept-Encoding"}});
    if (request.header("if-none-match").find(file.tag.substr(2)) != std::string::npos) {
        response.status = 304;
        return response;
    }
    const bool is_gzipped = !file.gzipped.empty() && accepts_gzip(request);
    response.body = is_gzipped ? file.gzipped : file.bytes;
    if (is_gzipped || !file.encoding.empty())
        response.headers.emplace_back("Content-Encoding", is_gzipped ? "gzip" : file.encoding);
    return response;
}

}  // namespace lair::host
