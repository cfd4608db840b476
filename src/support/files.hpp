// Reading and writing whole files, and the files built into the program.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace regret {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// The bytes of a file or pipe. Throws `InputError` if it cannot be read, and `TooLarge` past `kMaxFileBytes`.
std::string read_file(const std::filesystem::path& path);

/// Replaces a file in one step, so that an interrupt or a full disk leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view contents);

using EmbeddedFiles = std::map<std::string_view, std::string_view>;

/// The ledgers and instances of proofs-check/, by their path there: "trade.toml", "instances/base.toml".
const EmbeddedFiles& builtin_files();

}  // namespace regret
