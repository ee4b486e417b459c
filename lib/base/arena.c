#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Small requests share a chunk, except under AddressSanitizer, which must see each one's end. */
#ifdef TOPOPIPE_SANITIZE
enum { CHUNK_SIZE = 0 };
#else
enum { CHUNK_SIZE = 64 * 1024 };
#endif

static _Noreturn void out_of_memory(void)
{
	fputs("topopipe: out of memory\n", stderr);
	exit(2);
}

static size_t product(size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
		out_of_memory();
	return bytes;
}

static void *add_block(struct arena *arena, size_t size)
{
	struct arena_block *block = calloc(1, sizeof *block + size);

	if (!block)
		out_of_memory();
	block->size = size;
	block->next = arena->blocks;
	if (block->next)
		block->next->previous = block;
	arena->blocks = block;
	return block->bytes;
}

static void *take(struct arena *arena, size_t size, size_t alignment)
{
	size_t padding = -(uintptr_t)arena->spare & (alignment - 1);

	if (size + 1 > CHUNK_SIZE / 8)
		return add_block(arena, size);
	if (padding + size >= arena->spare_size) {
		arena->spare = add_block(arena, CHUNK_SIZE);
		arena->spare_size = CHUNK_SIZE;
		padding = 0;
	}
	char *bytes = arena->spare + padding;

	arena->spare = bytes + size;
	arena->spare_size -= padding + size;
	return bytes;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
	return take(arena, product(count, size), alignof(max_align_t));
}

void *arena_resize(struct arena *arena, void *array, size_t count, size_t size)
{
	size_t needed = product(count, size);

	if (!array)
		return add_block(arena, needed);

	struct arena_block *block = (struct arena_block *)array - 1;

	needed += needed / 2 + 64;
	block = realloc(block, sizeof *block + needed);
	if (!block)
		out_of_memory();
	block->size = needed;
	*(block->previous ? &block->previous->next : &arena->blocks) = block;
	if (block->next)
		block->next->previous = block;
	return block->bytes;
}

char *arena_copy(struct arena *arena, const char *bytes, size_t length)
{
	return memcpy(take(arena, length + 1, 1), bytes, length);
}

char *arena_strdup(struct arena *arena, const char *string)
{
	return arena_copy(arena, string, strlen(string));
}

void arena_free(struct arena *arena)
{
	for (struct arena_block *block = arena->blocks, *next; block; block = next) {
		next = block->next;
		free(block);
	}
	*arena = (struct arena){0};
}
