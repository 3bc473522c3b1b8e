// The search itself: that its programs are valid, that it notices a miscompile, and that it shrinks.
#include <gtest/gtest.h>

#include <csignal>

#include "generator.h"
#include "isolate.h"
#include "shrink.h"
#include "trial.h"

namespace hone::random {
namespace {

bool compiles(const std::string& source, uint32_t vulkan_minor) {
  try {
    validate(compile(source, vulkan_minor), vulkan_minor);
    return true;
  } catch (const Rejected&) {
    return false;
  }
}

TEST(Search, ASeedGivesOneValidProgram) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const std::string source = to_source(generate(seed, seed % 4));
    EXPECT_EQ(source, to_source(generate(seed, seed % 4)));
    EXPECT_TRUE(compiles(source, seed % 4)) << source;
  }
}

TEST(Search, NoticesAMiscompile) {
  std::vector<Attempt> attempts;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const std::string source = to_source(generate(seed, 3));
    std::string changed = source;
    changed.replace(changed.rfind("* 31u"), 5, "* 33u");
    attempts.push_back({{.seed = seed, .aliases = seed % 2 == 0}, source, compile(source, 3), compile(changed, 3)});
  }
  run_on_device(attempts, 1);
  // A program may return before that statement.
  EXPECT_GE(std::ranges::count(attempts, Finding::different, &Attempt::finding), 15);
}

TEST(Search, ShrinksToWhatMatters) {
  const auto has_switch = [](const std::string& source) { return mentions(source, "switch") && compiles(source, 3); };
  uint64_t seed = 0;
  while (!has_switch(to_source(generate(seed, 3)))) ++seed;
  const std::string original = to_source(generate(seed, 3));
  const std::string shrunk = to_source(shrink(generate(seed, 3), has_switch));
  EXPECT_TRUE(has_switch(shrunk));
  EXPECT_LT(shrunk.size(), original.size() / 4) << shrunk;
}

TEST(Search, SurvivesAnOptimizerThatCrashes) {
  EXPECT_EQ(isolate([] { return Words(100000, 7); }), Words(100000, 7));
  EXPECT_THROW(isolate([] { return Words(std::raise(SIGKILL)); }), Rejected);
  EXPECT_THROW(isolate([]() -> Words { throw std::runtime_error("refused"); }), Rejected);
}

}  // namespace
}  // namespace hone::random
