// hone-driver-probe: what a Vulkan driver makes of several forms of one compute shader. driver.py sums the answers up.
//
// It prints a line of JSON for each form. The first form is the original: the others get its pipeline layout and its
// made-up inputs. Specialization constants keep their defaults.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <deque>
#include <print>

#include "../tools/check/editor.h"
#include "../tools/check/files.h"
#include "../tools/check/reference.h"
#include "../tools/cli/failure.h"

namespace hone::check {
namespace {

constexpr uint32_t seeds = 24;
constexpr uint32_t timed_runs = 15;

struct Figures {
  double creation_seconds = 0;  // of processor time
  uint64_t instructions = 0;
  double kernel_seconds = 0;
};

Program read_program(const std::string& path) {
  const Module module(read_valid_words(path));
  const auto entries = entry_points(module);
  if (entries.size() != 1 || entries[0]->operands[0] != word(spv::ExecutionModel::GLCompute)) {
    throw cli::file_failure(path, "not a lone compute shader");
  }
  return {{module, reflect(module, *entries[0])}};
}

// A driver sets its compiler up for the first pipeline, and no form should pay for that.
void warm_up(const Rig& rig, const Stage& stage) {
  Editor editor(stage.module);
  editor.begin_wrapper(stage.interface.function);
  editor.end_function();
  const Pipeline empty(rig, {{Module(editor.finish()), stage.interface}}, {});
}

uint64_t count_instructions(VkDevice device, VkPipeline pipeline) {
  const auto get_statistics = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR"));
  if (get_statistics == nullptr) throw DriverFailure("keeps no statistics");
  const VkPipelineExecutableInfoKHR info{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
  uint32_t count = 0;
  require_success(get_statistics(device, &info, &count, nullptr), "give statistics");
  std::vector<VkPipelineExecutableStatisticKHR> statistics(
      count, {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
  require_success(get_statistics(device, &info, &count, statistics.data()), "give statistics");
  for (const auto& statistic : statistics) {
    if (std::string_view(statistic.name) == "Instructions") return statistic.value.u64;
  }
  throw DriverFailure("does not count instructions");
}

// Times dispatches by the device's own clock.
class Stopwatch {
 public:
  explicit Stopwatch(const Rig& rig)
      : rig_(rig),
        objects_(rig.device().handle()),
        pool_(objects_.make(vkCreateQueryPool, vkDestroyQueryPool,
                            {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                             .queryType = VK_QUERY_TYPE_TIMESTAMP,
                             .queryCount = 2})) {}

  double seconds(const Pipeline& pipeline, const Inputs& inputs) const {
    const Device& device = rig_.device();
    vkResetQueryPool(device.handle(), pool_, 0, 2);
    rig_.run(pipeline.handle(), inputs, Order::Forward, pool_);
    std::array<uint64_t, 2> ticks{};
    require_success(vkGetQueryPoolResults(device.handle(), pool_, 0, 2, sizeof ticks, ticks.data(), sizeof ticks[0],
                                          VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                    "read its clock");
    return static_cast<double>(ticks[1] - ticks[0]) * device.limits().timestampPeriod * 1e-9;
  }

 private:
  const Rig& rig_;
  Objects objects_;
  VkQueryPool pool_;
};

// Many made-up inputs send a shader home at its first test, so this looks for those that keep it busy longest.
Inputs busiest_inputs(const Rig& rig, const Program& original, const Pipeline& pipeline) {
  const Stopwatch stopwatch(rig);
  Reference reference(rig, original, {}, [] {});
  const std::vector<uint32_t> notable = notable_integers(original);
  Inputs busiest;
  double longest = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    Inputs inputs = make_inputs(rig.plan(), notable, rig.device().address(), seed);
    if (!reference.finishes_soon(inputs) || !has_output(rig.plan(), inputs.memory, pipeline.run(inputs))) continue;
    const double seconds = stopwatch.seconds(pipeline, inputs);
    if (seconds <= longest) continue;
    longest = seconds;
    busiest = std::move(inputs);
  }
  if (longest == 0) throw Unsupported("no made-up input gives an output");
  return busiest;
}

// The forms take turns, so that a change in the device's clock rate hits them alike.
void time_kernels(const Rig& rig, const Inputs& inputs, const std::deque<Pipeline>& pipelines,
                  std::span<Figures> figures) {
  const Stopwatch stopwatch(rig);
  for (Figures& each : figures) each.kernel_seconds = INFINITY;
  for (uint32_t run = 0; run < timed_runs; ++run) {
    for (size_t form = 0; form < pipelines.size(); ++form)
      figures[form].kernel_seconds = std::min(figures[form].kernel_seconds, stopwatch.seconds(pipelines[form], inputs));
  }
}

enum class Measure : uint8_t { Instructions, Kernels };

std::vector<Figures> probe(Measure measure, const std::string& device_name, const std::vector<Program>& forms) {
  const bool counts = measure == Measure::Instructions;
  const Device device(device_name, counts ? Placement::Nowhere : Placement::Device);
  const Plan plan = make_plan(forms[0], Aliasing::Separate);
  const Rig rig(device, plan);
  for (const Program& form : forms) {
    device.require_capabilities(form[0].module);
    require_fit(forms[0][0], form[0]);
  }
  warm_up(rig, forms[0][0]);

  std::deque<Pipeline> pipelines;
  std::vector<Figures> figures;
  for (const Program& form : forms) {
    const std::clock_t start = std::clock();
    pipelines.emplace_back(rig, form, Specialization{}, counts ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0);
    figures.push_back({.creation_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC});
    if (counts) figures.back().instructions = count_instructions(device.handle(), pipelines.back().handle());
  }
  if (!counts) time_kernels(rig, busiest_inputs(rig, forms[0], pipelines[0]), pipelines, figures);
  return figures;
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3 || (arguments[0] != "instructions" && arguments[0] != "kernels")) {
    throw cli::Failure{cli::exit_usage, "usage: hone-driver-probe instructions|kernels DEVICE MODULE..."};
  }
  std::vector<Program> forms;
  for (const std::string& path : std::span(arguments).subspan(2)) forms.push_back(read_program(path));
  const Measure measure = arguments[0] == "kernels" ? Measure::Kernels : Measure::Instructions;
  for (const Figures& each : probe(measure, arguments[1], forms)) {
    std::println("{{\"creation\": {}, \"instructions\": {}, \"kernels\": {}}}", each.creation_seconds,
                 each.instructions, each.kernel_seconds);
  }
}

}  // namespace
}  // namespace hone::check

int main(int argc, char** argv) {
  try {
    hone::check::run({argv + 1, argv + argc});
    return hone::cli::exit_success;
  } catch (const hone::cli::Failure& failure) {
    std::println(stderr, "{}", failure.message);
    return failure.status;
  } catch (const hone::check::DriverFailure& failure) {
    std::println(stderr, "the driver {}", failure.what());
  } catch (const std::exception& error) {
    std::println(stderr, "{}", error.what());
  }
  return hone::cli::exit_bad_input;
}
