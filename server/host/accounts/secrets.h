// Secrets: making them, reading them and comparing them. None of them may reach the log.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lair::host {

// Lower-case letters and digits that cannot be guessed, 5 bits each.
std::string random_code(size_t characters);
// 130 bits.
std::string random_token();

std::string to_hex(std::string_view bytes);
// SHA-256, in hex. Secrets are stored and compared by this, so the time that a comparison takes tells
// nothing.
std::string fingerprint(std::string_view secret);

// The files' first lines or, with no files, those of the variables that are set and not empty. Throws if a
// file is missing or empty.
std::vector<std::string> read_secrets(const std::vector<std::filesystem::path>& files,
                                      std::initializer_list<const char*> variables);

}  // namespace lair::host
