#include "regretcheck/support/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <memory>
#include <system_error>

#include "regretcheck/support/error.hpp"
#include "regretcheck/support/file_writer.hpp"

namespace regret {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

InputError read_error(const fs::path& path) {
  return InputError(fmt::format("{}: cannot read: {}", path.string(), std::generic_category().message(errno)));
}

}  // namespace

std::string read_file(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw read_error(path);
  std::string contents;
  std::array<char, 1 << 16> buffer{};
  while (std::feof(file.get()) == 0) {
    contents.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw read_error(path);
    if (contents.size() > kMaxFileBytes) {
      throw TooLarge(fmt::format("{}: larger than the limit of {} MiB", path.string(), kMaxFileBytes >> 20));
    }
  }
  return contents;
}

void write_file(const fs::path& path, std::string_view contents) {
  FileWriter writer(path);
  writer.write(contents);
  writer.commit();
}

}  // namespace regret
