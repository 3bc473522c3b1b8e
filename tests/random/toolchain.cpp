// Uses the tools' C interfaces, which do not tie the caller to their C++ runtime.
#include "toolchain.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>

#include <array>
#include <memory>
#include <sstream>

namespace hone::random {
namespace {

template <typename Object>
auto owned(Object* object, void (*destroy)(Object*)) {
  return std::unique_ptr<Object, void (*)(Object*)>(object, destroy);
}

struct Target {
  glslang_target_client_version_t vulkan;
  glslang_target_language_version_t spirv;
  spv_target_env environment;
};

constexpr auto targets = std::to_array<Target>({
    {GLSLANG_TARGET_VULKAN_1_0, GLSLANG_TARGET_SPV_1_0, SPV_ENV_VULKAN_1_0},
    {GLSLANG_TARGET_VULKAN_1_1, GLSLANG_TARGET_SPV_1_3, SPV_ENV_VULKAN_1_1},
    {GLSLANG_TARGET_VULKAN_1_2, GLSLANG_TARGET_SPV_1_5, SPV_ENV_VULKAN_1_2},
    {GLSLANG_TARGET_VULKAN_1_3, GLSLANG_TARGET_SPV_1_6, SPV_ENV_VULKAN_1_3},
});

}  // namespace

Words compile(const std::string& source, uint32_t vulkan_minor, DebugInfo debug_info) {
  [[maybe_unused]] static const int initialized = glslang_initialize_process();
  glslang_input_t input{};
  input.language = GLSLANG_SOURCE_GLSL;
  input.stage = GLSLANG_STAGE_COMPUTE;
  input.client = GLSLANG_CLIENT_VULKAN;
  input.client_version = targets.at(vulkan_minor).vulkan;
  input.target_language = GLSLANG_TARGET_SPV;
  input.target_language_version = targets.at(vulkan_minor).spirv;
  input.code = source.c_str();
  input.default_version = 460;
  input.default_profile = GLSLANG_NO_PROFILE;
  input.messages = static_cast<glslang_messages_t>(GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT |
                                                   (debug_info == DebugInfo::none ? 0 : GLSLANG_MSG_DEBUG_INFO_BIT));
  input.resource = glslang_default_resource();

  const auto shader = owned(glslang_shader_create(&input), glslang_shader_delete);
  glslang_shader_set_preprocessed_code(shader.get(), source.c_str());
  if (glslang_shader_parse(shader.get(), &input) == 0) throw Rejected(glslang_shader_get_info_log(shader.get()));
  const auto program = owned(glslang_program_create(), glslang_program_delete);
  glslang_program_add_shader(program.get(), shader.get());
  if (glslang_program_link(program.get(), input.messages) == 0)
    throw Rejected(glslang_program_get_info_log(program.get()));
  glslang_program_set_source_file(program.get(), input.stage, "random.comp");

  glslang_spv_options_t options{};
  options.disable_optimizer = true;
  options.generate_debug_info = debug_info == DebugInfo::lines;
  options.emit_nonsemantic_shader_debug_info = debug_info == DebugInfo::full;
  glslang_program_SPIRV_generate_with_options(program.get(), input.stage, &options);
  Words module(glslang_program_SPIRV_get_size(program.get()));
  glslang_program_SPIRV_get(program.get(), module.data());
  return module;
}

void validate(const Words& module, uint32_t vulkan_minor) {
  const auto context = owned(spvContextCreate(targets.at(vulkan_minor).environment), spvContextDestroy);
  const auto options = owned(spvValidatorOptionsCreate(), spvValidatorOptionsDestroy);
  spvValidatorOptionsSetFriendlyNames(options.get(), false);
  spv_const_binary_t binary{module.data(), module.size()};
  spv_diagnostic diagnostic = nullptr;
  const spv_result_t result = spvValidateWithOptions(context.get(), options.get(), &binary, &diagnostic);
  const auto owner = owned(diagnostic, spvDiagnosticDestroy);
  if (result != SPV_SUCCESS) throw Rejected(diagnostic != nullptr ? diagnostic->error : "not SPIR-V");
}

std::string disassemble(const Words& module) {
  const auto context = owned(spvContextCreate(targets.back().environment), spvContextDestroy);
  spv_text text = nullptr;
  const uint32_t options = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
  const spv_result_t result = spvBinaryToText(context.get(), module.data(), module.size(), options, &text, nullptr);
  const auto owner = owned(text, spvTextDestroy);
  if (result != SPV_SUCCESS) throw Rejected("the module cannot be disassembled");
  return {text->str, text->length};
}

Words run_spirv_opt(const Words& module, uint32_t vulkan_minor, std::string_view passes) {
  const auto optimizer = owned(spvOptimizerCreate(targets.at(vulkan_minor).environment), spvOptimizerDestroy);
  spvOptimizerSetMessageConsumer(optimizer.get(), [](auto, auto, auto, auto) {});
  std::istringstream flags{std::string(passes)};
  for (std::string flag; flags >> flag;) {
    if (!spvOptimizerRegisterPassFromFlag(optimizer.get(), flag.c_str()))
      throw std::logic_error("spirv-opt has no " + flag);
  }
  const auto options = owned(spvOptimizerOptionsCreate(), spvOptimizerOptionsDestroy);
  spvOptimizerOptionsSetRunValidator(options.get(), false);
  spv_binary binary = nullptr;
  const spv_result_t result = spvOptimizerRun(optimizer.get(), module.data(), module.size(), &binary, options.get());
  const auto owner = owned(binary, spvBinaryDestroy);
  if (result != SPV_SUCCESS) throw Rejected("spirv-opt failed");
  return {binary->code, binary->code + binary->wordCount};
}

}  // namespace hone::random
