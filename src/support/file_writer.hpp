#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace regret {

/// Writes a file piece by piece, beside its place, and moves it there on `commit`; without that the old file stays
/// whole. A pipe or device is written directly. Failures are `InputError`s.
class FileWriter {
 public:
  explicit FileWriter(std::filesystem::path path);
  ~FileWriter();
  FileWriter(const FileWriter&) = delete;
  FileWriter& operator=(const FileWriter&) = delete;

  void write(std::string_view text);
  void commit();

 private:
  void require(bool success) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< `path_` past its links
  std::filesystem::path draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace regret
