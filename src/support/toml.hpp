// The one place that reads TOML: a light tree in which every value knows where it was written.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "regretcheck/support/error.hpp"

namespace regret {

/// A value of a TOML document. A getter of the wrong type throws an `InputError` that names the place, the key, what
/// was required and what was found.
class Toml {
 public:
  enum class Type { Table, Array, String, Number, Boolean, Date };

  struct Position {
    int line = 1, column = 1;
  };

  /// The top-level table. `origin` is what errors call the text.
  static Toml parse(std::string_view text, const std::string& origin);
  static Toml read(const std::filesystem::path& path);

  Type type() const { return type_; }
  bool is(Type type) const { return type_ == type; }
  /// The key that this value, or the array that it is in, stands under.
  const std::string& key() const { return key_; }
  const std::string& origin() const { return *origin_; }
  /// Of the first character of the value and of the key, inside any quotes.
  Position position() const { return position_; }
  Position key_position() const { return key_position_; }
  /// "file:line:column".
  std::string place() const;
  /// An error to throw: "file:line:column: message".
  InputError error(std::string_view message) const;

  const std::string& string() const;
  /// A string, or a bare number as the decimal that was typed: "0.1", "1e-30", and "1000" for 1_000.
  const std::string& expression() const;
  bool boolean() const;
  /// The elements of an array.
  const std::vector<Toml>& array() const;
  /// The values of a table, in the order written.
  const std::vector<Toml>& entries() const;

  /// A table's value under `key`: `find` gives null where `at` throws. Both search from the start.
  const Toml* find(std::string_view key) const;
  const Toml& at(std::string_view key) const;
  /// Throws at the first key of a table that is not listed, suggesting the nearest that is.
  void allow_keys(const std::vector<std::string>& keys) const;

 private:
  friend class TomlReader;

  void require(bool right_type, std::string_view wanted) const;

  Type type_ = Type::Table;
  Position position_, key_position_;
  std::shared_ptr<const std::string> origin_;
  std::string key_, text_;
  std::vector<Toml> children_;
};

}  // namespace regret
