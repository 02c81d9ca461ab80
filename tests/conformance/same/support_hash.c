/* HASH as a map: replacement, growth, deletion and iteration (in any order). */
#include <nodelib.h>

#include "probe.h"

typedef struct {
  int key, value;
} ENTRY;

static long freed_total;

static unsigned long numify(const void *entry, void *modulus) { return ((const ENTRY *)entry)->key % *(int *)modulus; }

static int compare(const void *a, const void *b, void *modulus) {
  (void)modulus;
  return ((const ENTRY *)a)->key - ((const ENTRY *)b)->key;
}

static ENTRY *entry(int key, int value) {
  ENTRY *made = malloc(sizeof *made);
  made->key = key;
  made->value = value;
  return made;
}

static void release(void *element) {
  freed_total += ((ENTRY *)element)->value;
  free(element);
}

static void survey(const char *label, HASH *hash) {
  HASH_NODE *node = NULL;
  int index = 0, count = 0;
  long keys = 0;
  ENTRY *found;
  while ((found = hash_iterate(hash, &index, &node))) {
    count++;
    keys += found->key;
  }
  printf("%s: used %lu, visited %d, keys %ld, cursor reset %d\n", label, hash->used, count, keys, !index && !node);
}

int main(void) {
  int i, modulus = 37;
  HASH *hash = hash_create(1, numify, compare, &modulus);
  ENTRY wanted = {250, 0}, *old;

  survey("new", hash);
  for (i = 0; i < 500; i++) hash_insert(hash, entry(i, 2 * i));
  survey("filled", hash);

  old = hash_search(hash, &wanted);
  hash_insert(hash, entry(250, -1));
  printf("replaced %d by %d\n", old->value, ((ENTRY *)hash_search(hash, &wanted))->value);
  free(old);

  for (wanted.key = 0; wanted.key < 500; wanted.key += 3) free(hash_delete(hash, &wanted));
  wanted.key = 9;
  printf("absent %d %d\n", !hash_search(hash, &wanted), !hash_delete(hash, &wanted));
  survey("thinned", hash);

  hash_do_func(hash, release);
  hash_clear(hash);
  printf("freed total %ld\n", freed_total);
  hash_insert(hash, &wanted);
  survey("reused", hash);
  hash_destroy(hash);

  printf("strings %lu %lu %lu\n", hash_string_numify(""), hash_string_numify("net"),
         hash_string_numify("a string that is longer than thirty-two characters"));
  return 0;
}
