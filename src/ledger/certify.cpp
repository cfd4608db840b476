#include "regretcheck/ledger/certify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "regretcheck/coq/certificate.hpp"
#include "regretcheck/coq/check/session.hpp"
#include "regretcheck/ledger/certify/digest.hpp"
#include "regretcheck/ledger/certify/written.hpp"
#include "regretcheck/ledger/verify.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/support/parallel.hpp"

namespace regret::ledger {
namespace {

using enum Attempt::Status;

/// An entry on its way through Coq.
struct Task {
  const Ledger* ledger;
  const Entry* entry;
  Certificate certificate;
  std::optional<coq::Job> job;  ///< if Coq is yet to check it
};

/// An acceptance stands under one version of Coq. Another build, more time or other lemmas may mend a failure.
std::string conditions_of(const Task& task, Attempt::Status status, const std::string& coq, long seconds) {
  if (status == Checked) return coq;
  std::error_code unknown;
  const auto built = std::filesystem::last_write_time("/proc/self/exe", unknown);
  std::string conditions = fmt::format("{}, build {}, {} s", coq, built.time_since_epoch().count(), seconds);
  for (const Claim& lemma : task.ledger->lemmas_for(*task.entry)) conditions += ", " + digest(lemma);
  return conditions;
}

void generate(Task& task, long seconds) {
  Certificate& certificate = task.certificate;
  if (task.entry->coq) {
    certificate.verdict = Verdict::Proved;
    task.job = job_for(*task.entry->coq, *task.ledger);
    return;
  }
  try {
    const Statement& statement = task.entry->states.value();
    const Decision decision =
        prove(statement.claim, static_cast<double>(seconds), task.ledger->lemmas_for(*task.entry));
    if (decision.verdict == regret::Verdict::Undecided) throw Undecided("undecided: " + decision.reason);
    certificate.verdict = decision.verdict == regret::Verdict::Proved ? Verdict::Proved : Verdict::Refuted;
    const Deadline deadline(static_cast<double>(seconds));
    task.job = {coq::certificate(statement.claim, decision)};
  } catch (const Undecided& error) {
    certificate.reason = error.what();
  } catch (const TimedOut&) {
    certificate.reason = fmt::format("its Coq proof was not written in {} s", seconds);
  } catch (const InputError& error) {
    if (certificate.verdict == Verdict::Undecided) certificate.verdict = Verdict::Undefined;
    certificate.reason = error.what();
  }
}

void check_all(std::vector<Task>& tasks, const std::string& version, const CertifyOptions& options) {
  const Cache cache;
  const auto keep = [&](Task& task) {
    Certificate& certificate = task.certificate;
    certificate.conditions = conditions_of(task, certificate.status, version, options.seconds);
    cache.store(certificate.digest, certificate, task.job ? task.job->script.text() : "");
  };
  parallel_for(tasks.size(), options.threads, [&](std::size_t i) {
    Task& task = tasks[i];
    const std::optional<Attempt> cached = options.fresh ? std::nullopt : cache.find(task.certificate.digest);
    if (cached && cached->conditions == conditions_of(task, cached->status, version, options.seconds)) {
      static_cast<Attempt&>(task.certificate) = *cached;
      return;
    }
    generate(task, options.seconds);
    if (!task.job) keep(task);
  });

  std::vector<Task*> waiting;
  std::vector<coq::Job> jobs;
  for (Task& task : tasks) {
    if (!task.job) continue;
    waiting.push_back(&task);
    jobs.push_back(*task.job);
  }
  const auto report = [&](std::size_t job, const coq::Checked& checked) {
    using Status = coq::Checked::Status;
    Certificate& certificate = waiting[job]->certificate;
    certificate.status = checked.status == Status::Accepted   ? Checked
                         : checked.status == Status::Rejected ? Rejected
                                                              : Missing;
    certificate.reason = checked.reason;
    certificate.axioms = checked.axioms;
    keep(*waiting[job]);
  };
  coq::check(jobs, options.seconds, options.threads, options.progress, report);
  for (Task& task : tasks) {
    const std::filesystem::path file = cache.file(task.certificate.digest);
    if (exists(file)) task.certificate.file = file;
  }
}

/// A name that Coq takes for a file, and that is not among those taken, even where case does not count.
std::string unused_name(const std::string& wish, std::set<std::string>& taken) {
  constexpr std::size_t kLongest = 100;
  std::string stem = wish.substr(0, kLongest);
  std::ranges::transform(stem, stem.begin(),
                         [](unsigned char c) { return std::isalnum(c) != 0 ? std::tolower(c) : '_'; });
  if (stem.empty() || std::isalpha(stem.front()) == 0) stem = "claim_" + stem;
  std::string name = stem;
  for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}_{}", stem, copy);
  return name;
}

void copy_out(std::vector<Task>& tasks, const std::filesystem::path& out) {
  std::set<std::string> folders, names;
  std::filesystem::path folder;
  const Ledger* ledger = nullptr;
  for (Task& task : tasks) {
    if (std::exchange(ledger, task.ledger) != task.ledger) {
      folder = out / unused_name(std::filesystem::path(task.ledger->name).stem(), folders);
      names.clear();
    }
    const std::filesystem::path file = folder / (unused_name(task.entry->id, names) + ".v");
    if (task.certificate.file.empty()) continue;
    std::error_code reported_by_the_write;
    create_directories(folder, reported_by_the_write);
    write_file(file, read_file(std::exchange(task.certificate.file, file)));
  }
}

}  // namespace

Certified certify(const std::vector<Ledger>& ledgers, const CertifyOptions& options) {
  require_ids(ledgers, options.only);
  Certified certified{.coq = coq::version()};
  std::vector<Task> tasks;
  for (const Ledger& ledger : ledgers) {
    for (const Entry& entry : ledger.entries) {
      const bool asked = options.only.empty() || std::ranges::count(options.only, entry.id) > 0;
      if (asked && entry.obstacle)
        certified.certificates.push_back({{.reason = *entry.obstacle}, ledger.name, entry.id, "", entry.expected});
      if (!asked || (!entry.states && !entry.coq)) continue;
      Certificate certificate{{}, ledger.name, entry.id, digest(entry), entry.expected};
      certificate.known_gap = ledger.builtin && is_known_gap(certificate.digest);
      tasks.push_back({&ledger, &entry, std::move(certificate)});
    }
  }
  // Found now, rather than after minutes of checking.
  std::error_code error;
  if (!options.out.empty()) create_directories(options.out, error);
  if (error) {
    throw InputError(
        fmt::format("--out must be a folder, but {} cannot be made one: {}", options.out.string(), error.message()));
  }
  check_all(tasks, certified.coq, options);
  if (!options.out.empty()) copy_out(tasks, options.out);
  for (Task& task : tasks) {
    certified.axioms.insert(task.certificate.axioms.begin(), task.certificate.axioms.end());
    certified.certificates.push_back(std::move(task.certificate));
  }
  return certified;
}

Json to_json(const Certified& certified) {
  Json results = Json::array();
  for (const Certificate& certificate : certified.certificates) {
    results.push_back({{"ledger", certificate.ledger},
                       {"id", certificate.id},
                       {"checked", certificate.status == Checked},
                       {"file", certificate.file.empty() ? Json() : Json(certificate.file.string())},
                       {"verdict", to_string(certificate.verdict)},
                       {"expected", to_string(certificate.expected)},
                       {"reason", certificate.reason}});
  }
  return {{"results", std::move(results)}, {"axioms", certified.axioms}, {"coq", certified.coq}};
}

std::string record_of(const Certified& certified) {
  Json record{{"format", kRecordFormat}, {"ledgers", Json::object()}};
  for (const Certificate& certificate : certified.certificates) {
    const std::string outcome = certificate.status == Checked ? to_string(certificate.verdict) : "gap";
    record["ledgers"][certificate.ledger][certificate.id] = outcome + " " + certificate.digest;
  }
  return record.dump(2) + "\n";
}

}  // namespace regret::ledger
