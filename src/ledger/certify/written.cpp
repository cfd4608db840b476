#include "regretcheck/ledger/certify/written.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/split.hpp>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/ledger/certify/digest.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::ledger {
namespace {

constexpr std::string_view kRequire = "From Regretcheck Require ";

bool is_in_name(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

bool is_coq_name(std::string_view name) {
  return !name.empty() && std::isalpha(static_cast<unsigned char>(name.front())) != 0 &&
         std::ranges::all_of(name, is_in_name);
}

/// Comments, which nest, and strings, which may lie in them, become spaces, as do line ends and tabs.
std::string code_of(std::string text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const int step = quoted                                        ? 0
                     : text.compare(at, 2, "(*") == 0              ? 1
                     : depth > 0 && text.compare(at, 2, "*)") == 0 ? -1
                                                                   : 0;
    depth += step;
    if (step != 0) text[at++] = ' ';
    if (text[at] == '"') quoted = !quoted;
    if (step != 0 || depth > 0 || quoted || std::isspace(static_cast<unsigned char>(text[at])) != 0) text[at] = ' ';
  }
  return text;
}

/// For each place where the code has the words `start`, those from there to the next full stop.
std::vector<std::vector<std::string>> sentences_after(std::string_view start, const std::string& file) {
  const std::string text = code_of(file);
  std::vector<std::vector<std::string>> sentences;
  for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
    if (at > 0 && is_in_name(text[at - 1])) continue;
    const std::size_t from = at + start.size();
    const std::string rest = text.substr(from, text.find('.', from) - from);
    boost::split(sentences.emplace_back(), rest, boost::is_space());
    std::erase(sentences.back(), "");
  }
  return sentences;
}

std::string source_of_file(const std::string& name, const Ledger& ledger) {
  const std::filesystem::path own = std::filesystem::path(ledger.name).parent_path() / (name + ".v");
  if (std::error_code ignored; !ledger.builtin && exists(own, ignored)) {
    return boost::erase_first_copy(read_file(own), "\xEF\xBB\xBF");
  }
  const auto builtin = builtin_files().find("coq/" + name + ".v");
  if (builtin == builtin_files().end()) {
    throw InputError(fmt::format("a Coq file must be beside the ledger or built in, but there is no {}", own.string()));
  }
  return std::string(builtin->second);
}

void gather_files(const std::string& name, const Ledger& ledger, std::vector<std::string> users,
                  std::vector<CoqFile>& files) {
  if (std::ranges::count(files, name, &CoqFile::name) > 0) return;
  if (std::ranges::count(users, name) > 0)
    throw InputError(fmt::format("{}.v must not require itself, but does", name));
  users.push_back(name);
  const std::string text = source_of_file(name, ledger);
  if (!sentences_after("Load ", text).empty())
    throw InputError(
        fmt::format("{}.v: use '{}Import File.', since an edit to a file under Load would go unseen", name, kRequire));
  for (const std::vector<std::string>& words : sentences_after(kRequire, text)) {
    if (words.empty() || (words[0] != "Import" && words[0] != "Export")) {
      throw InputError(fmt::format("{}.v: '{}' must go on with Import or Export", name, kRequire));
    }
    for (std::size_t i = 1; i < words.size(); ++i) gather_files(words[i], ledger, users, files);
  }
  files.push_back({name, text});
}

}  // namespace

WrittenTheorem read_written(const std::string& name, const Ledger& ledger) {
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos || !is_coq_name(name.substr(0, dot)) || !is_coq_name(name.substr(dot + 1))) {
    throw InputError(
        fmt::format("'coq' must name a file and a theorem, as in \"Hedge.regret_bound\", but is '{}'", name));
  }
  WrittenTheorem theorem{.name = name};
  gather_files(name.substr(0, dot), ledger, {}, theorem.files);
  for (const CoqFile& file : theorem.files) {
    for (const std::vector<std::string>& words : sentences_after("Definition ", file.text)) {
      const std::string head = fmt::to_string(fmt::join(words, "")), constant = head.substr(0, head.find(':'));
      const std::string rest = head.substr(constant.size());
      const Scope::Entry* let =
          rest.starts_with(":R:=") || rest.starts_with(":=") ? ledger.scope.find(constant) : nullptr;
      if (let == nullptr || !let->definition || !let->definition->parameters.empty()) continue;
      theorem.constants.emplace_back(file.name + "." + constant, expand(let->definition->body));
    }
  }
  return theorem;
}

std::string describe(const WrittenTheorem& theorem) {
  const auto short_name = [](const std::string& name) { return name.substr(name.find('.') + 1); };
  std::vector<std::string> constants;
  constants.reserve(theorem.constants.size());
  for (const auto& [name, value] : theorem.constants) constants.push_back(short_name(name));
  return fmt::format("the Coq theorem {} of {}.v{}{}", short_name(theorem.name), theorem.files.back().name,
                     constants.empty() ? "" : ", with the ledger's ", fmt::join(constants, ", "));
}

std::string digest(const WrittenTheorem& theorem) {
  std::string parts = theorem.name;
  for (const CoqFile& file : theorem.files) parts += fmt::format("\n{} {}", file.name, digest(file.text));
  for (const auto& [name, value] : theorem.constants) parts += fmt::format("\n{} {}", name, digest(value));
  return digest(parts);
}

coq::Job job_for(const WrittenTheorem& theorem, const Ledger& ledger) {
  // A user's file must find nothing in Coq but the files that its digest covers.
  coq::Job job{.family = ledger.builtin ? "built in" : fmt::format("{} of {}", theorem.files.back().name, ledger.name)};
  job.script.shared.emplace_back("Set Warnings \"-require-in-module\".\n");
  for (const CoqFile& file : theorem.files) {
    job.modules.push_back(file.name);
    job.script.shared.push_back(
        fmt::format("Module {0}.\n{1}\nEnd {0}.\n", file.name, boost::erase_all_copy(file.text, kRequire)));
  }
  std::string& body = job.script.body;
  if (!theorem.constants.empty())
    body = "(* The constants are the ledger's. *)\nFrom Coq Require Import Reals Lra.\nOpen Scope R_scope.\n";
  std::string unfold;
  for (const auto& [name, value] : theorem.constants) {
    unfold.insert(0, unfold.empty() ? name : name + ", ");
    body += fmt::format("Goal {} = {}.\nProof. unfold {}. first [reflexivity | lra]. Qed.\n", name,
                        coq::Notation().term(value), unfold);
  }
  // Only a proof has a proposition for its type: a statement that is merely defined has not.
  body += fmt::format("Definition claim := @{}.\nCheck (ltac:(let t := type of (@claim) in exact t) : Prop).\n",
                      theorem.name);
  return job;
}

}  // namespace regret::ledger
