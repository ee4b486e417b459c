#include "slurm/block_sizes.h"

#include "base/hostlist.h"
#include "base/parse.h"

const char *block_sizes_parse(struct arena *arena, const char *list, struct ints *sizes)
{
	do {
		int size;

		if (!take_number(&list, HOSTLIST_NAME_LIMIT, &size) || size == 0)
			return "give numbers from 1 to 1000000, such as 16,64";
		ints_add(arena, sizes, size);

		int blocks = size / sizes->at[0];

		if (sizes->at[0] > BASE_SIZE_LIMIT)
			return "the first size must be at most 65535";
		if (sizes->count > 1 && size <= sizes->at[sizes->count - 2])
			return "each size must be larger than the one before";
		if (size % sizes->at[0] != 0 || (blocks & (blocks - 1)) != 0 || blocks > SPAN_LIMIT)
			return "each size must be the first times a power of two, up to 32768";
	} while (take(&list, ","));
	return *skip_blanks(list) ? "give numbers with commas between them, such as 16,64" : NULL;
}

const char *block_sizes_string(struct arena *arena, struct ints sizes)
{
	struct text text = {.arena = arena};

	for (int i = 0; i < sizes.count; i++)
		text_printf(&text, "%s%d", i > 0 ? "," : "", sizes.at[i]);
	return text_string(&text);
}

struct ints block_sizes_doubling(struct arena *arena, int base, int top)
{
	struct ints sizes = {0};

	for (int blocks = 1; blocks <= top && base <= HOSTLIST_NAME_LIMIT / blocks; blocks *= 2)
		ints_add(arena, &sizes, base * blocks);
	return sizes;
}
