// Packs varyings into fewer locations, by their Location and Component decorations alone.
//
// The largest goes first, into the lowest location with room. Scalars and vectors share a location if they
// have the same scalar type and the same qualifiers on both sides. Anything else has its locations to itself.
#include <map>

#include "link/link.h"
#include "link/redirect.h"

namespace hone::linker {
namespace {

constexpr uint32_t full = 4;

// Equal for varyings that may share a location.
using Company = std::tuple<const Type*, uint32_t, uint32_t>;

struct Item {
  const Port* output;
  uint32_t rows;
  uint32_t width;  // in components
  Company company;
  uint32_t location = 0;
  uint32_t component = 0;
};

struct Row {
  uint32_t used = 0;
  Company company;
};

bool can_share(const Port& port) { return is_plain(port.type) && port.type->shape.width == 32; }

Item item_of(const Port& output) {
  const Leaf& first = output.leaves.front();
  const Port& input = output.partner != nullptr ? *output.partner : output;
  return {&output,
          output.leaves.back().last_location() + 1 - first.location,
          can_share(output) && can_share(input) ? first.lanes() : full,
          {scalar_type(first.type), first.qualifiers, input.leaves.front().qualifiers}};
}

void place(Item& item, std::map<uint32_t, Row>& rows) {
  const auto has_room = [&](uint32_t location) {
    const auto row = rows.find(location);
    return row == rows.end() || (row->second.company == item.company && row->second.used + item.width <= full);
  };
  for (uint32_t free = 0; free < item.rows;) {
    if (has_room(item.location + free)) {
      ++free;
    } else {
      item.location += std::exchange(free, 0) + 1;
    }
  }
  item.component = item.width == full ? item.output->leaves.front().component : rows[item.location].used;
  for (uint32_t row = item.location; row < item.location + item.rows; ++row)
    rows[row] = {rows[row].used + item.width, item.company};
}

}  // namespace

void pack_varyings(Module& producer, Module& consumer) {
  Interface outputs = find_interface(producer, StorageClass::Output);
  Interface inputs = find_interface(consumer, StorageClass::Input);
  if (!outputs.is_understood || !inputs.is_understood) return;
  pair_ports(outputs, inputs);

  std::vector<Item> items;
  std::map<uint32_t, Row> rows;
  const auto reserve = [&](const Port& port) {
    for (const Leaf& leaf : port.leaves) rows[leaf.location].used = rows[leaf.last_location()].used = full;
  };
  for (const Port& input : inputs.ports) {
    if (input.is_pinned) reserve(input);
  }
  for (const Port& output : outputs.ports) {
    const bool can_move = !output.leaves.empty() && !output.is_pinned && !output.has_placed_members &&
                          (output.partner == nullptr || !output.partner->has_placed_members);
    can_move ? items.push_back(item_of(output)) : reserve(output);
  }
  if (items.empty()) return;
  std::ranges::stable_sort(items, std::greater(), [](const Item& item) { return item.rows * item.width; });
  for (Item& item : items) place(item, rows);

  // A layout made by hand may be tighter still.
  const std::vector<uint32_t> before = locations_of(outputs);
  const uint32_t highest = rows.rbegin()->first;
  if (rows.size() > before.size() || highest > before.back() ||
      (rows.size() == before.size() && highest == before.back()))
    return;
  for (const Item& item : items) {
    set_location(producer, item.output->variable, item.location, item.component);
    if (const Port* input = item.output->partner)
      set_location(consumer, input->variable, item.location, item.component);
  }
}

}  // namespace hone::linker
