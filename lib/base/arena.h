/*
 * Memory that is freed all at once.
 *
 * Everything in topopipe lives in an arena, so no type has a destructor. A function that needs
 * working memory declares `struct arena scratch = {0}` and frees it before it returns. Running
 * out of memory ends the process with a message and status 2.
 */
#ifndef TOPOPIPE_ARENA_H
#define TOPOPIPE_ARENA_H

#include <stdalign.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

struct arena_block {
	struct arena_block *previous, *next;
	size_t size;
	alignas(max_align_t) char bytes[];
};

/* All zeros is an empty arena. */
struct arena {
	struct arena_block *blocks;
	char *spare;
	size_t spare_size;
};

/* Returns `count` zeroed elements of `size` bytes; never NULL. */
void *arena_alloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* The slow half of arena_grow(). */
void *arena_resize(struct arena *arena, void *array, size_t count, size_t size)
	__attribute__((returns_nonnull));

/*
 * Returns `array`, moved if need be, with room for `count` elements; new room is not zeroed.
 * `array` is NULL or an earlier result of this function on the same arena.
 */
static inline void *arena_grow(struct arena *arena, void *array, size_t count, size_t size)
{
	if (array && count <= ((struct arena_block *)array - 1)->size / size)
		return array;
	return arena_resize(arena, array, count, size);
}

/* Copies `length` bytes and adds a NUL. */
char *arena_copy(struct arena *arena, const char *bytes, size_t length);
char *arena_strdup(struct arena *arena, const char *string);

/* Frees everything and leaves the arena empty. */
void arena_free(struct arena *arena);

#endif
