#include "regretcheck/support/toml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>

#include "regretcheck/support/files.hpp"
#include "regretcheck/support/suggest.hpp"
#include "regretcheck/support/utf8.hpp"

namespace regret {

/// Copies the tree of toml++, which keeps a bare number only as a double, and so looks its digits up in the text.
class TomlReader {
 public:
  TomlReader(std::string_view text, const std::string& origin) : origin_(std::make_shared<const std::string>(origin)) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);  // a byte-order mark has no column
    for (const char byte : text) {
      if (!is_continuation(byte)) characters_ += byte;
      if (byte == '\n') line_starts_.push_back(characters_.size());
    }
  }

  Toml convert(const toml::node& node, std::string_view key, const toml::source_position& key_at, int depth) const {
    constexpr int kMaxTableDepth = 100;
    Toml value;
    value.origin_ = origin_;
    value.key_ = key;
    value.position_ = inside_quotes(node.source().begin);
    value.key_position_ = inside_quotes(key_at);
    if (depth > kMaxTableDepth) {
      throw TooLarge(fmt::format("{}: nested deeper than the limit of {}", value.place(), kMaxTableDepth));
    }
    if (const toml::table* table = node.as_table()) {
      for (const auto& [name, child] : *table) {
        value.children_.push_back(convert(child, name.str(), name.source().begin, depth + 1));
      }
      std::ranges::sort(value.children_, {}, [](const Toml& child) {
        return std::pair(child.key_position_.line, child.key_position_.column);
      });
    } else if (const toml::array* array = node.as_array()) {
      value.type_ = Toml::Type::Array;
      value.children_.reserve(array->size());
      for (const toml::node& child : *array) value.children_.push_back(convert(child, key, key_at, depth + 1));
    } else if (const auto* string = node.as_string()) {
      value.type_ = Toml::Type::String;
      value.text_ = string->get();
    } else if (const auto* integer = node.as_integer()) {
      value.type_ = Toml::Type::Number;
      value.text_ = std::to_string(integer->get());
    } else {
      value.type_ = node.is_number() ? Toml::Type::Number : node.is_boolean() ? Toml::Type::Boolean : Toml::Type::Date;
      value.text_ = bare_word(node.source().begin);
    }
    return value;
  }

 private:
  std::string_view from(const toml::source_position& at) const {
    if (!at || at.line > line_starts_.size()) return {};
    return std::string_view(characters_)
        .substr(std::min(line_starts_[at.line - 1] + at.column - 1, characters_.size()));
  }

  std::string bare_word(const toml::source_position& at) const {
    std::string_view rest = from(at);
    if (rest.starts_with('+')) rest.remove_prefix(1);
    std::string word(rest.substr(0, rest.find_first_of(" \t\r\n,]}#")));
    std::erase(word, '_');
    return word;
  }

  Toml::Position inside_quotes(const toml::source_position& at) const {
    const Toml::Position start{std::max(1, static_cast<int>(at.line)), std::max(1, static_cast<int>(at.column))};
    const std::string_view rest = from(at);
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return start;
    if (!rest.starts_with(std::string(3, rest[0]))) return {start.line, start.column + 1};
    const bool newline_dropped = rest.substr(3).starts_with('\n') || rest.substr(3).starts_with("\r\n");
    return newline_dropped ? Toml::Position{start.line + 1, 1} : Toml::Position{start.line, start.column + 3};
  }

  std::shared_ptr<const std::string> origin_;
  std::string characters_;  // the first byte of each character, since columns count characters
  std::vector<std::size_t> line_starts_{0};
};

namespace {

// The place of the last quote of the string that opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string fence(text.substr(at).starts_with(std::string(3, quote)) ? 3 : 1, quote);
  for (at += fence.size(); at < text.size() && !text.substr(at).starts_with(fence); ++at)
    at += quote == '"' && text[at] == '\\' ? 1 : 0;
  return fence.size() == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
}

// toml++ limits the nesting of values, but not the parts of dotted keys, and overflows its stack on a deep tree.
void limit_key_parts(std::string_view text, const std::string& origin) {
  constexpr int kMaxParts = 10;
  int parts = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (c == '"' || c == '\'') at = end_of_string(text, at);
    if (c == '\n' || c == '=' || c == ',') parts = 1;
    if (c != '.' || ++parts <= kMaxParts) continue;
    throw TooLarge(fmt::format("{}:{}: a key has more parts than the limit of {}", origin,
                               1 + std::ranges::count(text.substr(0, at), '\n'), kMaxParts));
  }
}

}  // namespace

Toml Toml::parse(std::string_view text, const std::string& origin) {
  limit_key_parts(text, origin);
  try {
    return TomlReader(text, origin).convert(toml::parse(text), "", {}, 0);
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    throw InputError(fmt::format("{}:{}:{}: not valid TOML (UTF-8 text, with any formula in straight quotes): {}",
                                 origin, at.line, at.column, error.description()));
  }
}

Toml Toml::read(const std::filesystem::path& path) { return parse(read_file(path), path.string()); }

std::string Toml::place() const { return fmt::format("{}:{}:{}", origin(), position_.line, position_.column); }

InputError Toml::error(std::string_view message) const { return InputError(fmt::format("{}: {}", place(), message)); }

void Toml::require(bool right_type, std::string_view wanted) const {
  if (right_type) return;
  const std::string found = is(Type::Table)    ? "a table"
                            : is(Type::Array)  ? "an array"
                            : is(Type::String) ? fmt::format("the string \"{}\"", text_)
                                               : text_;
  throw error(fmt::format("'{}' must be {}, but is {}", key_, wanted, found));
}

const std::string& Toml::string() const {
  require(is(Type::String), "a string in quotes");
  return text_;
}

const std::string& Toml::expression() const {
  require(is(Type::String) || is(Type::Number), "a number or a formula in quotes");
  return text_;
}

bool Toml::boolean() const {
  require(is(Type::Boolean), "true or false");
  return text_ == "true";
}

const std::vector<Toml>& Toml::array() const {
  require(is(Type::Array), is(Type::Table) ? fmt::format("an array, written [[{}]]", key_) : "an array");
  return children_;
}

const std::vector<Toml>& Toml::entries() const {
  require(is(Type::Table), "a table");
  return children_;
}

const Toml* Toml::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &Toml::key);
  return found == children_.end() ? nullptr : &*found;
}

const Toml& Toml::at(std::string_view key) const {
  const Toml* value = find(key);
  if (value == nullptr) throw error(fmt::format("the key '{}' is missing", key));
  return *value;
}

void Toml::allow_keys(const std::vector<std::string>& keys) const {
  for (const Toml& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) != keys.end()) continue;
    throw InputError(fmt::format("{}:{}:{}: unknown key '{}'{} (the keys here are {})", origin(),
                                 entry.key_position_.line, entry.key_position_.column, entry.key_,
                                 suggestion(entry.key_, keys), fmt::join(keys, ", ")));
  }
}

}  // namespace regret
