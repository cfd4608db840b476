#include "regretcheck/expr/scope.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/parser.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

struct Pending {
  const Source* head;
  const Source* body;
  std::vector<std::string> parameters;
};

// Thrown by a body that uses an entry still to be read.
struct Waits : std::exception {
  explicit Waits(std::string name) : name(std::move(name)) {}
  std::string name;
};

Scope::Entry read_entry(const std::string& name, const Pending& pending, Parser::Lookup lookup) {
  Definition definition{name, pending.parameters,
                        Parser(*pending.body, std::move(lookup), pending.parameters).expression()};
  for (const std::string& variable : definition.body.symbols()) {
    if (std::ranges::count(pending.parameters, variable) == 0) definition.parameters.push_back(variable);
  }
  const std::size_t written = pending.parameters.size();
  if (definition.parameters.size() > written) {
    definition.notation = name;
    for (std::size_t i = 0; i < written; ++i) definition.notation += fmt::format("{}{{{}}}", i == 0 ? "(" : ", ", i);
    if (written > 0) definition.notation += ")";
  }
  return {.definition = std::make_shared<const Definition>(std::move(definition)), .written_parameters = written};
}

}  // namespace

Source::Source(std::string text, std::string origin, int line, int column)
    : text(std::move(text)), origin(std::move(origin)), line(line), column(column) {}

void Scope::declare(const std::string& name) { set(name, Expr::symbol(name)); }
void Scope::set(const std::string& name, Expr value) {
  entries_[name] = std::make_shared<const Entry>(Entry{.value = std::move(value)});
}

void Scope::define_instance_function(const std::string& name, InstanceFunction function) {
  entries_[name] = std::make_shared<const Entry>(Entry{.instance_function = std::move(function)});
}

void Scope::define(const std::vector<std::pair<Source, Source>>& entries) {
  std::map<std::string, Pending> pending;
  std::vector<std::string> order;
  for (const auto& [head, body] : entries) {
    const std::vector<std::string> names = Parser(head, nullptr).head();
    if (!pending.emplace(names[0], Pending{&head, &body, {names.begin() + 1, names.end()}}).second) {
      throw InputError(point_at(head, 0, fmt::format("{} is defined twice", names[0])));
    }
    order.push_back(names[0]);
  }
  const auto lookup = [&](const std::string& name) {
    if (pending.contains(name)) throw Waits(name);
    return find(name) != nullptr ? find(name) : library_functions().find(name);
  };
  // An explicit stack, since a chain of definitions may be longer than the call stack allows.
  for (const std::string& first : order) {
    for (std::vector<std::string> chain{first}; !chain.empty() && pending.contains(first);) {
      const Pending& entry = pending.at(chain.back());
      try {
        entries_[chain.back()] = std::make_shared<const Entry>(read_entry(chain.back(), entry, lookup));
        pending.erase(chain.back());
        chain.pop_back();
      } catch (const Waits& waits) {
        if (const auto again = std::ranges::find(chain, waits.name); again != chain.end()) {
          throw InputError(point_at(*entry.head, 0,
                                    fmt::format("a definition may not depend on itself: {} -> {}",
                                                fmt::join(again, chain.end(), " -> "), waits.name)));
        }
        if (chain.size() > kMaxDepth)
          throw TooLarge(
              point_at(*entry.head, 0, fmt::format("definitions are chained deeper than the limit of {}", kMaxDepth)));
        chain.push_back(waits.name);
      } catch (const TooLarge& error) {
        throw TooLarge(point_at(*entry.head, 0, error.what()));
      }
    }
  }
}

const Scope::Entry* Scope::find(const std::string& name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? nullptr : found->second.get();
}

std::vector<std::string> Scope::names() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) all.push_back(name);
  return all;
}

}  // namespace regret
