// The page, as text and in headless Chromium.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>

#include "regretcheck/report/report.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::report {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kMarkup = "</title><script>console.log(1)</script><img src=x.png>";

/// Of a ledger with markup in every text, and every construct of the language.
std::string page_of_a_draft() {
  const std::string text = boost::replace_all_copy(std::string(R"toml(
    title = "TEXT"
    let = { "my_f(ε, x')" = "ε + x'^2" }
    remark = [{ source = "TEXT", note = "TEXT" }]
    [[claim]]
    id = "TEXT"
    source = "TEXT"
    title = "TEXT"
    note = "TEXT"
    states = "forall int n in [1, 9]: not (n < 0 or n == 0) -> my_f(n, 0) < sum(t, 1, 2, t) + integral(x, 0, 1, 2*x)"
    correction = "b"
    constant = { name = "TEXT", printed = "Phi(1)*kl(1/2, 1/3)", best = "binomial(4, 2)*factorial(3)/abs(floor(-pi)*ceil(e))" }
    [[claim]]
    id = "b"
    cited = "TEXT"
    [[claim]]
    id = "c"
    needs = ["TEXT"])toml"),
                                                   "TEXT", kMarkup);
  return to_html(ledger::verify({ledger::parse(text, "my.toml")}), {});
}

struct Rendered {
  std::string body, log;
};

/// The page forbids every request, so an attempt at one shows in the log as a console message, as any error does.
Rendered render(std::string html) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(BINARY_DIR) / fmt::format("browser-{}", getpid());
  fs::create_directories(folder);
  html.insert(html.rfind("</body>"), R"(<script>document.body.style.width = "360px";
    document.body.dataset.width = document.body.scrollWidth;
    for (const element of document.querySelectorAll("script")) element.remove();</script>)");
  write_file(folder / "page.html", html);
  const std::string command = fmt::format(
      "cd '{}' && chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' "
      "{} --user-data-dir=profile --enable-logging=stderr --dump-dom "
      "\"file://$PWD/page.html\" > dom.html 2> log.txt",
      folder.string(), geteuid() == 0 ? "--no-sandbox" : "");
  EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
  const std::string dom = read_file(folder / "dom.html");
  Rendered rendered{dom.substr(dom.find("<body")), read_file(folder / "log.txt")};
  fs::remove_all(folder);
  return rendered;
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

void expect_clean(const Rendered& page) {
  EXPECT_THAT(page.log, Not(HasSubstr("CONSOLE")));
  EXPECT_EQ(occurrences(page.body, "katex-error") + occurrences(page.body, "#cc0000"), 0U);
  EXPECT_GT(occurrences(page.body, "class=\"math"), 0U);
  EXPECT_EQ(occurrences(page.body, "class=\"math"), occurrences(page.body, "class=\"katex\""));
  EXPECT_EQ(occurrences(page.body, "data-width=\"360\""), 1U) << "it scrolls sideways on a phone";
}

TEST(Page, OpensWithTheErrorsAndKeepsTextAsText) {
  const std::string page = page_of_a_draft();
  EXPECT_EQ(occurrences(page, "<script>"), 1U);
  EXPECT_EQ(occurrences(page, "<img src=x"), 0U);
  EXPECT_LT(page.find("Witness:</b> <span class=\"math\">n = 4<"), page.find("<h2>Theorems"));
  EXPECT_EQ(occurrences(page, "The corrections restore it."), 1U);
  EXPECT_EQ(occurrences(page, "url("), occurrences(page, "url(data:"));
}

TEST(SlowBrowser, MarkupInALedgerStaysText) {
  const Rendered page = render(page_of_a_draft());
  expect_clean(page);
  EXPECT_EQ(occurrences(page.body, "<h1>&lt;/title&gt;&lt;script&gt;"), 1U);
}

TEST(SlowBrowser, APlantedRequestIsSeen) {
  EXPECT_THAT(render(boost::replace_first_copy(page_of_a_draft(), "<main>", "<main><img src=x.png>")).log,
              HasSubstr("CONSOLE"));
}

TEST(SlowBrowser, ThePapersPageHasEveryPictureAndNoError) {
  const auto ledgers = ledger::verify(ledger::read_all({}), {.timeout_seconds = 5});
  const Rendered page = render(to_html(ledgers, figures(ledgers)));
  expect_clean(page);
  EXPECT_EQ(occurrences(page.body, "<figure><svg"), 8U);
}

}  // namespace
}  // namespace regret::report
