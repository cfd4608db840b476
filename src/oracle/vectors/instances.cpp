#include "regretcheck/expr/print.hpp"
#include "regretcheck/oracle/vectors/kinds.hpp"
#include "regretcheck/trade/feedback.hpp"

namespace regret::oracle {
namespace {

constexpr Mistake kWelfare{"welfare-for-gft", "pays b - s on a trade, where GFT is (b - q) + (p - s)"};
constexpr Mistake kSign{"gft-sign", "has a sign wrong in (b - q) + (p - s)"};
constexpr Mistake kWholePieces{"uncut-piece", "counts a piece whole, or not at all, when a price cuts through it"};
constexpr Mistake kNegativePieces{"negative-piece", "drops the pieces whose density is negative"};
constexpr Mistake kStrictTies{"strict-ties", "needs s < p or q < b for a trade, where ties trade"};
constexpr Mistake kBitOrder{"bit-order", "swaps the seller's bit and the buyer's"};
constexpr Mistake kKlDirection{"kl-direction", "takes the divergence in the other direction"};
constexpr Mistake kKlBase{"kl-in-bits", "takes logarithms to base 2, where the divergence is in nats"};
constexpr Mistake kKlEnds{"kl-at-zero", "mishandles a probability of 0: 0 ln 0 is 0, and p ln(p/0) is infinite"};

constexpr const char* kAtoms = R"toml(
[[piece]]
seller = "1/4"
buyer = "3/4"
mass = "1/2"

[[piece]]
seller = ["0", "1/2"]
buyer = "1/2"
mass = "1/2"
)toml";

struct Posting {
  const char* instance;
  double p, q;
  Mistake catches;

  trade::Prices prices() const { return {as_written(p), as_written(q)}; }
};

using Instances = std::map<std::string, trade::Instance>;

Json pieces_json(const trade::Instance& instance) {
  const auto ends = [](const trade::Range& range) { return Json::array({to_string(range.from), to_string(range.to)}); };
  Json pieces = Json::array();
  for (const trade::Piece& piece : instance.pieces) {
    pieces.push_back(
        {{"seller", ends(piece.seller)}, {"buyer", ends(piece.buyer)}, {"density", to_string(expand(piece.density))}});
  }
  return pieces;
}

void add_gft(Vectors& vectors, const Instances& instances) {
  VectorKind kind(vectors, "gft", "The mean of (b - q) + (p - s) where s <= p and q <= b, and of 0 elsewhere.");
  for (const Posting& at : std::initializer_list<Posting>{{"uniform", 0.5, 0.5, kSign},
                                                          {"uniform", 0.25, 0.25, kSign},
                                                          {"uniform", 0.25, 0.6, kWelfare},
                                                          {"base", 0.1, 0.1, kWholePieces},
                                                          {"base", 0.25, 0.25, kSign},
                                                          {"base", 0.4, 0.4, kWholePieces},
                                                          {"base", 0.6, 0.6, kWholePieces},
                                                          {"base", 0.75, 0.75, kWholePieces},
                                                          {"base", 0.9, 0.9, kWholePieces},
                                                          {"base", 0.4, 0.75, kWelfare},
                                                          {"perturbed", 0.4, 0.4, kNegativePieces},
                                                          {"perturbed", 0.39, 0.39, kNegativePieces},
                                                          {"perturbed", 0.4, 0.75, kWelfare},
                                                          {"red", 0.625, 0.625, kSign},
                                                          {"blue", 0.375, 0.375, kSign},
                                                          {"blue", 0.3, 0.3, kWholePieces},
                                                          {"atoms", 0.25, 0.25, kStrictTies},
                                                          {"atoms", 0.5, 0.5, kStrictTies},
                                                          {"atoms", 0.75, 0.75, kStrictTies},
                                                          {"atoms", 0.25, 0.5, kStrictTies}}) {
    kind.add({{"instance", at.instance}, {"p", at.p}, {"q", at.q}},
             trade::expected_gft(instances.at(at.instance), at.prices()), at.catches);
  }
}

void add_feedback(Vectors& vectors, const Instances& instances) {
  VectorKind kind(vectors, "feedback", "The probability that [s <= p] is seller_bit and [q <= b] is buyer_bit.");
  for (const Posting& at : std::initializer_list<Posting>{{"uniform", 0.2, 0.7, kBitOrder},
                                                          {"base", 0.4, 0.75, kBitOrder},
                                                          {"perturbed", 0.4, 0.75, kNegativePieces},
                                                          {"red", 0.3, 0.3, kWholePieces},
                                                          {"atoms", 0.25, 0.75, kStrictTies}}) {
    const std::vector<Value> law = trade::feedback_law(instances.at(at.instance), at.prices());
    for (int bits = 0; bits < 4; ++bits) {
      kind.add({{"instance", at.instance}, {"p", at.p}, {"q", at.q}, {"seller_bit", bits / 2}, {"buyer_bit", bits % 2}},
               law[bits], at.catches);
    }
  }
}

void add_kl(Vectors& vectors, const Instances& instances) {
  VectorKind kind(vectors, "kl",
                  "The sum of P ln(P/Q) over the outcomes of the feedback, P under `from` and Q under `to`. One-bit "
                  "feedback is whether there was a trade.");
  for (const auto& [at, to] :
       std::initializer_list<std::pair<Posting, const char*>>{{{"base", 0.4, 0.75, kKlDirection}, "perturbed"},
                                                              {{"perturbed", 0.4, 0.75, kKlDirection}, "base"},
                                                              {{"uniform", 0.3, 0.6, kKlBase}, "base"},
                                                              {{"red", 0.3, 0.3, kKlEnds}, "blue"},
                                                              {{"atoms", 0.1, 0.6, kKlEnds}, "uniform"},
                                                              {{"uniform", 0.1, 0.6, kKlEnds}, "atoms"}}) {
    for (const char* feedback : {"two-bit", "one-bit"}) {
      const auto law = [&, prices = at.prices()](const char* name) {
        return trade::feedback_law(instances.at(name), prices, trade::feedback_named(feedback));
      };
      kind.add({{"from", at.instance}, {"to", to}, {"p", at.p}, {"q", at.q}, {"feedback", feedback}},
               trade::kl_divergence(law(at.instance), law(to)), at.catches);
    }
  }
}

}  // namespace

void add_instance_vectors(Vectors& vectors) {
  Instances instances{{"atoms", trade::parse_instance(kAtoms, "atoms")}};
  for (const char* name : {"uniform", "base", "perturbed", "red", "blue"}) {
    instances.emplace(name, trade::load_instance(name));
  }
  for (const auto& [name, instance] : instances) vectors.instances[name] = pieces_json(instance);
  add_gft(vectors, instances);
  add_feedback(vectors, instances);
  add_kl(vectors, instances);
}

}  // namespace regret::oracle
