// Compiles a program for a rig.
#pragma once

#include "rig.h"
#include "specialization.h"

namespace hone::check {

class Pipeline {
 public:
  // The rig must outlive the pipeline.
  Pipeline(const Rig& rig, const Program& program, const Specialization& specialization,
           VkPipelineCreateFlags flags = 0);

  VkPipeline handle() const { return handle_; }
  Bytes run(const Inputs& inputs, Order order = Order::Forward) const { return rig_.run(handle_, inputs, order); }

 private:
  const Rig& rig_;
  Objects objects_;
  VkPipeline handle_ = VK_NULL_HANDLE;
};

}  // namespace hone::check
