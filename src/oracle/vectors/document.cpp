#include <fmt/format.h>

#include "regretcheck/oracle/vectors/kinds.hpp"

namespace regret::oracle {
namespace {

constexpr const char* kSchema = R"json({
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "type": "object",
  "required": ["format", "format_version", "kinds", "mistakes", "instances", "vectors"],
  "properties": {
    "format": {"const": "regretcheck-vectors"},
    "format_version": {"type": "integer"},
    "kinds": {"type": "object", "additionalProperties": {"type": "string"}},
    "mistakes": {"type": "object", "additionalProperties": {"type": "string"}},
    "instances": {
      "description": "Pieces add up. Equal ends make a segment or an atom, whose density is per length or its mass.",
      "type": "object",
      "additionalProperties": {"type": "array", "items": {"type": "object", "required": ["seller", "buyer", "density"]}}
    },
    "vectors": {
      "type": "array",
      "items": {
        "type": "object",
        "required": ["id", "kind", "input", "expected", "tolerance", "catches"],
        "properties": {
          "id": {"type": "string"},
          "kind": {"description": "A key of kinds.", "type": "string"},
          "input": {"description": "A number means the decimal as written.", "type": "object"},
          "expected": {
            "type": "object",
            "required": ["exact", "decimal"],
            "properties": {"exact": {"type": ["string", "null"]}, "decimal": {"type": "string"}}
          },
          "tolerance": {
            "description": "An answer passes within absolute + relative |expected|.",
            "type": "object",
            "required": ["relative", "absolute"],
            "additionalProperties": {"type": "number", "minimum": 0}
          },
          "catches": {"description": "A key of mistakes.", "type": "string"}
        }
      }
    }
  }
})json";

}  // namespace

VectorKind::VectorKind(Vectors& vectors, std::string name, const std::string& meaning)
    : vectors_(vectors), name_(std::move(name)) {
  vectors.kinds[name_] = meaning;
}

void VectorKind::add(Json input, Value expected, const Mistake& catches, Tolerance tolerance) {
  vectors_.all.push_back(
      {fmt::format("{}-{}", name_, ++count_), name_, std::move(input), std::move(expected), tolerance, catches});
}

Rational as_written(double x) { return parse_decimal(fmt::format("{}", x)); }

Vectors make_vectors() {
  Vectors vectors;
  add_instance_vectors(vectors);
  add_learner_vectors(vectors);
  add_combinatorial_vectors(vectors);
  return vectors;
}

Json to_json(const Vectors& vectors, long digits) {
  Json mistakes = Json::object();
  Json list = Json::array();
  for (const Vector& vector : vectors.all) {
    mistakes[vector.catches.tag] = vector.catches.description;
    list.push_back({{"id", vector.id},
                    {"kind", vector.kind},
                    {"input", vector.input},
                    {"expected", to_json(vector.expected, digits)},
                    {"tolerance", {{"relative", vector.tolerance.relative}, {"absolute", vector.tolerance.absolute}}},
                    {"catches", vector.catches.tag}});
  }
  return {{"format", "regretcheck-vectors"},
          {"format_version", kVectorsFormatVersion},
          {"answers_format",
           "For `regretcheck vectors check`, write {\"answers\": {ID: NUMBER, ...}}; inf may be \"inf\"."},
          {"schema", Json::parse(kSchema)},
          {"kinds", vectors.kinds},
          {"mistakes", mistakes},
          {"instances", vectors.instances},
          {"vectors", list}};
}

}  // namespace regret::oracle
