#include "regretcheck/support/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <memory>
#include <system_error>

#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

InputError file_error(std::string_view action, const fs::path& path) {
  return InputError(fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(errno)));
}

bool write_all(const fs::path& path, std::string_view contents, bool sync) {
  const File file(std::fopen(path.c_str(), "wb"), std::fclose);
  return file && std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
         std::fflush(file.get()) == 0 && (!sync || fsync(fileno(file.get())) == 0);
}

}  // namespace

std::string read_file(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw file_error("read", path);
  std::string contents;
  std::array<char, 1 << 16> buffer{};
  while (std::feof(file.get()) == 0) {
    contents.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw file_error("read", path);
    if (contents.size() > kMaxFileBytes) {
      throw TooLarge(fmt::format("{}: larger than the limit of {} MiB", path.string(), kMaxFileBytes >> 20));
    }
  }
  return contents;
}

void write_file(const fs::path& path, std::string_view contents) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {  // a pipe or device, which renaming would replace
    if (!write_all(path, contents, false)) throw file_error("write", path);
    return;
  }
  static std::atomic<int> serial{0};
  const fs::path target = fs::exists(status) ? fs::canonical(path) : path;
  const fs::path draft = fmt::format("{}.{}-{}.tmp", target.string(), getpid(), serial++);
  const bool written = write_all(draft, contents, true);
  if (written && fs::exists(status)) fs::permissions(draft, status.permissions(), ignored);
  if (!written || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    fs::remove(draft, ignored);
    errno = cause;
    throw file_error("write", path);
  }
}

}  // namespace regret
