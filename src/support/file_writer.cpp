#include "regretcheck/support/file_writer.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <system_error>

#include "regretcheck/support/error.hpp"

namespace regret {

FileWriter::FileWriter(std::filesystem::path path) : path_(std::move(path)) {
  static std::atomic<int> serial{0};
  std::error_code ignored;
  if (path_ == "/dev/stdout") {  // it may lead to a file that the shell has opened, which must stay the same file
    file_.reset(fdopen(dup(STDOUT_FILENO), "wb"));
    require(file_ != nullptr);
    return;
  }
  const std::filesystem::file_status status = std::filesystem::status(path_, ignored);
  if (!exists(status) || is_regular_file(status)) {  // renaming would replace a pipe or device
    target_ = exists(status) ? canonical(path_) : path_;
    draft_ = fmt::format("{}.{}-{}.tmp", target_.string(), getpid(), serial++);
  }
  file_.reset(std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wb"));
  require(file_ != nullptr);
  if (is_regular_file(status)) permissions(draft_, status.permissions(), ignored);
}

FileWriter::~FileWriter() {
  std::error_code ignored;
  if (!draft_.empty()) remove(draft_, ignored);
}

void FileWriter::write(std::string_view text) {
  require(std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size());
}

void FileWriter::commit() {
  require(std::fflush(file_.get()) == 0);
  if (draft_.empty()) return;
  require(fsync(fileno(file_.get())) == 0 && std::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_.clear();
}

void FileWriter::require(bool success) const {
  if (success) return;
  throw InputError(fmt::format("{}: cannot write: {}", path_.string(), std::generic_category().message(errno)));
}

}  // namespace regret
