// The check of one job, as a worker process carries it out.
#pragma once

#include "device.h"
#include "job.h"

namespace hone::check {

// Goes on from `progress` until that is done or the worker is spoiled. It creates `device` when it first needs one.
// A step that outlasts the timeout ends the process by SIGALRM.
void judge(const Job& job, const Settings& settings, std::optional<Device>& device, Progress& progress);

// Accounts for a worker that died at `progress.step`: ends the job, or moves on to the next seed.
// `cause` completes a sentence, as "crashed" or "timed out" do.
void recover(Progress& progress, std::string_view cause);

}  // namespace hone::check
