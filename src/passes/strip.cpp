// Drops what the user has asked to lose: debug information, or the interface that nothing uses.
#include "passes/passes.h"

namespace hone {
namespace {

bool is_per_sample(std::optional<uint32_t> built_in) {
  return built_in && (BuiltIn{*built_in} == BuiltIn::SampleId || BuiltIn{*built_in} == BuiltIn::SamplePosition);
}

// Outputs belong to the next stage as well, some inputs are passed through to it, and some turn on sample shading by
// being there.
bool matters_unused(const Module& module, const Node* variable) {
  if (storage_of(variable) == StorageClass::Output || initializes_others(module, variable)) return true;
  for (const Decoration decoration : {Decoration::Sample, Decoration::PassthroughNV}) {
    if (module.find_decoration(variable, decoration) != nullptr ||
        members_with(module, resource_type(variable), decoration) > 0)
      return true;
  }
  const Type* block = resource_type(variable);
  for (uint32_t i = 0; storage_of(variable) == StorageClass::Input && block != nullptr && block->op == Op::TypeStruct &&
                       i < block->size;
       ++i) {
    if (is_per_sample(module.decoration_value(block, i, Decoration::BuiltIn))) return true;
  }
  return is_per_sample(module.decoration_value(variable, Decoration::BuiltIn));
}

// The NV ray instructions name a payload by its location, and not by its id.
bool is_named_by_location(const Node* variable) {
  const Pool pool = pool_of(storage_of(variable));
  return pool == Pool::payload || pool == Pool::incoming_payload;
}

bool is_spared(const Context& context, const Node* variable) {
  const auto lists = [&](const Node* entry_point) { return std::ranges::contains(*entry_point, variable); };
  return (context.settings.keeps_bindings &&
          context.module.find_decoration(variable, Decoration::Binding) != nullptr) ||
         (context.settings.keeps_interface && std::ranges::any_of(context.module.entry_points, lists));
}

bool is_for_reflection(const Node* note) {
  if (is_name(note)) return false;
  const bool is_of_member =
      note->op == Op::MemberDecorate || note->op == Op::MemberDecorateString || note->op == Op::MemberDecorateIdEXT;
  const Decoration decoration{literal_of(note, is_of_member ? 1 : 0)};
  return decoration == Decoration::UserSemantic || decoration == Decoration::UserTypeGOOGLE ||
         decoration == Decoration::CounterBuffer;
}

bool serves_non_semantic(const Node* extension) {
  const std::string_view name = text_of(words_of((*extension)[0]));
  return name == "SPV_KHR_non_semantic_info" || name == "SPV_GOOGLE_hlsl_functionality1" ||
         name == "SPV_GOOGLE_user_type" || name == "SPV_GOOGLE_decorate_string";
}

}  // namespace

bool strip_debug(Context& context) {
  Module& module = context.module;
  module.remove_all_notes(is_name);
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

bool strip_non_semantic(Context& context) {
  Module& module = context.module;
  module.remove_all_notes(is_for_reflection);
  std::erase_if(module.extensions, serves_non_semantic);
  std::erase_if(module.retained, [](const Node* node) { return node->op == Op::NonSemantic; });
  for (Location& location : module.locations)
    location = {location.line != nullptr && location.line->op == Op::Line ? location.line : nullptr};
  for (Function* function : module.functions) {
    function->debug_function = nullptr;
    for (Node* node : nodes_of(function)) {
      if (is_debug(node) || node->op == Op::NonSemantic) unlink(node);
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
    return !used.contains(variable) && !matters_unused(module, variable) && !is_named_by_location(variable) &&
           !is_spared(context, variable);
  };
  if (std::erase_if(module.variables, is_unused) == 0) return false;
  context.places.forget();
  return true;
}

}  // namespace hone
