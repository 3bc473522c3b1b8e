#pragma once

namespace hone::cli {

// Makes what is allocated from here on cheaper to touch. Only the process's speed depends on it.
void put_heap_on_huge_pages();

}  // namespace hone::cli
