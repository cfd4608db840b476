#include "regretcheck/ledger/certify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "regretcheck/coq/certificate.hpp"
#include "regretcheck/coq/check/session.hpp"
#include "regretcheck/ledger/certify/record.hpp"
#include "regretcheck/ledger/certify/written.hpp"
#include "regretcheck/ledger/verify.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/support/parallel.hpp"

namespace regret::ledger {
namespace {

/// An entry on its way through Coq.
struct Task {
  const Ledger* ledger;
  const Entry* entry;
  Certificate certificate;
  std::optional<coq::Job> job;  ///< if Coq is yet to check it
  std::set<std::string> axioms;
};

void settle(Task& task, const Cached& cached, const Cache& cache) {
  Certificate& certificate = task.certificate;
  certificate.status = cached.accepted ? Certificate::Status::Checked : Certificate::Status::Rejected;
  certificate.verdict = cached.verdict;
  certificate.reason = cached.reason;
  certificate.file = cache.file(certificate.digest);
  task.axioms = cached.axioms;
  task.job.reset();
}

void generate(Task& task, long seconds) {
  Certificate& certificate = task.certificate;
  if (task.entry->coq) {
    certificate.verdict = Verdict::Proved;
    task.job = job_for(*task.entry->coq, *task.ledger);
    return;
  }
  try {
    const Claim& claim = task.entry->states.value().claim;
    const Decision decision = prove(claim, static_cast<double>(seconds));
    if (decision.verdict == regret::Verdict::Undecided) throw Undecided("undecided: " + decision.reason);
    certificate.verdict = decision.verdict == regret::Verdict::Proved ? Verdict::Proved : Verdict::Refuted;
    certificate.known_gap = task.ledger->builtin && !is_recorded(*task.entry, certificate.verdict);
    task.job = {coq::certificate(claim, decision)};
  } catch (const Undecided& error) {
    certificate.reason = error.what();
  } catch (const InputError& error) {
    certificate.status = Certificate::Status::Rejected;
    certificate.verdict = Verdict::Undefined;
    certificate.reason = error.what();
  }
}

/// An acceptance stands as long as the statement does, and a rejection only as long as the certificate.
void prepare(Task& task, const Cache& cache, const std::string& version, const CertifyOptions& options) {
  const std::string& name = task.certificate.digest = digest(*task.entry);
  std::optional<Cached> cached = options.fresh ? std::nullopt : cache.find(name);
  if (cached && cached->coq != version) cached.reset();
  if (!cached || !cached->accepted) generate(task, options.seconds);
  if (cached && (cached->accepted || (task.job && task.job->script.text() == read_file(cache.file(name))))) {
    settle(task, *cached, cache);
  }
}

/// A name that Coq takes for a file, and that is not among those taken, even where case does not count.
std::string unused_name(const std::string& wish, std::set<std::string>& taken) {
  constexpr std::size_t kLongest = 100;
  std::string stem = wish.substr(0, kLongest);
  std::ranges::transform(stem, stem.begin(), [](unsigned char c) { return std::isalnum(c) != 0 ? std::tolower(c) : '_'; });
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
      if (asked && (entry.states || entry.coq)) {
        tasks.push_back({&ledger, &entry, {.ledger = ledger.name, .id = entry.id, .expected = entry.expected}});
      }
    }
  }
  const Cache cache;
  parallel_for(tasks.size(), options.threads, [&](std::size_t i) { prepare(tasks[i], cache, certified.coq, options); });

  std::vector<coq::Job> jobs;
  for (const Task& task : tasks) {
    if (task.job) jobs.push_back(*task.job);
  }
  const std::vector<coq::Checked> outcomes = coq::check(jobs, options.seconds, options.threads, options.progress);
  auto outcome = outcomes.begin();
  for (Task& task : tasks) {
    if (!task.job) continue;
    const auto& [status, reason, axioms] = *outcome++;
    task.certificate.reason = reason;
    if (status == coq::Checked::Status::Unfinished) continue;
    const Cached cached{task.certificate.verdict, status == coq::Checked::Status::Accepted, reason, axioms, certified.coq};
    cache.store(task.certificate.digest, cached, task.job->script.text());
    settle(task, cached, cache);
  }

  if (!options.out.empty()) copy_out(tasks, options.out);
  for (Task& task : tasks) {
    certified.axioms.merge(task.axioms);
    certified.certificates.push_back(std::move(task.certificate));
  }
  return certified;
}

Json to_json(const Certified& certified) {
  Json results = Json::array();
  for (const Certificate& certificate : certified.certificates) {
    results.push_back({{"ledger", certificate.ledger},
                       {"id", certificate.id},
                       {"checked", certificate.status == Certificate::Status::Checked},
                       {"file", certificate.file.empty() ? Json() : Json(certificate.file.string())},
                       {"verdict", to_string(certificate.verdict)},
                       {"expected", to_string(certificate.expected)},
                       {"reason", certificate.reason}});
  }
  return {{"results", std::move(results)}, {"axioms", certified.axioms}, {"coq", certified.coq}};
}

std::string record_of(const Certified& certified) {
  Json record{{"format", kRecordFormat}, {"accepted", Json::object()}};
  for (const Certificate& certificate : certified.certificates) {
    if (certificate.status != Certificate::Status::Checked) continue;
    record["accepted"][certificate.ledger][certificate.id] = to_string(certificate.verdict) + " " + certificate.digest;
  }
  return record.dump(2) + "\n";
}

}  // namespace regret::ledger
