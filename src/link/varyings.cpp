// Removes the components of varyings that need not travel.
//
// A component goes if the consumer never reads it, if every store gives it the same constant, or if
// another one is stored with the same values at the same places and is interpolated alike. Where no store
// has run a component is undefined, so any value will do. A variable that loses a component is replaced, on
// both sides, by one variable for each of its leaves that still has any, at that leaf's location.
#include <map>

#include "link/debug.h"
#include "link/link.h"
#include "link/redirect.h"
#include "passes/passes.h"

namespace hone::linker {
namespace {

// Each leaf of a variable looks at each of its uses.
constexpr size_t max_studied = 1 << 20;

// A scalar, or one lane of a vector.
struct Source {
  Node* value;
  uint32_t lane = 0;
};

// Looks through the instructions that only move lanes about.
Source trace(Source source) {
  for (;;) {
    const Node* node = source.value = resolve(source.value);
    if (node->op == Op::CompositeExtract && node->size == 2 && is_plain_vector(operand(node, 0)->type)) {
      source = {(*node)[0], literal_of(node, 1)};
    } else if (node->op == Op::CompositeInsert && node->size == 3) {
      source = literal_of(node, 2) == source.lane ? Source{(*node)[0]} : Source{(*node)[1], source.lane};
    } else if (node->op == Op::VectorShuffle && is_plain(operand(node, 0)->type) && is_plain(operand(node, 1)->type)) {
      const uint32_t lane = literal_of(node, 2 + source.lane), count = operand(node, 0)->type->shape.lanes;
      if (lane == UINT32_MAX) return source;
      source = lane < count ? Source{(*node)[0], lane} : Source{(*node)[1], lane - count};
    } else if ((node->op == Op::CompositeConstruct || node->op == Op::ConstantComposite) &&
               std::ranges::all_of(*node, is_plain, &Node::type)) {
      uint32_t part = 0;
      while (source.lane >= operand(node, part)->type->shape.lanes)
        source.lane -= operand(node, part++)->type->shape.lanes;
      source.value = (*node)[part];
    } else {
      return source;
    }
  }
}

// Null unless the aggregate is put together in plain sight.
Node* member_of(Node* aggregate, std::span<const uint32_t> path) {
  for (const uint32_t index : path) {
    if (!is_list(aggregate) || aggregate->type->op == Op::TypeVector) return nullptr;
    aggregate = operand(aggregate, index);
  }
  return aggregate;
}

// Interpolating an infinity gives NaN.
bool survives_interpolation(const Node* constant) {
  constexpr uint64_t exponent = 0x7F800000;
  return constant->type->shape.kind != ScalarKind::floating || (bits_of(constant) & exponent) != exponent;
}

bool has_constant_indices(const Port& port, const Use& use) {
  const Type* type = port.type;
  for (const Node* index : port.within_vertex(use.path)) {
    if (index->op != Op::Constant || bits_of(index) >= element_count(type)) return false;
    type = element_type(type, bits_of(index));
  }
  return true;
}

bool can_split(const Port& port) {
  return !port.escapes && initializer_of(port.variable) == nullptr &&
         port.uses.size() * port.leaves.size() <= max_studied &&
         std::ranges::all_of(port.leaves, [](const Leaf& leaf) { return leaf.type->shape.width == 32; }) &&
         std::ranges::all_of(port.uses, [&](const Use& use) { return has_constant_indices(port, use); });
}

// Whether the indices lead to the leaf, into it, or to something around it.
bool touches(Nodes indices, const Leaf& leaf) {
  const auto is_same = [](const Node* index, uint32_t step) { return bits_of(index) == step; };
  const auto [index, step] = std::ranges::mismatch(indices, leaf.path, is_same);
  return index == indices.end() || step == leaf.path.end();
}

std::optional<uint32_t> lane_named(Nodes indices, const Leaf& leaf) {
  return indices.size() > leaf.path.size() ? std::optional<uint32_t>(bits_of(indices.back())) : std::nullopt;
}

struct Write {
  uint32_t stretch;
  Node* vertex;
  Source source;

  auto key() const { return std::tie(stretch, vertex, source.value, source.lane); }
  bool operator<(const Write& other) const { return key() < other.key(); }
};

struct Varying;

struct Component {
  enum class Fate : uint8_t { unread, constant, duplicate, kept };

  Varying* varying = nullptr;
  Fate fate = Fate::unread;
  bool is_read_back = false;  // by the producer, from memory that other invocations share
  bool is_opaque = false;     // some store's value cannot be told
  const Use* first_store = nullptr;
  std::vector<Write> writes;
  uint64_t bits = 0;                    // of a constant
  const Component* original = nullptr;  // of a duplicate
  uint32_t new_lane = 0;                // of one that is kept
};
using Fate = Component::Fate;

enum Side : uint8_t { output_side, input_side };

// A leaf of an output, with the leaf of the input that it feeds.
struct Varying {
  std::array<const Leaf*, 2> leaves{};  // by side; the input's may be null
  std::array<Component, max_lanes> all_components;
  bool has_duplicates = false;
  bool has_input_vertices = false;
  uint32_t kept = 0;
  std::array<Node*, 2> variables{};  // that replace it, by side
  Node* shadow = nullptr;            // a private copy, for a producer that reads what it wrote

  std::span<Component> components() { return std::span(all_components).first(leaves[output_side]->lanes()); }
};

// An output that can be split, as can its partner if it has one.
struct Channel {
  const Port* output;
  std::vector<Varying> varyings;  // by leaf
};

class Trimmer {
 public:
  Trimmer(Module& producer, Module& consumer, const LaneMasks& needed)
      : producer_(producer), consumer_(consumer), needed_(needed), is_shared_(shares_outputs(producer)) {}

  Changes run() {
    Interface outputs = find_interface(producer_, StorageClass::Output);
    Interface inputs = find_interface(consumer_, StorageClass::Input);
    if (!outputs.is_understood || !inputs.is_understood) return {};
    const auto is_idle = [](const Port& port) { return !port.leaves.empty() && !port.is_pinned && !port.is_used(); };
    for (const Port& input : inputs.ports) {
      if (is_idle(input)) remove_port(consumer_, input);
    }
    std::erase_if(inputs.ports, is_idle);
    pair_ports(outputs, inputs);
    for (const Port& output : outputs.ports) consider(output);
    merge_duplicates();
    std::erase_if(channels_, is_intact);
    for (Channel& channel : channels_) add_variables(channel);
    for (Channel& channel : channels_) rewrite(channel);
    return changes_;
  }

 private:
  void consider(const Port& output) {
    if (output.leaves.empty() || output.is_pinned || output.escapes) return;
    if (output.partner == nullptr && !output.is_loaded()) {
      remove_port(producer_, output);
      changes_.producer |= output.is_used();
    } else if (can_split(output) && (output.partner == nullptr || can_split(*output.partner))) {
      Channel& channel = channels_.emplace_back(Channel{&output, std::vector<Varying>(output.leaves.size())});
      for (size_t leaf = 0; leaf < output.leaves.size(); ++leaf) study(output, leaf, channel.varyings[leaf]);
    }
  }

  // Calls `visit` with each use of a leaf, the indices within the vertex, and each lane that it touches.
  template <class Visit>
  static void for_each_lane(const Port& port, const Leaf& leaf, Visit visit) {
    for (const Use& use : port.uses) {
      const Nodes indices = port.within_vertex(use.path);
      if (!touches(indices, leaf)) continue;
      const std::optional<uint32_t> named = lane_named(indices, leaf);
      for (uint32_t lane = 0; lane < leaf.lanes(); ++lane) {
        if (named.value_or(lane) == lane) visit(use, indices, lane);
      }
    }
  }

  void study(const Port& output, size_t index, Varying& varying) const {
    const Leaf& leaf = *(varying.leaves[output_side] = &output.leaves[index]);
    if (const Port* input = output.partner) {
      varying.leaves[input_side] = &input->leaves[index];
      varying.has_input_vertices = input->vertices != nullptr;
      for_each_lane(*input, input->leaves[index], [&](const Use& use, Nodes, uint32_t lane) {
        if (!is_plain_vector(use.node->type) || (needed_.at(use.node) >> lane & 1) != 0)
          varying.components()[lane].fate = Fate::kept;
      });
    }
    for_each_lane(output, leaf, [&](const Use& use, Nodes indices, uint32_t lane) {
      Component& component = varying.components()[lane];
      if (use.node->op == Op::Load) {
        component.is_read_back = is_shared_;
        return;
      }
      if (component.first_store == nullptr) component.first_store = &use;
      const std::span rest =
          std::span(leaf.path.data(), leaf.path.size()).subspan(std::min(indices.size(), leaf.path.size()));
      Node* value = output.vertices != nullptr && use.path.empty() ? nullptr : member_of(operand(use.node, 1), rest);
      component.is_opaque |= value == nullptr;
      if (value == nullptr) return;
      component.writes.push_back(
          {use.stretch, output.vertex_of(use.path), trace({value, is_plain_vector(value->type) ? lane : 0})});
    });
    for (Component& component : varying.components()) {
      component.varying = &varying;
      if (component.is_read_back) component.fate = Fate::kept;
      if (is_replaceable(component)) find_constant(component);
    }
  }

  static bool is_replaceable(const Component& component) {
    return component.fate == Fate::kept && !component.is_read_back && !component.is_opaque;
  }

  static void find_constant(Component& component) {
    const Node* constant = nullptr;
    for (const Write& write : component.writes) {
      const Node* value = write.source.value;
      if (value->op != Op::Constant || !survives_interpolation(value) || (constant != nullptr && value != constant))
        return;
      constant = value;
    }
    component.fate = Fate::constant;
    component.bits = constant != nullptr ? bits_of(constant) : 0;
  }

  // Stores in one stretch run together. In a stage that makes one vertex, a store at the top level also
  // runs whenever a later one there does, so the earliest of a kind is the one to keep.
  void merge_duplicates() {
    std::vector<Component*> candidates;
    for (Channel& channel : channels_) {
      for (Varying& varying : channel.varyings) {
        for (Component& component : varying.components()) {
          if (is_replaceable(component)) candidates.push_back(&component);
        }
      }
    }
    std::ranges::stable_sort(candidates, {},
                             [](const Component* component) { return component->first_store->position; });
    const bool makes_one_vertex = !is_shared_ && !producer_.has(ExecutionModel::Geometry);
    std::map<std::tuple<uint32_t, uint32_t, bool, std::vector<Write>>, Component*> originals;
    for (Component* component : candidates) {
      if (makes_one_vertex && component->writes.size() == 1 && component->first_store->is_top_level)
        component->writes[0].stretch = 0;
      const auto [output, input] = component->varying->leaves;
      const auto [found, is_new] = originals.try_emplace(
          {output->qualifiers, input->qualifiers, component->varying->has_input_vertices, std::move(component->writes)},
          component);
      if (is_new) continue;
      component->fate = Fate::duplicate;
      component->original = found->second;
      found->second->varying->has_duplicates = true;
    }
  }

  static bool is_intact(Channel& channel) {
    return std::ranges::all_of(channel.varyings, [](Varying& varying) {
      return !varying.has_duplicates &&
             std::ranges::count(varying.components(), Fate::kept, &Component::fate) == std::ssize(varying.components());
    });
  }

  void add_variables(Channel& channel) {
    const Port& output = *channel.output;
    const bool needs_shadows = !is_shared_ && output.is_loaded();
    for (Varying& varying : channel.varyings) {
      std::string swizzle = ".";
      for (uint32_t lane = 0; lane < varying.components().size(); ++lane) {
        if (varying.components()[lane].fate != Fate::kept) continue;
        varying.components()[lane].new_lane = varying.kept++;
        swizzle += "xyzw"[lane];
      }
      if (needs_shadows)
        varying.shadow = add_variable(producer_, StorageClass::Private, varying.leaves[output_side]->type);
      if (varying.kept == 0) continue;
      const auto add = [&](Module& module, Side side, const Port& port) {
        Leaf leaf = *varying.leaves[side];
        if (!leaf.name.empty() && varying.kept < leaf.lanes()) leaf.name += swizzle;
        leaf.type = module.vector_type(scalar_type(leaf.type), varying.kept);
        varying.variables[side] = add_varying(module, storage_of(port.variable), leaf, port.vertices);
        describe_piece(module, port.variable, varying.variables[side]);
      };
      add(producer_, output_side, output);
      if (output.partner != nullptr) add(consumer_, input_side, *output.partner);
    }
  }

  // One leaf of one vertex, or a single lane of that.
  struct Target {
    Varying& varying;
    Node* vertex;
    std::optional<uint32_t> lane;
  };

  void rewrite(Channel& channel) {
    rewrite(producer_, channel, *channel.output, output_side);
    changes_.producer = true;
    if (channel.output->partner == nullptr) return;
    rewrite(consumer_, channel, *channel.output->partner, input_side);
    changes_.consumer = true;
  }

  static void rewrite(Module& module, Channel& channel, const Port& port, Side side) {
    const auto target_of = [&](const Path& path) {
      const Nodes indices = port.within_vertex(path);
      const auto leaf = std::ranges::find_if(port.leaves, [&](const Leaf& each) { return touches(indices, each); });
      return Target{channel.varyings[leaf - port.leaves.begin()], port.vertex_of(path), lane_named(indices, *leaf)};
    };
    redirect(module, port,
             {[](const Path&, const Type* type) { return is_plain(type); },
              [&](const Builder& builder, const Path& path, Type* type) {
                return load(builder, target_of(path), side, type);
              },
              [&](const Builder& builder, const Path& path, Node* value) { store(builder, target_of(path), value); }});
  }

  static Node* shadow_pointer(const Builder& builder, const Target& target) {
    return pointer_to(builder, target.varying.shadow, {target.lane ? builder.module.index(*target.lane) : nullptr});
  }

  static Node* lane_pointer(const Builder& builder, const Component& component, Side side, Node* vertex) {
    const Varying& varying = *component.varying;
    return pointer_to(builder, varying.variables[side],
                      {vertex, varying.kept > 1 ? builder.module.index(component.new_lane) : nullptr});
  }

  static Node* load(const Builder& builder, const Target& target, Side side, Type* type) {
    if (side == output_side && target.varying.shadow != nullptr) return builder.load(shadow_pointer(builder, target));
    const auto load_lane = [&](uint32_t lane) {
      const Component& component = target.varying.components()[lane];
      if (component.fate == Fate::unread) return builder.module.undefined(scalar_type(type));
      if (component.fate == Fate::constant) return builder.module.constant(scalar_type(type), component.bits);
      const Component& source = component.fate == Fate::duplicate ? *component.original : component;
      if (type->shape.lanes == 1) return builder.load(lane_pointer(builder, source, side, target.vertex));
      Node* whole = builder.load(pointer_to(builder, source.varying->variables[side], {target.vertex}));
      return source.varying->kept == 1 ? whole : builder.extract(whole, source.new_lane);
    };
    if (type->shape.lanes == 1) return load_lane(target.lane.value_or(0));
    std::vector<Node*> lanes(type->shape.lanes);
    for (uint32_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] = load_lane(lane);
    return builder.add(Op::CompositeConstruct, type, lanes);
  }

  static void store(const Builder& builder, const Target& target, Node* value) {
    Varying& varying = target.varying;
    if (varying.shadow != nullptr) builder.store(shadow_pointer(builder, target), value);
    if (value->type->shape.lanes == 1) {
      const Component& component = varying.components()[target.lane.value_or(0)];
      if (component.fate == Fate::kept)
        builder.store(lane_pointer(builder, component, output_side, target.vertex), value);
      return;
    }
    std::vector<Node*> lanes;
    for (uint32_t lane = 0; lane < value->type->shape.lanes; ++lane) {
      if (varying.components()[lane].fate == Fate::kept) lanes.push_back(builder.extract(value, lane));
    }
    if (lanes.empty()) return;
    Node* pointer = pointer_to(builder, varying.variables[output_side], {target.vertex});
    builder.store(pointer,
                  lanes.size() == 1 ? lanes[0] : builder.add(Op::CompositeConstruct, pointee(pointer->type), lanes));
  }

  Module& producer_;
  Module& consumer_;
  const LaneMasks& needed_;  // of the consumer's loads
  bool is_shared_;
  std::vector<Channel> channels_;
  Changes changes_;
};

}  // namespace

Changes trim_varyings(Context& producer, Context& consumer) {
  return Trimmer(producer.module, consumer.module, needed_lanes(consumer)).run();
}

}  // namespace hone::linker
