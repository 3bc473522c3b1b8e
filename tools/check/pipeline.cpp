// Fills in Vulkan's pipeline state. Every test passes and nothing blends, so attachments get what the stage wrote.
#include "pipeline.h"

#include "shaders.h"

namespace hone::check {
namespace {

using StageInfos = std::vector<VkPipelineShaderStageCreateInfo>;

VkResult create_compute(const Rig& rig, const StageInfos& stages, VkPipelineCreateFlags flags, VkPipeline& pipeline) {
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .flags = flags | VK_PIPELINE_CREATE_DISPATCH_BASE_BIT,
                                         .stage = stages[0],
                                         .layout = rig.layout()};
  return vkCreateComputePipelines(rig.device().handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
}

VkResult create_graphics(const Rig& rig, const StageInfos& stages, VkPipelineCreateFlags flags, VkPipeline& pipeline) {
  const Plan& plan = rig.plan();
  const VkVertexInputBindingDescription binding{
      .stride = plan.vertex_buffer ? plan.regions[*plan.vertex_buffer].shape.stride : 0};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = plan.vertex_buffer ? 1U : 0U,
      .pVertexBindingDescriptions = &binding,
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(plan.attributes.size()),
      .pVertexAttributeDescriptions = plan.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = plan.primitive.topology};
  const VkPipelineTessellationStateCreateInfo tessellation{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
      .patchControlPoints = plan.primitive.vertices};
  const VkViewport viewport{0, 0, picture_size, picture_size, 0, 1};
  const VkRect2D scissor{{0, 0}, {picture_size, picture_size}};
  const VkPipelineViewportStateCreateInfo viewports{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                    .viewportCount = 1,
                                                    .pViewports = &viewport,
                                                    .scissorCount = 1,
                                                    .pScissors = &scissor};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .rasterizerDiscardEnable = plan.captured ? VK_TRUE : VK_FALSE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};

  const VkStencilOpState replace{.passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = 0xFF};
  VkPipelineDepthStencilStateCreateInfo tests{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                              .depthCompareOp = VK_COMPARE_OP_ALWAYS,
                                              .front = replace,
                                              .back = replace};
  VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
  std::vector<VkFormat> formats;
  std::vector<VkPipelineColorBlendAttachmentState> masks;
  for (const Attachment& attachment : plan.attachments) {
    if (attachment.image.aspect == VK_IMAGE_ASPECT_DEPTH_BIT) {
      rendering.depthAttachmentFormat = attachment.image.format;
      tests.depthTestEnable = tests.depthWriteEnable = VK_TRUE;
    } else if (attachment.image.aspect == VK_IMAGE_ASPECT_STENCIL_BIT) {
      rendering.stencilAttachmentFormat = attachment.image.format;
      tests.stencilTestEnable = VK_TRUE;
    } else {
      formats.resize(attachment.location + 1);
      masks.resize(attachment.location + 1);
      formats.back() = attachment.image.format;
      masks.back().colorWriteMask = attachment.components;
    }
  }
  rendering.colorAttachmentCount = static_cast<uint32_t>(formats.size());
  rendering.pColorAttachmentFormats = formats.data();
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = rendering.colorAttachmentCount,
                                                  .pAttachments = masks.data()};

  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .flags = flags,
                                          .stageCount = static_cast<uint32_t>(stages.size()),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pTessellationState = &tessellation,
                                          .pViewportState = &viewports,
                                          .pRasterizationState = &rasterization,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &tests,
                                          .pColorBlendState = &blend,
                                          .layout = rig.layout()};
  return vkCreateGraphicsPipelines(rig.device().handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
}

}  // namespace

Pipeline::Pipeline(const Rig& rig, const Program& program, const Specialization& specialization,
                   VkPipelineCreateFlags flags)
    : rig_(rig), objects_(rig.device().handle()) {
  std::vector<VkSpecializationMapEntry> entries;
  std::vector<uint64_t> values;
  for (const auto& [number, value] : specialization) {
    entries.push_back({number, static_cast<uint32_t>(std::span(values).size_bytes()), value.size});
    values.push_back(value.pattern);
  }
  const VkSpecializationInfo constants{static_cast<uint32_t>(entries.size()), entries.data(),
                                       std::span(values).size_bytes(), values.data()};

  const std::vector<Shader> shaders = make_shaders(rig.plan(), program);
  StageInfos stages;
  for (const Shader& shader : shaders) {
    VkShaderModule module = objects_.make(vkCreateShaderModule, vkDestroyShaderModule,
                                          {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = std::span(shader.words).size_bytes(),
                                           .pCode = shader.words.data()});
    stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = stage_bit(shader.model),
                      .module = module,
                      .pName = shader.entry_point.c_str(),
                      .pSpecializationInfo = &constants});
  }
  const auto create = rig.plan().stages == VK_SHADER_STAGE_COMPUTE_BIT ? create_compute : create_graphics;
  require_success(create(rig, stages, flags, handle_), "compile a pipeline");
  objects_.adopt(handle_, vkDestroyPipeline);
}

}  // namespace hone::check
