// Runs jobs in worker processes, so that a driver's crash or hang costs one run and not the rest.
//
// A worker keeps its device from job to job. The supervisor itself never loads a driver.
#pragma once

#include <functional>

#include "job.h"

namespace hone::check {

struct Result {
  Verdict verdict;
  std::string detail;
};

// Calls `report` for each job, in order, until it returns false.
void supervise(std::span<const Job> jobs, const Settings& settings, uint32_t worker_count,
               const std::function<bool(const Job&, const Result&)>& report);

}  // namespace hone::check
