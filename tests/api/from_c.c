/* hone.h is for C programs too: this one optimizes a module and says how many words came out. */
#include <hone/hone.h>

size_t count_optimized_words_in_c(const uint32_t* words, size_t count) {
  hone_result* result = nullptr;
  if (hone_optimize(words, count * sizeof *words, nullptr, &result) != HONE_OK) return 0;
  count = result->word_count;
  hone_free_result(result);
  return count;
}
