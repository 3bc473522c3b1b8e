// A pipeline's way from bytes to bytes: a job for each stage, with the linker between reading and writing.
#pragma once

#include "api/job.h"

namespace hone {

// A result with the storage that it points into.
struct OwnedLinkResult : hone_link_result {
  std::vector<std::unique_ptr<OwnedResult>> owned_stages;
  std::vector<hone_result> stage_storage;
  std::vector<hone_count> count_storage;
};

std::unique_ptr<OwnedLinkResult> link_modules(std::span<const hone_stage> inputs, const hone_options& options,
                                              const hone_link_options& link_options);

}  // namespace hone
