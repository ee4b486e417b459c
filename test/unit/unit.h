/* What every unit test includes: cmocka, an arena, and seeded random numbers. */
#ifndef TOPOPIPE_UNIT_H
#define TOPOPIPE_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

static struct arena arena;

static inline int free_arena(void **state)
{
	(void)state;
	arena_free(&arena);
	return 0;
}

/* The same sequence in every run. */
static inline int random_below(int limit)
{
	static uint64_t seed = 1;

	seed = seed * 6364136223846793005U + 1442695040888963407U;
	return (int)((seed >> 33) % (uint64_t)limit);
}

#endif
