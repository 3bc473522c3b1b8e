// Chooses an image for each image type, and describes its texels.
#pragma once

#include <utility>

#include "plan.h"

namespace hone::check {

// The image, and the shape of its texels as a copy to a buffer lays them out.
std::pair<ImagePlan, Shape> plan_image(const ImageType& type, bool compares_depth);

// The format with four 32-bit components of that kind.
VkFormat vector_format(Kind kind);

}  // namespace hone::check
