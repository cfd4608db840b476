// A Coq file, in the parts that let many be checked at the price of one start of Coq.
#pragma once

#include <string>
#include <vector>

namespace regret::coq {

struct Script {
  /// What other scripts may have too, word for word: imports, the library's lemmas and tactics. Each part needs only
  /// those before it, and different parts define different names. One run of Coq checks each part once.
  std::vector<std::string> shared;
  /// The definitions and the theorem, which is named `claim`. It is checked inside a module of its own.
  std::string body;

  /// The whole file, which plain `coqc` accepts.
  std::string text() const {
    std::string all;
    for (const std::string& part : shared) all += part + "\n";
    return all + body;
  }
};

}  // namespace regret::coq
