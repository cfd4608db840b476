#include "regretcheck/support/toml.hpp"

#include <gmock/gmock.h>

namespace regret {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Toml, KeepsBareNumbersAsTyped) {
  const Toml file =
      Toml::parse("\xEF\xBB\xBFx = [0.1,1e-30, 1_000, +2.5_0]\r\n\"ε\" = 0.12345678901234567890123 # ε\r\n", "f");
  std::vector<std::string> texts;
  for (const Toml& number : file.at("x").array()) texts.push_back(number.expression());
  EXPECT_THAT(texts, testing::ElementsAre("0.1", "1e-30", "1000", "2.50"));
  EXPECT_EQ(file.at("ε").expression(), "0.12345678901234567890123");
}

TEST(Toml, KeepsTheOrderAndPlaceOfValues) {
  const Toml file = Toml::parse("z = true\nb = \"text\"\na = '''\nlong'''\n", "f");
  ASSERT_EQ(file.entries().size(), 3);
  EXPECT_TRUE(file.entries()[0].boolean());
  EXPECT_EQ(file.entries()[1].place(), "f:2:6");
  EXPECT_EQ(file.entries()[2].place(), "f:4:1");
}

TEST(Toml, RefusesAKeyWithEndlessParts) {
  for (const char* part : {"a.", "',' . ", R"("\"#=".)"}) {
    std::string key;
    for (int i = 0; i < 100'000; ++i) key += part;
    EXPECT_THROW(Toml::parse(key + "a = 1", "f"), TooLarge) << part;
    EXPECT_THROW(Toml::parse("b = ['''x'''', '', {" + key + "a = 1}] # it's", "f"), TooLarge) << part;
  }
}

TEST(Toml, DotsInStringsAndCommentsAreNoKey) {
  const std::string dots(2000, '.');
  const std::string text = "# " + dots + "\na = \"\\\"" + dots + "\"\nb = '''\n'" + dots + "'''";
  EXPECT_EQ(Toml::parse(text, "f").entries().size(), 2);
}

TEST(Toml, ErrorsNameThePlaceAndTheValue) {
  const Toml file = Toml::parse("\n  densty = 3", "f");
  EXPECT_THAT([&] { file.allow_keys({"mass", "density"}); },
              ThrowsMessage<InputError>(HasSubstr("f:2:3: unknown key 'densty'; did you mean 'density'?")));
  EXPECT_THAT([&] { file.at("densty").boolean(); },
              ThrowsMessage<InputError>(HasSubstr("f:2:12: 'densty' must be true or false, but is 3")));
  EXPECT_THAT([&] { file.at("mass"); }, ThrowsMessage<InputError>(HasSubstr("'mass' is missing")));
  EXPECT_THAT([] { Toml::parse("x = 1/2", "f"); }, ThrowsMessage<InputError>(HasSubstr("f:1:6: not valid TOML")));
}

}  // namespace
}  // namespace regret
