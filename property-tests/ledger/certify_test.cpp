// `formal` is earned by the present text of an entry, and Coq can refuse it.
#include "regretcheck/ledger/certify.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "cli/program.hpp"
#include "regretcheck/coq/certificate.hpp"
#include "regretcheck/coq/check/session.hpp"
#include "regretcheck/ledger/verify.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::ledger {
namespace {

using ::testing::HasSubstr;
using Outcome = Attempt::Status;

/// A user's folder, and an empty cache.
class Certify : public ::testing::Test {
 protected:
  static constexpr long kSeconds = 600;

  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs yet
  void SetUp() override { setenv("REGRETCHECK_CACHE", folder.path("cache").c_str(), 1); }
  void TearDown() override { unsetenv("REGRETCHECK_CACHE"); }
  // NOLINTEND(concurrency-mt-unsafe)

  static std::string entry(const std::string& id, const std::string& key, const std::string& value) {
    return fmt::format("[[claim]]\nid = '{}'\n{} = '{}'\n", id, key, value);
  }
  void write_square(const std::string& name, const std::string& density) const {
    folder.write(
        name, fmt::format("normalize = true\n[[piece]]\nseller = [0, 1]\nbuyer = [0, 1]\ndensity = '{}'\n", density));
  }
  Ledger ledger(const std::string& text) const { return parse(text, folder.path("mine.toml")); }
  Certified run(const std::string& text) const {
    return certify({ledger(text)}, {.out = folder.path("out"), .seconds = kSeconds});
  }
  std::optional<Evidence> evidence(const std::string& text) const {
    return verify({ledger(text)}).front().results.front().evidence;
  }

  /// Coq accepts the certificate of a built-in entry, and none of its copies with one change to a definition.
  static void expect_only_the_original(const std::string& id, const std::map<std::string, std::string>& changes) {
    const Ledger trade = read("trade");
    const Claim& claim = trade.entries[trade.find(id).value()].states.value().claim;
    const coq::Script script = coq::certificate(claim, prove(claim, kSeconds));
    coq::Session session;
    ASSERT_EQ(session.check(script, kSeconds).error, "");
    for (const auto& [old, changed] : changes) {
      coq::Script forged = script;
      boost::replace_all(forged.body, old, changed);
      ASSERT_NE(forged.body, script.body) << old;
      EXPECT_NE(session.check(forged, kSeconds).error, "") << old;
    }
  }

  testing::Scratch folder;
};

TEST_F(Certify, MakesFormalThePresentTextAlone) {
  const auto draft = [](const std::string& top, const std::string& relation) {
    return fmt::format("[let]\ntop = '{}'\n[instances]\nmine = 'square.toml'\n", top) +
           entry("Peak (1)", "states", fmt::format("gft(mine, 1/2) {} top", relation));
  };
  write_square("square.toml", "1 + b");
  EXPECT_EQ(evidence(draft("1/5", "<")), Evidence::Exact);
  const Certified certified = run(draft("1/5", "<"));
  const Certificate& certificate = certified.certificates.at(0);
  ASSERT_EQ(certificate.status, Outcome::Checked) << certificate.reason;
  EXPECT_THAT(certified.axioms, ::testing::Contains("Coq.Reals.ClassicalDedekindReals.sig_forall_dec"));
  EXPECT_EQ(testing::shell("coqc -q " + testing::shell_word(certificate.file)).status, 0);

  EXPECT_EQ(evidence(draft("1 / 5", " < ")), Evidence::Formal);
  EXPECT_EQ(evidence(draft("1/4", "<")), Evidence::Exact);
  EXPECT_EQ(evidence(draft("1/5", "<=")), Evidence::Exact);
  write_square("square.toml", "2 + b");
  EXPECT_EQ(evidence(draft("1/5", "<")), Evidence::Exact);
  write_square("square.toml", "1 + b");
  write_file(Cache().file(certificate.digest), "(* damaged *)");
  EXPECT_EQ(evidence(draft("1/5", "<")), Evidence::Exact);
}

TEST_F(Certify, CoqRejectsAChangedConstantOrDensity) {
  expect_only_the_original("equation-5-plateau", {{"Definition D : R := 1 + 8 * a", "Definition D : R := 1 + 9 * a"},
                                                  {"(2 + 13 * a)", "(2 + 14 * a)"},
                                                  {"(5 - 6 * (b + s))", "(5 - 7 * (b + s))"}});
}

TEST_F(Certify, AWrittenTheoremMustHaveTheLedgersConstants) {
  folder.write("Half.v", R"coq(From Coq Require Import Reals. Open Scope R_scope.
    (* (* "*)" *) Definition d := 1. *) Local Definition
      c (* half *) : R := 1 / 2.
    Lemma same : c = c. Proof. reflexivity. Qed.)coq");
  const auto with = [&](const std::string& c) {
    return run(fmt::format("[let]\nd = 2\nc = '{}'\n", c) + entry("half", "coq", "Half.same")).certificates.at(0);
  };
  EXPECT_EQ(with("1/2").status, Outcome::Checked);
  EXPECT_THAT(with("1/3").reason, HasSubstr("Coq rejected"));
}

TEST_F(Certify, AWrittenTheoremFallsWithAFileThatItUses) {
  const std::string proof = "Theorem it : k = 1. Proof. reflexivity. Qed.\n";
  folder.write("First.v", "Definition k := 1.\n" + proof);
  folder.write("Second.v", "(* uses First *) From Regretcheck Require Import First.\n" + proof);
  folder.write("Stray.v", "Import First.\n" + proof);
  const std::string second = entry("second", "coq", "Second.it");
  const Certified certified = run(second + entry("stray", "coq", "Stray.it"));
  EXPECT_EQ(certified.certificates.at(1).status, Outcome::Rejected);
  EXPECT_EQ(evidence(second), Evidence::Formal);
  folder.write("First.v", "Definition k := 2.\n");
  EXPECT_EQ(evidence(second), std::nullopt);
  folder.write("First.v", "Load Other.\n");
  EXPECT_THROW(ledger(second), InputError);
}

TEST_F(Certify, AStatementLeansOnItsNeeds) {
  const std::string text =
      entry(
          "step", "states",
          "forall int K >= 2, g in (0, 1), p in [g/K, 1], x in [0, 1]: ln(1 + (p - g/K)/(1 - g)*(exp(g*x/(K*p)) - 1)) "
          "<= g/K/(1 - g)*x + (e - 2)*(g/K)^2/(1 - g)*x/p") +
      "needs = ['log', 'exp']\n" + entry("log", "states", "forall x > -1: ln(1 + x) <= x") +
      entry("exp", "states", "forall x <= 1: exp(x) <= 1 + x + (e - 2)*x^2");
  const Certificate certificate = run(text).certificates.at(0);
  EXPECT_EQ(certificate.status, Outcome::Checked) << certificate.reason;
  EXPECT_EQ(evidence(text), Evidence::Formal);
}

TEST_F(Certify, ACertificateOutlastsATimeout) {
  const std::string text = entry("it", "states", "forall x in [0, inf): exp(-x) <= 1 - x + x^2/2");
  const auto hurried = [&] {
    return verify({ledger(text)}, {.timeout_seconds = 1e-9}).front().results.front().verdict;
  };
  EXPECT_EQ(hurried(), Verdict::Undecided);
  run(text);
  EXPECT_EQ(hurried(), Verdict::Proved);
}

TEST_F(Certify, RefusesAdmittedAndForeignAxioms) {
  const std::string sound = "Theorem it : 1 = 1.\nProof. reflexivity. Qed.\n";
  const std::vector<std::pair<std::string, std::string>> files{
      {"Sound", sound},
      {"Unfinished", "Theorem it : 1 = 2.\nAdmitted.\n"},
      {"Unused", "Lemma aside : 1 = 2.\nAdmitted.\n" + sound},
      {"Assumed", "Axiom wish : 1 = 2.\nTheorem it : 1 = 2.\nProof. exact wish. Qed.\n"},
      {"Borrowed", "From Regretcheck Require Import Assumed.\nTheorem it : 1 = 2.\nProof. exact wish. Qed.\n"},
      {"Old", "Require Coq.Compat.AdmitAxiom.\nTheorem it : False.\nProof. exact AdmitAxiom.proof_admitted. Qed.\n"},
      {"Circular", "Unset Guard Checking.\nFixpoint it (n : nat) : False := it n.\nSet Guard Checking.\n"},
      {"Wrong", "Theorem it : 1 = 2.\nProof. reflexivity. Qed.\n"},
      {"Stated", "Definition it : Prop := 1 = 2.\n"},
      {"Absent", "Theorem other : True.\nProof. exact I. Qed.\n"}};
  std::string text;
  for (const auto& [name, source] : files) {
    folder.write(name + ".v", source);
    text += entry(name, "coq", name + ".it");
  }
  EXPECT_EQ(evidence(text), std::nullopt);
  const Certified certified = run(text);
  const std::vector<Result> results = verify({ledger(text)}).front().results;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Certificate& certificate = certified.certificates.at(i);
    EXPECT_EQ(certificate.status, i == 0 ? Outcome::Checked : Outcome::Rejected)
        << certificate.id << ": " << certificate.reason;
    EXPECT_EQ(results[i].verdict, i == 0 ? Verdict::Proved : Verdict::Undecided) << certificate.id;
  }
  EXPECT_THAT(certified.certificates.at(3).reason, HasSubstr("wish"));
  folder.write("Sound.v", files[1].second);
  EXPECT_EQ(evidence(text), std::nullopt);
}

TEST_F(Certify, TheExitStatusSaysWhatBecameOfTheEntries) {
  const auto status = [&](const std::string& text) {
    return testing::program({"certify", folder.write("mine.toml", text)}).status;
  };
  folder.write("atom.toml", "[[piece]]\nseller = 0\nbuyer = 1\nmass = 1\n");
  EXPECT_EQ(status(entry("false", "states", "2 < 1") + "expect = 'refuted'"), 0);
  EXPECT_EQ(status(entry("false", "states", "2 < 1")), 1);
  EXPECT_EQ(status(entry("undefined", "states", "1/0 == 0")), 2);
  EXPECT_EQ(status("[instances]\natom = 'atom.toml'\n" + entry("rough", "states", "smoothness(atom) == 0")), 3);
}

// The test `record` has Coq confirm what this reads.
TEST_F(Certify, TheRecordCoversTheErrataAndTheManualListsTheRest) {
  const std::string manual = read_file(SOURCE_DIR "/docs/trust.md");
  for (const Ledger& paper : read_all({})) {
    std::set<std::size_t> corrections;
    for (const Entry& each : paper.entries) corrections.insert(each.correction.value_or(paper.entries.size()));
    std::size_t statements = 0, gaps = 0;
    for (std::size_t i = 0; i < paper.entries.size(); ++i) {
      const Entry& each = paper.entries[i];
      statements += each.states ? 1 : 0;
      if ((!each.states && !each.coq) || is_formal(paper, each, each.expected)) continue;
      ++gaps;
      EXPECT_TRUE(each.states && each.expected == Verdict::Proved && !corrections.contains(i)) << each.id;
      EXPECT_THAT(manual, HasSubstr("| `" + each.id + "` |"));
    }
    EXPECT_LE(10 * gaps, statements) << paper.name;
  }
}

using SlowCertify = Certify;

TEST_F(SlowCertify, CoqRejectsASmoothnessThatTheDensityDoesNotHave) {
  expect_only_the_original("theorem-2-smoothness",
                           {{"Definition smoothness_red : R := 3 / 64", "Definition smoothness_red : R := 1 / 64"}});
}

TEST_F(SlowCertify, CoversEachKindOfPiece) {
  write_square("rising.toml", "s*b");
  write_square("kinked.toml", "abs(b - s)");
  write_square("curved.toml", "exp(b - s)");
  folder.write("mixed.toml",
               "requires = '0 <= w <= 1'\n[let]\nw = '1/4'\n[[piece]]\nseller = '1/4'\nbuyer = '3/4'\nmass = 'w'\n"
               "[[piece]]\nseller = '1/4'\nbuyer = ['1/2', 1]\nmass = '1 - w'\n");
  std::string text = "[instances]\n";
  for (const char* name : {"rising", "kinked", "curved", "mixed"}) text += fmt::format("{0} = '{0}.toml'\n", name);
  for (const char* claim : {"smoothness(rising) == 1/4", "forall p in [0, 1]: gft(rising, p) <= 1/10",
                            "forall p in [0, 1]: gft(kinked, p) <= 1/4", "gft(curved, 1/2) <= 1/4",
                            "forall w in [0, 1], p in [0, 1]: gft(mixed(w = w), p) <= 1/2"}) {
    text += entry(claim, "states", claim);
  }
  for (const Certificate& certificate : run(text).certificates) {
    EXPECT_EQ(certificate.status, Outcome::Checked) << certificate.id << ": " << certificate.reason;
    EXPECT_FALSE(certificate.fails()) << certificate.id;
  }
}

}  // namespace
}  // namespace regret::ledger
