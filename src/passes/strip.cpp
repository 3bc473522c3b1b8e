// Drops what the user has asked to lose: debug information, or the interface that nothing uses.
#include "passes/passes.h"

namespace hone {
namespace {

// Outputs belong to the next stage as well, and some inputs turn on sample shading by being there.
bool matters_unused(const Module& module, const Node* variable) {
  if (storage_of(variable) == StorageClass::Output || module.find_decoration(variable, Decoration::Sample) != nullptr)
    return true;
  const Node* built_in = module.find_decoration(variable, Decoration::BuiltIn);
  return built_in != nullptr && (BuiltIn{mask_of(built_in, 1)} == BuiltIn::SampleId ||
                                 BuiltIn{mask_of(built_in, 1)} == BuiltIn::SamplePosition);
}

// The NV ray instructions name a payload by its location, and not by its id.
bool is_named_by_location(const Node* variable) { return pool_of(storage_of(variable)) == Pool::payload; }

}  // namespace

bool strip_debug(Context& context) {
  Module& module = context.module;
  module.remove_names();
  // The language stays: drivers choose workarounds by it.
  std::erase_if(module.sources, [](const Node* source) { return source->op != Op::Source; });
  module.sources.resize(std::min<size_t>(module.sources.size(), 1));
  for (Node* source : module.sources) source->size = 2;
  std::ranges::fill(module.locations, Location{});
  if (module.debug_set == nullptr) return true;
  std::erase_if(module.retained,
                [&](const Node* node) { return node->op == Op::NonSemantic && (*node)[0] == module.debug_set; });
  for (Function* function : module.functions) {
    function->debug_function = nullptr;
    for (Node* node : nodes_of(function)) {
      if (is_debug(node)) unlink(node);
    }
  }
  return true;
}

bool strip_unused(Context& context) {
  Module& module = context.module;
  boost::unordered_flat_set<const Node*> used;
  for (Function* function : module.functions) {
    for (const Node* node : nodes_of(function)) {
      for (Node* value : node->from(is_debug(node) ? node->size : 0)) {
        if (is_variable(resolve(value)->op)) used.insert(resolve(value));
      }
    }
  }
  const auto is_unused = [&](const Node* variable) {
    return !used.contains(variable) && !matters_unused(module, variable) && !is_named_by_location(variable);
  };
  return std::erase_if(module.variables, is_unused) > 0;
}

}  // namespace hone
