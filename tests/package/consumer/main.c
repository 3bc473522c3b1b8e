/* Optimizes a small module from standard input to standard output. */
#include <hone/hone.h>
#include <stdio.h>

int main(void) {
  static char bytes[1 << 20];
  hone_result* result;
  if (hone_optimize(bytes, fread(bytes, 1, sizeof bytes, stdin), nullptr, &result) != HONE_OK) return 1;
  fwrite(result->words, 4, result->word_count, stdout);
  hone_free_result(result);
  return 0;
}
