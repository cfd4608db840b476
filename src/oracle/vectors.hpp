// Test vectors for other implementations, and the grading of their answers. See docs/oracle.md.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "regretcheck/algebra/value.hpp"

namespace regret::oracle {

inline constexpr int kVectorsFormatVersion = 1;

/// An answer passes if it is within `absolute` + `relative` |expected|.
struct Tolerance {
  double relative = 0, absolute = 0;
};

/// What a vector is there to catch.
struct Mistake {
  const char* tag;
  const char* description;
};

struct Vector {
  std::string id;  ///< "gft-3"
  std::string kind;
  Json input;
  Value expected;
  Tolerance tolerance;
  Mistake catches;
};

struct Vectors {
  Json kinds = Json::object();      ///< what each kind asks for, in words
  Json instances = Json::object();  ///< the pieces of those that the inputs name
  std::vector<Vector> all;
};

/// Computes them, with the library's exact routines.
Vectors make_vectors();
/// The file that `vectors` writes, which holds its own JSON Schema.
Json to_json(const Vectors& vectors, long digits = kDefaultDigits);

struct Grade {
  struct Failure {
    std::string id;
    std::string reason;  ///< "is 0.25, expected 0.125", "is missing"
    Mistake catches;
    bool missing = false;
  };

  std::size_t total = 0;
  std::vector<Failure> failures;
};

/// Grades the text of a file of answers: {"answers": {ID: NUMBER, ...}}. Throws an `InputError` that names `origin` if
/// it is not one, or has an id that no vector has.
Grade grade(const Vectors& vectors, std::string_view answers, const std::string& origin);
/// {"verdict": "passes" | "fails", "passed", "total", "failures": [{"id", "reason", "catches"}]}
Json to_json(const Grade& grade);

}  // namespace regret::oracle
