/* What every libFuzzer target includes. It defines fuzz(), which gets the bytes as an input. */
#ifndef TOPOPIPE_FUZZ_H
#define TOPOPIPE_FUZZ_H

#include <stdlib.h>

#include "base/input.h"

static void fuzz(struct arena *arena, struct input *input);

/* A property that must hold for any input. */
static inline void require(bool holds)
{
	if (!holds)
		abort();
}

/* Opens `size` bytes as an input. Close it with input_close(). */
static inline void open_bytes(struct input *input, const void *bytes, size_t size,
			      struct report *report)
{
	FILE *file = size > 0 ? fmemopen((void *)bytes, size, "r") : fopen("/dev/null", "r");

	require(file);
	input_from_stream(input, file, "fuzz", report);
}

/* Whether an input that has not been read yet holds `wanted`. */
static inline bool holds_byte(struct input *input, int wanted)
{
	int byte;

	while ((byte = getc(input->file)) != EOF && byte != wanted)
		continue;
	rewind(input->file);
	return byte == wanted;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	struct arena arena = {0};
	struct report report = {.arena = &arena};
	struct input input;

	open_bytes(&input, bytes, size, &report);
	fuzz(&arena, &input);
	input_close(&input);
	arena_free(&arena);
	return 0;
}

#endif
