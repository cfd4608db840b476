#include "regretcheck/oracle/vectors.hpp"

#include <fmt/format.h>

#include "regretcheck/cli/command.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::cli {
namespace {

Status run_vectors(const Arguments& arguments) {
  const long digits = arguments.digits();
  const oracle::Vectors vectors = oracle::make_vectors();
  if (!arguments.has("--out")) {
    print_json(to_json(vectors, digits));
    return Status::Done;
  }
  const std::string path = arguments.text("--out");
  write_file(path, to_json(vectors, digits).dump(2) + '\n');
  if (arguments.json()) {
    print_json({{"file", path}, {"count", vectors.all.size()}});
  } else {
    fmt::print("Wrote {} vectors to {}\n", vectors.all.size(), path);
  }
  return Status::Done;
}

void print_grade(const oracle::Grade& grade) {
  std::vector<std::vector<Cell>> rows;
  std::vector<std::string> missing;
  for (const auto& failure : grade.failures) {
    if (failure.missing) {
      missing.push_back(failure.id);
    } else {
      rows.push_back({{failure.id, Colour::Bad},
                      failure.reason,
                      {fmt::format("catches code that {}", failure.catches.description), Colour::Faint}});
    }
  }
  print_table(rows);
  if (!missing.empty()) fmt::print("{} missing, from {} to {}\n", missing.size(), missing.front(), missing.back());
  fmt::print("{} of {} vectors pass\n", grade.total - grade.failures.size(), grade.total);
}

Status run_vectors_check(const Arguments& arguments) {
  const std::string path = arguments.text("ANSWERS");
  const std::string answers = read_file(path);
  const oracle::Grade grade = oracle::grade(oracle::make_vectors(), answers, path);
  if (arguments.json()) {
    print_json(to_json(grade));
  } else {
    print_grade(grade);
  }
  return grade.failures.empty() ? Status::Done : Status::Failed;
}

const bool kVectors = add_command({
    "vectors",
    "Write test vectors for another implementation",
    "vectors --out vectors.json",
    {{"--out", "FILE", "Write them here, not to standard output"}},
    run_vectors,
});

const bool kVectorsCheck = add_command({
    "vectors check",
    "Grade another implementation's answers to the vectors",
    "vectors check answers.json",
    {{"ANSWERS", "", R"(A JSON file: {"answers": {ID: NUMBER, ...}})", Option::Takes::One, true}},
    run_vectors_check,
});

}  // namespace
}  // namespace regret::cli
