// The library's edge: options in, messages and a status out, and no exception past it.
#include <hone/hone.h>

#include <cfenv>

#include "api/job.h"
#include "api/link.h"
#include "ir/error.h"

namespace hone {
namespace {

hone_status status_of(Fault fault) {
  switch (fault) {
    case Fault::invalid_input: return HONE_INVALID_INPUT;
    case Fault::unknown_feature: return HONE_UNKNOWN_FEATURE;
    case Fault::limit_exceeded: return HONE_LIMIT_EXCEEDED;
    case Fault::invalid_options: return HONE_INVALID_OPTIONS;
    case Fault::invalid_constant: return HONE_INVALID_CONSTANT;
    case Fault::internal: break;
  }
  return HONE_INTERNAL_ERROR;
}

// The caller's thread may flush denormals, round another way or trap, and folding computes on the host.
class DefaultFloats {
 public:
  DefaultFloats() { std::fegetenv(&saved_), std::fesetenv(FE_DFL_ENV); }
  DefaultFloats(const DefaultFloats&) = delete;
  DefaultFloats& operator=(const DefaultFloats&) = delete;
  ~DefaultFloats() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

template <class Work>
hone_status guarded(const hone_options& options, Work work) noexcept {
  const auto report = [&](hone_status status, const char* cause) {
    send(options, HONE_MESSAGE_ERROR, cause);
    return status;
  };
  try {
    const DefaultFloats floats;
    work();
    return HONE_OK;
  } catch (const Error& error) {
    return report(status_of(error.fault), error.what());
  } catch (const std::bad_alloc&) {
    return report(HONE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return report(HONE_INTERNAL_ERROR, error.what());
  }
}

}  // namespace
}  // namespace hone

hone_status hone_optimize(const void* bytes, size_t size, const hone_options* options, hone_result** result) {
  const hone_options chosen = options != nullptr ? *options : hone_options{};
  return hone::guarded(chosen, [&] {
    if (result != nullptr) *result = nullptr;
    if (result == nullptr || (bytes == nullptr && size != 0))
      hone::fail(hone::Fault::invalid_options, "a pointer is null");
    hone::Job job({static_cast<const std::byte*>(bytes), size}, chosen);
    job.optimize();
    *result = job.finish().release();
  });
}

void hone_free_result(hone_result* result) { delete static_cast<hone::OwnedResult*>(result); }

// Only words, so that each variant reads an IR of its own and threads share nothing that changes.
struct hone_prepared {
  std::vector<uint32_t> words;
};

hone_status hone_prepare(const void* bytes, size_t size, const hone_options* options, hone_prepared** prepared) {
  if (prepared != nullptr) *prepared = nullptr;
  hone_result* result = nullptr;
  const hone_status status = hone_optimize(bytes, size, options, prepared != nullptr ? &result : nullptr);
  if (status != HONE_OK || prepared == nullptr) return status;
  const std::unique_ptr<hone::OwnedResult> owned(static_cast<hone::OwnedResult*>(result));
  return hone::guarded(options != nullptr ? *options : hone_options{},
                       [&] { *prepared = new hone_prepared{std::move(owned->word_storage)}; });
}

hone_status hone_specialize(const hone_prepared* prepared, const hone_options* options, hone_result** result) {
  if (prepared != nullptr)
    return hone_optimize(prepared->words.data(), std::span(prepared->words).size_bytes(), options, result);
  if (result != nullptr) *result = nullptr;
  return hone::guarded(options != nullptr ? *options : hone_options{},
                       [] { hone::fail(hone::Fault::invalid_options, "a pointer is null"); });
}

void hone_free_prepared(hone_prepared* prepared) { delete prepared; }

hone_status hone_link(const hone_stage* stages, size_t stage_count, const hone_options* options,
                      const hone_link_options* link_options, hone_link_result** result) {
  const hone_options chosen = options != nullptr ? *options : hone_options{};
  return hone::guarded(chosen, [&] {
    if (result != nullptr) *result = nullptr;
    if (result == nullptr || stages == nullptr) hone::fail(hone::Fault::invalid_options, "a pointer is null");
    const hone_link_options linking = link_options != nullptr ? *link_options : hone_link_options{};
    *result = hone::link_modules({stages, stage_count}, chosen, linking).release();
  });
}

void hone_free_link_result(hone_link_result* result) { delete static_cast<hone::OwnedLinkResult*>(result); }

const char* hone_pass_name(size_t index) {
  return index < hone::all_passes().size() ? hone::all_passes()[index].name : nullptr;
}

const char* hone_pass_description(size_t index) {
  return index < hone::all_passes().size() ? hone::all_passes()[index].description : nullptr;
}

const char* hone_version() { return HONE_VERSION; }
