// The table of image formats, and the sizes of made-up images.
#include "texels.h"

#include <algorithm>
#include <array>
#include <format>

namespace hone::check {
namespace {

struct Format {
  spv::ImageFormat spirv;
  VkFormat vulkan;
  uint32_t components;
  Kind kind;
  uint32_t bits;
};

using enum spv::ImageFormat;

// A packed or signed normalized texel counts as plain integers.
constexpr auto formats = std::to_array<Format>({
    {Rgba32f, VK_FORMAT_R32G32B32A32_SFLOAT, 4, Kind::Float, 32},
    {Rgba32i, VK_FORMAT_R32G32B32A32_SINT, 4, Kind::Signed, 32},
    {Rgba32ui, VK_FORMAT_R32G32B32A32_UINT, 4, Kind::Unsigned, 32},
    {Rg32f, VK_FORMAT_R32G32_SFLOAT, 2, Kind::Float, 32},
    {Rg32i, VK_FORMAT_R32G32_SINT, 2, Kind::Signed, 32},
    {Rg32ui, VK_FORMAT_R32G32_UINT, 2, Kind::Unsigned, 32},
    {R32f, VK_FORMAT_R32_SFLOAT, 1, Kind::Float, 32},
    {R32i, VK_FORMAT_R32_SINT, 1, Kind::Signed, 32},
    {R32ui, VK_FORMAT_R32_UINT, 1, Kind::Unsigned, 32},
    {Rgba16f, VK_FORMAT_R16G16B16A16_SFLOAT, 4, Kind::Float, 16},
    {Rgba16i, VK_FORMAT_R16G16B16A16_SINT, 4, Kind::Signed, 16},
    {Rgba16ui, VK_FORMAT_R16G16B16A16_UINT, 4, Kind::Unsigned, 16},
    {Rgba16, VK_FORMAT_R16G16B16A16_UNORM, 4, Kind::Normalized, 16},
    {Rgba16Snorm, VK_FORMAT_R16G16B16A16_SNORM, 4, Kind::Signed, 16},
    {Rg16f, VK_FORMAT_R16G16_SFLOAT, 2, Kind::Float, 16},
    {Rg16i, VK_FORMAT_R16G16_SINT, 2, Kind::Signed, 16},
    {Rg16ui, VK_FORMAT_R16G16_UINT, 2, Kind::Unsigned, 16},
    {Rg16, VK_FORMAT_R16G16_UNORM, 2, Kind::Normalized, 16},
    {Rg16Snorm, VK_FORMAT_R16G16_SNORM, 2, Kind::Signed, 16},
    {R16f, VK_FORMAT_R16_SFLOAT, 1, Kind::Float, 16},
    {R16i, VK_FORMAT_R16_SINT, 1, Kind::Signed, 16},
    {R16ui, VK_FORMAT_R16_UINT, 1, Kind::Unsigned, 16},
    {R16, VK_FORMAT_R16_UNORM, 1, Kind::Normalized, 16},
    {R16Snorm, VK_FORMAT_R16_SNORM, 1, Kind::Signed, 16},
    {Rgba8i, VK_FORMAT_R8G8B8A8_SINT, 4, Kind::Signed, 8},
    {Rgba8ui, VK_FORMAT_R8G8B8A8_UINT, 4, Kind::Unsigned, 8},
    {Rgba8, VK_FORMAT_R8G8B8A8_UNORM, 4, Kind::Normalized, 8},
    {Rgba8Snorm, VK_FORMAT_R8G8B8A8_SNORM, 4, Kind::Signed, 8},
    {Rg8i, VK_FORMAT_R8G8_SINT, 2, Kind::Signed, 8},
    {Rg8ui, VK_FORMAT_R8G8_UINT, 2, Kind::Unsigned, 8},
    {Rg8, VK_FORMAT_R8G8_UNORM, 2, Kind::Normalized, 8},
    {Rg8Snorm, VK_FORMAT_R8G8_SNORM, 2, Kind::Signed, 8},
    {R8i, VK_FORMAT_R8_SINT, 1, Kind::Signed, 8},
    {R8ui, VK_FORMAT_R8_UINT, 1, Kind::Unsigned, 8},
    {R8, VK_FORMAT_R8_UNORM, 1, Kind::Normalized, 8},
    {R8Snorm, VK_FORMAT_R8_SNORM, 1, Kind::Signed, 8},
    {Rgb10A2, VK_FORMAT_A2B10G10R10_UNORM_PACK32, 1, Kind::Unsigned, 32},
    {Rgb10a2ui, VK_FORMAT_A2B10G10R10_UINT_PACK32, 1, Kind::Unsigned, 32},
    {R11fG11fB10f, VK_FORMAT_B10G11R11_UFLOAT_PACK32, 1, Kind::Unsigned, 32},
});
constexpr Format depth_format{Unknown, VK_FORMAT_D32_SFLOAT, 1, Kind::Float, 32};

constexpr uint32_t texel_buffer_length = 1024;
constexpr uint32_t sampled_levels = 3;

const Format& widest_format(Kind kind) { return *std::ranges::find(formats, kind, &Format::kind); }

const Format& format_of(const ImageType& type) {
  const auto* found = std::ranges::find(formats, type.format, &Format::spirv);
  return found != formats.end() ? *found : widest_format(type.sampled_kind);
}

// The sides differ where they may, so that swapped coordinates show.
ImagePlan geometry_of(const ImageType& type) {
  const auto pick = [&](VkImageViewType single, VkImageViewType array, VkExtent3D extent, uint32_t faces) {
    return ImagePlan{
        .view_type = type.arrayed ? array : single, .extent = extent, .layers = type.arrayed ? 2 * faces : faces};
  };
  switch (type.dim) {
    case spv::Dim::Dim1D: return pick(VK_IMAGE_VIEW_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY, {64, 1, 1}, 1);
    case spv::Dim::Dim2D: return pick(VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, {32, 24, 1}, 1);
    case spv::Dim::Cube: return pick(VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, {8, 8, 1}, 6);
    case spv::Dim::Dim3D: return {.view_type = VK_IMAGE_VIEW_TYPE_3D, .extent = {16, 12, 4}};
    case spv::Dim::Buffer: return {.extent = {texel_buffer_length, 1, 1}};
    default: throw Unsupported(std::format("{} images are not supported", spv::DimToString(type.dim)));
  }
}

Shape level_shape(const ImagePlan& image, const Format& format, uint32_t level) {
  Shape shape = array_of(scalar_shape(format.kind, format.bits), format.components);
  for (const uint32_t side : {image.extent.width, image.extent.height, image.extent.depth}) {
    if (side > 1) shape = array_of(std::move(shape), side >> level);
  }
  return image.layers > 1 ? array_of(std::move(shape), image.layers) : shape;
}

}  // namespace

std::pair<ImagePlan, Shape> plan_image(const ImageType& type, bool compares_depth) {
  const Format& format = compares_depth ? depth_format : format_of(type);
  ImagePlan image = geometry_of(type);
  image.format = format.vulkan;
  if (compares_depth) image.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
  if (type.multisampled) {
    if (type.storage) throw Unsupported("multisampled storage images are not supported");
    // Such an image cannot be copied to, so each layer is cleared to one texel.
    image.samples = VK_SAMPLE_COUNT_4_BIT;
    return {image, array_of(array_of(scalar_shape(type.sampled_kind, 32), 4), image.layers)};
  }
  if (type.storage || type.dim == spv::Dim::Buffer) return {image, level_shape(image, format, 0)};
  Shape levels;
  image.level_offsets.clear();
  for (uint32_t level = 0; level < sampled_levels; ++level) {
    image.level_offsets.push_back(append_member(levels, std::to_string(level), level_shape(image, format, level)));
  }
  return {image, levels};
}

VkFormat vector_format(Kind kind) { return widest_format(kind).vulkan; }

}  // namespace hone::check
