// The nodes, and the table that keeps each distinct one once.
#include "regretcheck/expr/expr.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <mutex>
#include <unordered_map>

#include "regretcheck/expr/claim.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {

struct Expr::Node {
  Kind kind = Kind::Number;
  Function function = Function::Ln;
  std::optional<Rational> number;
  std::string name;
  std::shared_ptr<const Definition> definition;
  std::vector<Expr> args;

  // Worked out from the above.
  std::size_t hash = 0, size = 1, depth = 1;
  std::uint64_t contents = 0;
  std::shared_ptr<const std::vector<std::string>> symbols;
};

namespace {

using Names = std::vector<std::string>;

struct Shard {
  std::mutex mutex;
  std::unordered_multimap<std::size_t, std::pair<const Expr::Node*, std::weak_ptr<const Expr::Node>>> nodes;
};

Shard& shard_of(std::size_t hash) {
  static auto* const shards = new std::array<Shard, 61>;  // never freed: expressions may outlive other statics
  return (*shards)[hash % shards->size()];
}

// Leaves the table before its members are destroyed, so a node found there can always be read.
struct Interned : Expr::Node {
  explicit Interned(Expr::Node node) : Expr::Node(std::move(node)) {}
  ~Interned() {
    Shard& shard = shard_of(hash);
    const std::lock_guard lock(shard.mutex);
    const auto [first, last] = shard.nodes.equal_range(hash);
    const auto self = std::find_if(first, last, [&](const auto& entry) { return entry.second.first == this; });
    if (self != last) shard.nodes.erase(self);
  }
};

std::uint64_t bit_of(Kind kind) { return std::uint64_t{1} << static_cast<unsigned>(kind); }
std::uint64_t bit_of(Function function) { return std::uint64_t{1} << (16 + static_cast<unsigned>(function)); }

bool same_node(const Expr::Node& a, const Expr::Node& b) {
  return a.kind == b.kind && a.function == b.function && a.args == b.args && a.number == b.number && a.name == b.name &&
         (a.definition == b.definition || *a.definition == *b.definition);
}

}  // namespace

Expr Expr::intern(Node node) {
  node.hash = boost::hash_value(bit_of(node.kind) | bit_of(node.function));
  if (node.number) boost::hash_combine(node.hash, hash_of(*node.number));
  boost::hash_combine(node.hash, node.name);
  if (node.definition) boost::hash_combine(node.hash, node.definition->body.hash());
  for (const Expr& arg : node.args) boost::hash_combine(node.hash, arg.hash());

  std::shared_ptr<const Node> result;  // outlives the lock, which its destructor would take
  Shard& shard = shard_of(node.hash);
  const std::lock_guard lock(shard.mutex);
  for (auto [entry, last] = shard.nodes.equal_range(node.hash); entry != last; ++entry) {
    if (same_node(*entry->second.first, node)) result = entry->second.second.lock();
    if (result) return Expr(std::move(result));
  }

  const auto absorb = [&](const Node& part) {
    node.size += part.size;
    node.depth = std::max(node.depth, part.depth + 1);
    node.contents |= part.contents;
  };
  node.contents = bit_of(node.kind) | (node.kind == Kind::Call ? bit_of(node.function) : 0);
  if (node.definition) absorb(*node.definition->body.node_);
  if (node.kind == Kind::Symbol) node.symbols = std::make_shared<const Names>(Names{node.name});
  for (const Expr& arg : node.args) {
    absorb(*arg.node_);
    std::shared_ptr<const Names> free = arg.node_->symbols;
    if ((node.kind == Kind::Sum || node.kind == Kind::Integral) && &arg == &node.args[2] && free) {
      Names rest = *free;
      std::erase(rest, node.name);
      free = rest.empty() ? nullptr : std::make_shared<const Names>(std::move(rest));
    }
    if (!free || free == node.symbols || (node.symbols && std::ranges::includes(*node.symbols, *free))) continue;
    if (node.symbols) {
      Names both;
      std::ranges::set_union(*node.symbols, *free, std::back_inserter(both));
      free = std::make_shared<const Names>(std::move(both));
    }
    node.symbols = free;
  }
  if (node.depth > kMaxDepth)
    throw TooLarge(fmt::format("an expression is deeper than the limit of {} levels", kMaxDepth));
  if (node.size > kMaxNodes)
    throw TooLarge(fmt::format("written out, an expression passes the limit of {} nodes", kMaxNodes));
  result = std::make_shared<const Interned>(std::move(node));
  shard.nodes.emplace(result->hash, std::pair(result.get(), result));
  return Expr(std::move(result));
}

Expr::Expr() : Expr(0) {}

Expr::Expr(int value) {
  static const auto* const common = new std::array<Expr, 4>{-1L, 0L, 1L, 2L};
  node_ = value >= -1 && value <= 2 ? (*common)[value + 1].node_ : Expr(Rational(value)).node_;
}
Expr::Expr(long value) : Expr(Rational(value)) {}
Expr::Expr(const Integer& value) : Expr(Rational(value)) {}
Expr::Expr(const Rational& value) : Expr(intern({.number = value})) {}

Expr Expr::symbol(std::string name) { return intern({.kind = Kind::Symbol, .name = std::move(name)}); }
Expr Expr::pi() { return intern({.kind = Kind::Pi}); }
Expr Expr::node(Kind kind, std::vector<Expr> args) { return intern({.kind = kind, .args = std::move(args)}); }

Expr Expr::call(Function function, std::vector<Expr> args) {
  return intern({.kind = Kind::Call, .function = function, .args = std::move(args)});
}

Expr Expr::binding(Kind kind, std::string variable, Expr from, Expr to, Expr body) {
  return intern({.kind = kind, .name = std::move(variable), .args = {std::move(from), std::move(to), std::move(body)}});
}

Expr Expr::named(std::shared_ptr<const Definition> definition, std::vector<Expr> args) {
  std::string name = definition->name;
  return intern(
      {.kind = Kind::Named, .name = std::move(name), .definition = std::move(definition), .args = std::move(args)});
}

Expr Expr::with(std::vector<Expr> args) const {
  if (args == node_->args) return *this;
  return intern(
      {.kind = kind(), .function = function(), .name = name(), .definition = definition(), .args = std::move(args)});
}

Kind Expr::kind() const { return node_->kind; }
const Rational& Expr::number() const { return node_->number.value(); }
const std::string& Expr::name() const { return node_->name; }
Function Expr::function() const { return node_->function; }
const std::shared_ptr<const Definition>& Expr::definition() const { return node_->definition; }
const std::vector<Expr>& Expr::args() const { return node_->args; }
bool Expr::is_zero() const { return is(Kind::Number) && number().is_zero(); }
bool Expr::depends_on(const std::string& name) const { return std::ranges::binary_search(symbols(), name); }
bool Expr::contains(Kind kind) const { return (node_->contents & bit_of(kind)) != 0; }
bool Expr::contains(Function function) const { return (node_->contents & bit_of(function)) != 0; }
std::size_t Expr::size() const { return node_->size; }
std::size_t Expr::hash() const { return node_->hash; }

const std::vector<std::string>& Expr::symbols() const {
  static const Names none;
  return node_->symbols ? *node_->symbols : none;
}

bool Expr::operator<(const Expr& other) const {
  return hash() != other.hash() ? hash() < other.hash() : std::less()(node_.get(), other.node_.get());
}

}  // namespace regret
