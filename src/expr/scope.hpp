// The names that a text may use, beyond those of the language.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "regretcheck/expr/claim.hpp"

namespace regret {

/// Text to parse, and where it came from, for errors. With no `origin` an error gives the column alone.
struct Source {
  std::string text;
  std::string origin;  ///< a file name or an option
  int line = 0;        ///< of the text's first character in that file; 0 if there is no file
  int column = 1;

  Source(std::string text, std::string origin = "", int line = 0, int column = 1);
  Source(const char* text) : Source(std::string(text)) {}
};

/// An instance as a claim names it: `perturbed(v = 2/5, eps = eps)`.
struct InstanceName {
  std::string name;
  Bindings settings;
};

/// Lowers a call such as gft(I, p, q) to an expression. An `InputError` that it throws is given the call's place.
using InstanceFunction = std::function<Expr(const InstanceName&, const std::vector<Expr>& args)>;

/// Copies are cheap and independent. A `const Scope` may be shared between threads.
class Scope {
 public:
  /// Makes `name` a free variable.
  void declare(const std::string& name);
  /// Makes `name` stand for a value, which is put in its place.
  void set(const std::string& name, Expr value);
  /// Adds `[let]` entries: heads such as "a" or "tent(u, r, x)", and their bodies. They may use each other in any
  /// order, and what is in scope already; uses become `Named` nodes. A cycle is an `InputError`. A body that uses a
  /// declared variable gets it as a further parameter, which uses pass on unwritten.
  void define(const std::vector<std::pair<Source, Source>>& entries);
  void define_instance_function(const std::string& name, InstanceFunction function);

  /// What a name stands for: exactly one of the three.
  struct Entry {
    std::optional<Expr> value;
    std::shared_ptr<const Definition> definition;
    InstanceFunction instance_function;
    std::size_t written_parameters = 0;  ///< of the definition; the rest are declared variables
  };
  const Entry* find(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  std::map<std::string, std::shared_ptr<const Entry>> entries_;
};

}  // namespace regret
