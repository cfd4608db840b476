// Statements as LaTeX mathematics, in the subset that both pdflatex (with amsmath and amssymb) and KaTeX read.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/expr/claim.hpp"

namespace regret::report {

std::string to_latex(const Expr& e);
/// One line for the variables, one for the hypothesis, and one for each part of the conclusion.
std::vector<std::string> to_latex(const Claim& claim);
/// "T = 8008, p = 1/2".
std::string to_latex(const Bindings& point);
/// "tent(u, r, x) = ...".
std::string to_latex(const Definition& definition);

}  // namespace regret::report
