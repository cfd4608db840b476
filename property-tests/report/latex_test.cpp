#include "regretcheck/report/latex.hpp"

#include <gmock/gmock.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/report/report.hpp"
#include "regretcheck/report/text.hpp"

namespace regret::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string latex_of(const std::string& text) {
  Scope scope = ledger::builtin_scope();
  for (const char* name : {"x", "y", "v", "eps", "σ", "c_plat", "step_size", "x'"}) scope.declare(name);
  std::string latex = to_latex(parse_expr(text, scope));
  std::erase(latex, ' ');
  return latex;
}

TEST(Latex, KeepsTheMeaningOfWhatWasWritten) {
  for (const auto& [text, latex] : std::vector<std::pair<std::string, std::string>>{
           {"x - (y - 1)", "x-(y-1)"},
           {"-x^2", "-x^{2}"},
           {"(-x)^2", "(-x)^{2}"},
           {"(x^2)^3", "(x^{2})^{3}"},
           {"x*(-2)", R"(x\,(-2))"},
           {"x*2*3", R"(x\cdot2\cdot3)"},
           {"x/2/(1 - x)*x/3", R"(\frac{x\,x}{2\,(1-x)\cdot3})"},
           {"2*(1/3)", R"(2\cdot\tfrac{1}{3})"},
           {"ln(x)*y", R"(\lnx\cdoty)"},
           {"ln(x)^(1/3)", R"((\lnx)^{1/3})"},
           {"(1/2)^x", R"(\left(\tfrac{1}{2}\right)^{x})"},
           {"factorial(x + 1)", "(x+1)!"},
           {"2.015 + 0.00102", "2.015+0.00102"},
           {"eps*σ*c_plat", R"(\varepsilon\,\sigma\,{c_{\textrm{plat}}})"},
           {"step_size + x'^2", R"(\textrm{step\_size}+{x'}^{2})"},
           {"gft(perturbed(v = v, eps = 1/50), x)",
            R"(\textrm{gft}(\textrm{perturbed}(v,\varepsilon{=}\textrm{1/50}),x))"}}) {
    EXPECT_EQ(latex_of(text), latex) << text;
  }
}

TEST(Latex, AClaimIsALineForEachPart) {
  EXPECT_THAT(to_latex(parse_claim("forall int n in [1, inf): n > 1 -> 0 < 1 <= n and (n < 2 or n > 1)")),
              ElementsAre(HasSubstr(R"(n \in \mathbb{Z} \cap [ 1, \infty ))"), R"(\text{if } n > 1, \text{ then})",
                          R"(0 < 1 \le n \ \text{ and})", R"(( n < 2 \text{ or } n > 1 ))"));
}

TEST(Signs, ReplaceWholeWordsOnly) {
  EXPECT_EQ(with_signs("eta <= sqrt(eps)/sqrt T +- sigma, steps >= theta_1, beta-test"),
            "η ≤ √(ε)/√T ± σ, steps ≥ theta_1, β-test");
}

TEST(Latex, TextStaysText) {
  EXPECT_EQ(escape_latex("100% of $x_1 & \\input{a}\nε ≤ 1"),
            R"(100\% of \$x\_1 \& \textbackslash{}input\{a\} $\varepsilon$ $\le$ 1)");
}

TEST(Latex, TheTableHasTheErrorItsWitnessAndItsCorrection) {
  const std::string table = to_latex_table(ledger::verify({ledger::parse(R"(
    let = { c = 5 }
    claim = [{ id = "a", source = "Lemma #1", states = "forall int n in [1, 9]: n < c", correction = "b" },
             { id = "b", states = "forall int n in [1, 9]: n < 10" }, { id = "c", states = "41 < 42" }])",
                                                                         "my.toml")}));
  EXPECT_THAT(table, testing::AllOf(HasSubstr("Lemma \\#1"), HasSubstr("$n = 5$"), HasSubstr("$c = 5$"),
                                    HasSubstr("$n < 10$"), testing::Not(HasSubstr("42"))));
}

}  // namespace
}  // namespace regret::report
