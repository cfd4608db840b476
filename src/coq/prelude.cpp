#include "regretcheck/coq/prelude.hpp"

#include <boost/algorithm/string/finder.hpp>
#include <boost/algorithm/string/iter_find.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <map>
#include <set>

#include "regretcheck/support/files.hpp"

namespace regret {
const EmbeddedFiles& coq_prelude_files();
}

namespace regret::coq {
namespace {

// The identifiers outside comments, in order.
std::vector<std::string_view> identifiers_in(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '\'' || c >= 0x80; };
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() && is_letter(text[end])) ++end;
    if (end > at) words.push_back(text.substr(at, end - at));
    at = text.substr(end).starts_with("(*") ? text.find("*)", end) : end + 1;
  }
  return words;
}

struct Prelude {
  std::vector<std::string> parts;
  std::map<std::string, std::size_t, std::less<>> places;

  Prelude() {
    const std::set<std::string_view> defining{"Definition", "Fixpoint", "Lemma", "Ltac"};
    for (const auto& [name, text] : coq_prelude_files()) {
      std::vector<std::string> paragraphs;
      for (const std::string& part : boost::iter_split(paragraphs, text, boost::first_finder("\n\n"))) {
        const std::vector<std::string_view> words = identifiers_in(part);
        for (std::size_t i = 0; i + 1 < words.size(); ++i) {
          if (defining.contains(words[i])) places.emplace(words[i + 1], parts.size());
        }
        parts.push_back(boost::trim_copy(part) + "\n");
      }
    }
  }

  void collect(std::string_view text, std::set<std::size_t>& needed) const {
    for (const std::string_view word : identifiers_in(text)) {
      const auto place = places.find(word);
      if (place != places.end() && needed.insert(place->second).second) collect(parts[place->second], needed);
    }
  }
};

const Prelude& the_prelude() {
  static const Prelude prelude;
  return prelude;
}

}  // namespace

std::vector<std::string> prelude_for(std::string_view text) {
  std::set<std::size_t> needed{0};
  the_prelude().collect(text, needed);
  std::vector<std::string> parts;
  parts.reserve(needed.size());
  for (const std::size_t place : needed) parts.push_back(the_prelude().parts[place]);
  return parts;
}

bool is_in_prelude(const std::string& name) { return the_prelude().places.contains(name); }

}  // namespace regret::coq
