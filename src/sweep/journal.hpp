// The file of a sweep's finished points, one JSON line each:
//   {"format": 1, "sweep": FINGERPRINT, "index": 3, "simulation": {...}, "result": {...}}
// A line is on the disk before the next point counts as done, so a kill can tear the last line and no other.
#pragma once

#include <cstdio>
#include <memory>

#include "regretcheck/sweep/sweep.hpp"

namespace regret {

class Journal {
 public:
  /// Locks `sweep.out` and copies the results in it to `points`, which must outlive this. A file that another sweep
  /// made, or that is no journal, is an `InputError` and is left as it was.
  Journal(const Sweep& sweep, std::vector<SweepPoint>& points);

  void append(std::size_t index);
  /// Puts the lines in the order of the points, so that the file does not depend on which finished first.
  void finish() const;

 private:
  Json entry(std::size_t index) const;
  void restore(const Json& line, const std::string& place);
  void require(bool success) const;
  void write(const std::string& text);

  std::string path_;
  std::string fingerprint_;  ///< of every point's request, and of the files that they name
  std::vector<SweepPoint>& points_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace regret
