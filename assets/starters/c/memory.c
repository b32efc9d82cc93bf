/* There is no C library, but gcc calls these to copy and clear structures. */
#include <stddef.h>
#include <stdint.h>

#define KEPT __attribute__((used)) /* Even if the linker sees no call yet. */

typedef uint16_t __attribute__((may_alias)) Pair;

KEPT void *memcpy(void *to, const void *from, size_t size) {
  if (((uintptr_t)to | (uintptr_t)from | size) & 1) {
    while (size--) ((char *)to)[size] = ((const char *)from)[size];
  } else {
    for (size /= 2; size--;) ((Pair *)to)[size] = ((const Pair *)from)[size];
  }
  return to;
}

KEPT void *memset(void *to, int value, size_t size) {
  while (size--) ((char *)to)[size] = value;
  return to;
}
