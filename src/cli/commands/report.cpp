#include "regretcheck/report/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/output_files.hpp"
#include "regretcheck/cli/verification.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::cli {
namespace {

std::vector<report::Figure> draw_figures(const std::vector<ledger::Verified>& ledgers, const Arguments& arguments) {
  ProgressBar bar("drawing");
  std::vector<report::Figure> figures = report::figures(ledgers, bar.callback());
  if (arguments.has("--figures") && figures.empty()) {
    fmt::print(stderr, "--figures: there are none to save, since only the built-in papers have pictures\n");
  } else if (arguments.has("--figures")) {
    const std::filesystem::path folder = arguments.text("--figures");
    std::filesystem::create_directories(folder);
    for (const report::Figure& figure : figures) write_file(folder / (figure.name + ".svg"), to_svg(figure.plot));
  }
  return figures;
}

Status run_report(const Arguments& arguments) {
  const bool latex = arguments.has("--latex");
  if (!latex && !arguments.has("--out")) throw InputError("--out FILE.html is required, unless --latex is given");
  if (latex && arguments.has("--figures")) throw InputError("--figures goes with the page, and not with --latex");
  check_outputs(arguments, {"--out"}, arguments.all("LEDGER"));
  const std::vector<ledger::Verified> ledgers = verify_ledgers(arguments);
  const std::string text = latex ? report::to_latex_table(ledgers) : to_html(ledgers, draw_figures(ledgers, arguments));
  if (!arguments.has("--out")) {
    arguments.json() ? print_json({{"latex", text}}) : fmt::print("{}", text);
    return Status::Done;
  }
  const std::string path = arguments.text("--out");
  write_file(path, text);
  arguments.json() ? print_json({{"file", path}}) : fmt::print("Wrote {}\n{}\n", path, to_string(tally(ledgers)));
  return Status::Done;
}

const bool kReportAdded = add_command(
    {"report", "Write the results as one HTML page, or the errata as LaTeX", "report trade --latex --out errata.tex",
     with_verification_options({{"--out", "FILE", "The file to write"},
                                {"--latex", "", "Write the errata as a LaTeX table", Option::Takes::Nothing},
                                {"--figures", "DIR", "Also save the page's pictures there, as SVG"}}),
     run_report});

}  // namespace
}  // namespace regret::cli
