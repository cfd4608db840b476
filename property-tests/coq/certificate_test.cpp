// Coq accepts the certificates of true verdicts, and nothing else.
#include "regretcheck/coq/certificate.hpp"

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "regretcheck/coq/check/session.hpp"
#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/statement.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/prover/kernel/obligations.hpp"
#include "regretcheck/prover/kernel/rules.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::coq {
namespace {

using ::testing::HasSubstr;

class Certificates : public ::testing::Test {
 protected:
  static constexpr long kSeconds = 600;

  static Script script_for(const std::string& text, const Scope& scope = {}, const std::string& note = "") {
    const Claim claim = parse_claim(text, scope);
    return certificate(claim, prove(claim, kSeconds), note);
  }

  /// Empty if Coq accepts the script.
  std::string objection(const Script& script) { return coq_.check(script, kSeconds).error; }

  void expect_certified(const std::vector<std::string>& claims) {
    for (const std::string& text : claims) {
      SCOPED_TRACE(text);
      EXPECT_NO_THROW(EXPECT_EQ(objection(script_for(text)), ""));
    }
  }

  /// Whether Coq proves a statement, and so would any certificate of it, by a proof written here.
  std::string objection(const Formula& statement, const std::string& proof) {
    Notation notation;
    return objection(theorem(notation, statement, "", "", proof + "\n"));
  }

 private:
  Session coq_;
};

TEST_F(Certificates, CoverEachKindOfClaim) {
  expect_certified({
      "ln(4) == 2*ln(2)",
      "e^pi < pi^e",
      "(2 + sqrt(5))^(1/3) == (1 + sqrt(5))/2",
      "forall x in [0, 1]: x*(1 - x) <= 0.24",
      "forall x in [0, 2], y in [0, 2]: exp(x*y) + x^2 - y > -1.01",
      "forall x in (0, inf): ln(x) <= x - 1",
      "forall x in (-inf, 1]: exp(x) <= 1 + x + x^2",
      "forall x in (0, inf): (1 + 1/x)^x < e",
      "forall x in [-1, 1]: x > 0 -> ln(x) < x",
      "forall x in [-1, 1]: x == 0 or 1/x^2 >= 1",
      "forall int T in [1, inf): floor(sqrt(T)) >= sqrt(T/3)",
      "forall int T in [1, inf): sum(t, 1, T, 1/sqrt(t)) <= 2*sqrt(T)",
      "forall x in [0, inf): 1 - Phi(x) <= exp(-x^2/2)/2",
      "forall int n >= 1: sum(t, 1, n, 2*(t - 1)^2/t^4) <= pi^2/3",
      "forall int n >= 3: sum(t, 1, n, ln(t)/t) <= ln(n)^2/2 + 0.11",
      "forall int K >= 2, int T >= 1: sum(t, 1, T, min(1, sqrt(K/t))) <= 2*sqrt(T*K)",
  });
}

TEST_F(Certificates, AreRefusedForASpecialFunction) { EXPECT_THROW(script_for("sin(1) < 1"), Undecided); }

TEST_F(Certificates, StateTheClaimUnderItsNames) {
  Scope scope;
  scope.define({{"a", "2*ln(27/16)"}, {"tent(x)", "max(0, 1 - abs(x))"}});
  const Script proved = script_for("forall int K in [1, inf), x in [0, 1]: tent(x) < a*K", scope);
  EXPECT_THAT(proved.body, HasSubstr("Definition a : R := 2 * ln (27 / 16).\n"));
  EXPECT_THAT(
      proved.body,
      HasSubstr("Theorem claim :\n  forall K : Z, 1 <= IZR K -> forall x : R, 0 <= x <= 1 -> tent x < a * IZR K.\n"));
  EXPECT_EQ(objection(proved), "");
  EXPECT_THAT(script_for("forall x in [0, 1]: x < 1").body,
              HasSubstr("Theorem claim :\n  ~ (forall x : R, 0 <= x <= 1 -> x < 1).\n"));
}

TEST_F(Certificates, KeepAwkwardNamesApart) {
  const Script script = script_for("forall fun in [0, 1], R in [2, 3], R_ in [4, 5], ε in (0, 1): fun*ε < R < R_", {},
                                   "*) Admitted. \" (*");
  EXPECT_THAT(script.body, HasSubstr("fun_ * ε < R_ < R__.\n"));
  EXPECT_EQ(objection(script), "");

  Scope scope;
  scope.define({{"PI", "3"}, {"Rmax(Z)", "Z/2"}, {"claim", "0"}, {"lra", "1"}, {"S", "2"}});
  EXPECT_EQ(
      objection(script_for(
          "forall int whole in [S, 4], h0 in [claim, lra], I in (0, 1): PI*h0 < pi and Rmax(whole) + ln(I) < max(S, I)",
          scope)),
      "");
}

TEST_F(Certificates, FailWithAChangedConstant) {
  for (const auto& [claim, right, wrong] :
       {std::array{"forall x in (0, 1]: x*ln(x) >= -37/100", "37 / 100", "36 / 100"},
        std::array{"forall x in [0, 1]: x*(1 - x) <= 6/25", "6 / 25", "7 / 25"}}) {
    Script script = script_for(claim);
    ASSERT_EQ(objection(script), "");
    boost::replace_all(script.body, right, wrong);  // in the proof too
    EXPECT_NE(objection(script), "") << claim;
  }
}

TEST_F(Certificates, FailWithAStepRemoved) {
  const Claim claim = parse_claim("forall x in [0, inf): exp(x) >= 1 + x + x^2/2");
  const auto by_slope = [](const Goal& goal) {
    Algebra algebra(goal.facts);
    Derivation derivation{goal, rule::Monotone{"x", 0, 1, Sign::NonNegative}};
    const std::vector<Goal> needed = premises(goal, derivation.step, algebra).value();
    for (const Goal& premise : needed) derivation.premises.push_back({premise, rule::Evident{}});
    return derivation;
  };
  const auto script = [&](const Proof& proof) {
    return certificate(claim, {.verdict = Verdict::Proved, .proof = std::make_shared<Proof>(proof)});
  };
  Proof proof{claim, {by_slope(obligations(claim).at(0).goal)}};
  Derivation& slope = proof.derivations[0].premises[0];
  slope = by_slope(slope.goal);
  ASSERT_TRUE(check(proof));
  EXPECT_EQ(objection(script(proof)), "");

  slope = Derivation(slope.premises[0]);
  EXPECT_NE(objection(script(proof)), "");
}

// Read with Coq's x/0 = 0, ln x = 0 and sqrt x = 0 outside their domains, each claim would be true.
TEST_F(Certificates, CannotStateThatAnUndefinedClaimHolds) {
  for (const auto& [text, refutation] : std::vector<std::pair<std::string, std::string>>{
           {"1/(1 - 1) == 0", "lra."},
           {"ln(-1) == 0", "lra."},
           {"sqrt(-1) == 0", "lra."},
           {"(-1)^(1/2) == 0", "lra."},
           {"kl(1, 0) == 0", "lra."},
           {"factorial(-1) == 1", "lra."},
           {"1/(1 - 1) > 1 -> 0 > 1", "lra."},
           {"forall x in [0, 1]: 0/x == 0", "intro H. specialize (H 0). lra."},
           {"forall x in [0, ln(0)]: x == 0", "intros [H _]. lra."}}) {
    EXPECT_EQ(objection(Formula::negation(affirmation(parse_claim(text))), refutation), "") << text;
  }
}

// What a denial denies is provable here, so no certificate can refute these claims at their undefined points.
TEST_F(Certificates, CannotStateThatAnUndefinedClaimFails) {
  EXPECT_EQ(objection(denial(parse_claim("forall x in [0, 1]: x/x == 1")).parts[0], "intros. now field."), "");
  EXPECT_EQ(objection(denial(parse_claim("ln(-1) == 1")).parts[0], "lra."), "");
}

TEST_F(Certificates, AreRefusedForAVerdictWithNoGrounds) {
  EXPECT_THROW(certificate(parse_claim("1 < 2"), {}), Undecided);
  EXPECT_THROW(certificate(parse_claim("forall x in [0, 1]: 0/x == 0"), {.verdict = Verdict::Proved}), Undecided);
  EXPECT_THROW(
      certificate(parse_claim("forall x in [0, 1]: x/x == 1"), {.verdict = Verdict::Refuted, .witness = {{"x", 0}}}),
      Undecided);
}

using SlowCertificates = Certificates;

TEST_F(SlowCertificates, CoverLargeNumbersAndLongSums) {
  expect_certified({
      "forall int n in [1, inf): factorial(n) >= sqrt(2*pi*n)*(n/e)^n",
      "ln(factorial(10^6)) > 12815518",
      "sum(k, 60, 100, binomial(100, k))/2^100 < exp(-2)",
      "7.6198530241e-24 < 1 - Phi(10) < 7.6198530242e-24",
      "forall x in [2, inf): ln(ln(x)) <= 10",
      "forall int n in [2, inf): (1 - 1/n)^n <= 0.3678",
      "forall int n in [1, inf): (-1)^n*n <= n",
      "forall int K in [1, inf), int T in [K, inf): floor(T/K) >= T/(2*K)",
  });
}

TEST_F(SlowCertificates, CoverTheTextbookClaims) {
  std::vector<std::string> claims;
  for (const auto& entry : nlohmann::json::parse(read_file(SOURCE_DIR "/property-tests/prover/claims/textbook.json")))
    claims.push_back(entry["claim"]);
  expect_certified(claims);
}

}  // namespace
}  // namespace regret::coq
