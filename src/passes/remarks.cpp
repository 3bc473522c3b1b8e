#include "passes/remarks.h"

#include <format>
#include <tuple>

#include "analysis/effects.h"
#include "ir/print.h"

namespace hone {

// A variable's name and the members on the way, as the source would spell them without indices.
std::string Remarks::name_of(const Place* place) const {
  std::string members;
  for (; place->parent != nullptr; place = place->parent) {
    const Type* whole = place->parent->type;
    const std::string_view member = whole != nullptr ? module_.name(whole, static_cast<uint32_t>(place->offset)) : "";
    if (!member.empty()) members = std::format(".{}{}", shortened(member), shortened(members));
  }
  const Node* variable = place->base != nullptr && is_variable(place->base->op) ? place->base : place->root->variable;
  std::string_view name = variable != nullptr ? module_.name(variable) : "";
  if (!name.empty()) return std::format("{}{}", shortened(name), members);
  if (!members.empty()) return members.substr(1);
  if (variable == nullptr) return place->root->is_shared ? "memory behind an address" : "memory behind a pointer";
  if (const Type* block = resource_type(variable); block != nullptr) name = module_.name(block);
  if (!name.empty()) return std::string(shortened(name));
  const std::optional<uint32_t> binding = module_.decoration_value(variable, Decoration::Binding);
  if (!binding) return std::format("a {} variable", hone::name_of(storage_of(variable)));
  return std::format("set {}, binding {}", module_.decoration_value(variable, Decoration::DescriptorSet).value_or(0),
                     *binding);
}

std::string Remarks::describe(const Node* cause) const {
  std::string text = is_write(cause)                                      ? "the store"
                     : is_read(cause)                                     ? "the coherent or volatile load"
                     : cause->op == Op::FunctionCall                      ? "the call"
                     : grammar(cause->op).category == OpCategory::barrier ? "the barrier"
                     : grammar(cause->op).category == OpCategory::atomic  ? "the atomic"
                     : cause->op == Op::Alias ? "an access"
                                              : std::format("Op{}", grammar(cause->op).name);
  const uint32_t line = source_line(module_, cause).line;
  return line != 0 ? std::format("{} on line {}", text, line) : text;
}

void Remarks::add_removed(const Node* access, const Place* place, const char* outcome) {
  const std::string name = name_of(place);
  const std::string text = std::format("{} `{}` {}", is_write(access) ? "store to" : "load of", name, outcome);
  removed_.push_back({Remark::removed, name, text, source_line(module_, access)});
}

void Remarks::add_kept(const Node* load, const Place* place, const Place* touched, const Node* cause) {
  const std::string name = name_of(place), other = name_of(touched);
  std::string reason;
  if (touched->root->is_wild) {
    reason = std::format("{} may change it", describe(cause));
    if (place->root->is_shared) reason += "; if the shader never writes it, mark it `restrict`";
  } else if (touched->root != place->root) {
    reason = std::format("{} writes `{}`, and `{}` may overlap `{}`; ", describe(cause), other, name, other);
    reason += place->root->variable != nullptr || touched->root->variable != nullptr ? "mark one `restrict`"
                                                                                     : "keep the value in a local";
  } else if (ancestor_at(touched, 0) != ancestor_at(place, 0) && touched->base != nullptr) {
    reason =
        std::format("{} writes `{}`, which may be the same memory; keep the value in a local", describe(cause), other);
  } else if (contains(touched, place) || contains(place, touched)) {
    reason = std::format("{} changes it", describe(cause));
  } else {
    reason = std::format("{} may write the same element; if the indices always differ, keep the value in a local",
                         describe(cause));
  }
  kept_[load] = {Remark::kept, name, std::format("load of `{}` stays: {}", name, reason), source_line(module_, load)};
}

void Remarks::add_kept(const Node* load, const Place* place, Observation observation) {
  const std::string name = name_of(place);
  const char* qualifier = observation == Observation::coherent ? "coherent" : "volatile";
  const std::string text =
      std::format("load of `{}` stays: it is `{}`; keep the value in a local if one read is enough", name, qualifier);
  kept_[load] = {Remark::kept, name, text, source_line(module_, load)};
}

std::vector<Remark> Remarks::finish() {
  std::vector<Remark> all = std::move(removed_);
  for (Function* function : std::span(module_.functions).first(kept_.empty() ? 0 : module_.functions.size())) {
    for (const Node* node : nodes_of(function)) {
      if (const auto found = kept_.find(node); found != kept_.end()) all.push_back(found->second);
    }
  }
  const auto key = [](const Remark& remark) {
    return std::tie(remark.source.file, remark.source.line, remark.kind, remark.text);
  };
  std::ranges::sort(all, {}, key);
  const auto same = [&](const Remark& a, const Remark& b) { return key(a) == key(b); };
  all.erase(std::unique(all.begin(), all.end(), same), all.end());
  return all;
}

}  // namespace hone
