#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "combinatorial/small_sets.hpp"
#include "regretcheck/combinatorial/environment.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::combinatorial {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

RC_GTEST_PROP(ActionSets, HaveTheActionsOfTheirDefinition, ()) {
  Random random = any_stream();
  const auto [set, actions] = random_set(random);
  RC_ASSERT(enumerate(*set) == actions);
  RC_ASSERT(set->count().convert_to<std::size_t>() == actions.size());
  RC_ASSERT(std::abs(set->shape().log_count - std::log(actions.size())) < 1e-12);
  for (const Action& action : actions) {
    RC_ASSERT(std::ssize(action) == set->shape().size);
    RC_ASSERT(set->from_arms(set->arms(action)).value() == action);
  }
}

RC_GTEST_PROP(ActionSets, FindTheBestAction, ()) {
  Random random = any_stream();
  const auto [set, actions] = random_set(random);
  for (int trial = 0; trial < 6; ++trial) {
    std::vector<double> losses = random_losses(set->shape().dimension, random);
    for (double& loss : losses) loss = trial % 2 == 0 ? loss - 0.5 : std::floor(3 * loss);  // negative, or tied
    Action best;
    set->best(losses, best);
    RC_ASSERT(std::ranges::binary_search(actions, best));
    for (const Action& other : actions) RC_ASSERT(loss_of(best, losses) <= loss_of(other, losses) + 1e-12);
  }
}

// A correct sampler fails one of the 100 cases with probability 1e-6.
RC_GTEST_PROP(ActionSets, DrawUniformly, ()) {
  Random random = any_stream();
  const Listed listed = random_set(random);
  const auto counts = tally(listed.actions, 2500, [&](Action& action) { listed.set->draw_uniform(random, action); });
  RC_ASSERT(goodness_of_fit(counts, std::vector(counts.size(), 1.0 / counts.size())) > 1e-8);
}

TEST(ActionSets, ChoosingEachEdgeEvenlyWouldNotPassForUniform) {
  const Graph graph = grid(3, 3);
  Random random(1);
  const auto counts = tally(list_paths(graph, 0), 2500, [&](Action& action) {
    action.clear();
    for (int here = 0; here != graph.target;) {
      const auto edge = static_cast<int>(random.below(graph.edges.size()));
      if (graph.edges[edge].from == here) here = graph.edges[action.emplace_back(edge)].to;
    }
  });
  EXPECT_LT(goodness_of_fit(counts, std::vector(6, 1.0 / 6)), 1e-8);
}

TEST(ActionSets, NeverListALargeSet) {
  EXPECT_EQ(multitask(100, 100)->count(), pow(Integer(10), 200));
  EXPECT_EQ(ranking(25, 25)->count(), Integer("15511210043330985984000000"));
  EXPECT_EQ(paths(grid(51, 51))->count(), Integer("100891344545564193334812497256"));
  Random random(1);
  for (const SharedSet& set : {multitask(100, 100), ranking(60, 60), paths(grid(51, 51))}) {
    Action hidden, found;
    set->draw_uniform(random, hidden);
    std::vector<double> losses = random_losses(set->shape().dimension, random);
    for (const int coordinate : hidden) losses[coordinate] = -1000;
    set->best(losses, found);
    EXPECT_EQ(found, hidden);
    EXPECT_THROW(enumerate(*set), TooLarge);
  }
}

TEST(ActionSets, RejectArmsThatAreNoAction) {
  EXPECT_FALSE(multitask(2, 3)->from_arms(std::vector{0, 3}));
  EXPECT_FALSE(multitask(2, 3)->from_arms(std::vector{-1, 0}));
  EXPECT_FALSE(layered_paths(4, 2)->from_arms(std::vector{0, 0, 0, 0}));
  EXPECT_FALSE(ranking(2, 3)->from_arms(std::vector{1, 1}));
  EXPECT_FALSE(paths(grid(2, 2))->from_arms(std::vector{0, 3}));
}

TEST(ActionSets, RefuseSizesThatMakeNoSense) {
  EXPECT_THAT([] { ranking(4, 3); }, ThrowsMessage<InputError>(HasSubstr("at most n = 3")));
  EXPECT_THAT([] { layered_paths(3, 2); }, ThrowsMessage<InputError>(HasSubstr("even")));
  EXPECT_THROW(multitask(0, 2), InputError);
  EXPECT_THROW(multitask(1L << 40, 1L << 40), TooLarge);
  EXPECT_THROW(grid(100'000, 100'000), TooLarge);
}

RC_GTEST_PROP(FigureOne, TheBijectionPreservesEveryLoss, ()) {
  Random random = any_stream();
  const long tasks = *rc::gen::inRange(1, 4), n = *rc::gen::inRange(2, 4);
  const SharedSet routes = layered_paths(2 * tasks, n), arms = multitask(tasks, n);
  const LossLaw law{0.3, 0.1, *rc::gen::element(Noise::Correlated, Noise::Independent)};
  Random same = random;
  const Environment on_routes(*routes, law, random), on_arms(*arms, law, same);
  const std::vector<double> edge_losses = on_routes.draw_losses(random), arm_losses = on_arms.draw_losses(same);
  for (const Action& path : list_paths(figure_one(2 * tasks, n), 0)) {
    RC_ASSERT(loss_of(path, edge_losses) == loss_of(arms->from_arms(routes->arms(path)).value(), arm_losses));
  }
}

SharedSet paths_in(const std::string& text) {
  const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
  const std::filesystem::path file = std::filesystem::path(BINARY_DIR) / (name + ".toml");
  write_file(file, text);
  const Graph graph = read_graph(file);
  std::filesystem::remove(file);
  return paths(graph);
}

TEST(GraphFiles, AreReadAsPeopleSaveThem) {
  EXPECT_EQ(paths_in("\xEF\xBB\xBF"
                     "edges = [['s', 'a'], ['s', 'b'],\r\n ['a', 't'], ['b', 't'], ['a', 'x']]\r\n")
                ->count(),
            2);
  EXPECT_EQ(paths_in("source = 1\ntarget = 3\nedges = [[1, 2], [1, 2], [2, 3], [2, 3], [0, 3]]")->count(), 4);
}

TEST(GraphFiles, SayWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"edges = [['s', 'a'], ['a', 'b'], ['b', 'a'], ['b', 't']]", "no cycle, but has a -> b -> a"},
      {"edges = [['s', 't'], ['t', 't']]", "t -> t"},
      {"edges = [['s', 'a'], ['t', 'a']]", "'t' must be reachable from the source 's'"},
      {"edges = [['s', 't'], ['s', 'a'], ['a', 't']]", "s -> t has 1 and s -> a -> t has 2"},
      {"target = 's'\nedges = [['s', 't']]", "must differ"},
      {"source = 'q'\nedges = [['s', 't']]", ":1:11: 'source' must be a vertex of some edge, but is 'q'"},
      {"edges = []", "'s' by default"},
      {"edges = [['s', 'a', 't']]", "a pair of vertices"},
      {"egdes = [['s', 't']]", "edges"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { paths_in(entry.first); }, ThrowsMessage<InputError>(HasSubstr(entry.second)));
  }
}

TEST(Graphs, MayBeLong) {
  Graph chain{.vertices = std::vector<std::string>(kMaxEdges + 1), .target = kMaxEdges};
  for (int i = 0; i < kMaxEdges; ++i) chain.edges.push_back({i, i + 1});
  EXPECT_EQ(enumerate(*paths(chain)).at(0).size(), kMaxEdges);
}

}  // namespace
}  // namespace regret::combinatorial
