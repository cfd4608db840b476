#include "regretcheck/ledger/certify/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <unordered_map>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::ledger {
namespace {

/// Writes each distinct node once, on a line of its own, and refers to it by that line's number.
class Listing {
 public:
  std::size_t line_of(const Expr& e) {
    if (const auto known = lines_.find(e); known != lines_.end()) return known->second;
    std::string line = fmt::format("{} {}", static_cast<int>(e.kind()), head_of(e));
    for (const Expr& arg : e.args()) line += fmt::format(" {}", line_of(arg));
    // Equal definitions that were read twice are two nodes, and one line.
    const auto [place, added] = numbers_.try_emplace(line, numbers_.size());
    if (added) text_ += line + "\n";
    return lines_[e] = place->second;
  }

  std::string written(const Cond& cond) {
    if (cond.type == Cond::Type::Compare) {
      const std::size_t left = line_of(cond.left);
      return fmt::format("({} {} {})", left, regret::to_string(cond.relation), line_of(cond.right));
    }
    std::string text = fmt::format("({}", static_cast<int>(cond.type));
    for (const Cond& part : cond.parts) text += written(part);
    return text + ")";
  }

  const std::string& text() const { return text_; }

 private:
  std::string head_of(const Expr& e) {
    if (e.is(Kind::Number)) return regret::to_string(e);
    if (e.is(Kind::Call)) return std::string(primitive(e.function()).name);
    if (e.is(Kind::Symbol) || e.is(Kind::Sum) || e.is(Kind::Integral)) return e.name();
    if (!e.is(Kind::Named)) return "";
    const Definition& definition = *e.definition();
    const std::size_t body = line_of(definition.body);
    return fmt::format("{}({}) {} {}", definition.name, fmt::join(definition.parameters, ","), body,
                       written(definition.requirement));
  }

  std::unordered_map<Expr, std::size_t> lines_;
  std::unordered_map<std::string, std::size_t> numbers_;
  std::string text_;
};

}  // namespace

std::string digest(const std::string& text) {
  const boost::uuids::uuid id = boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(text.data(), text.size());
  return fmt::format("{:02x}", fmt::join(id.begin(), id.end(), ""));
}

std::string digest(const Expr& e) {
  Listing listing;
  listing.line_of(e);
  return digest(listing.text());
}

std::string digest(const Claim& claim) {
  Listing listing;
  std::string logic;
  for (const Binder& binder : claim.binders) {
    logic += fmt::format("{} {} {}\n", binder.integer ? "int" : "real", binder.name, listing.written(range_of(binder)));
  }
  logic += listing.written(claim.hypothesis);
  logic += listing.written(claim.conclusion);
  return digest(listing.text() + logic);
}

}  // namespace regret::ledger
