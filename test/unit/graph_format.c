#include "unit.h"

#include <glob.h>
#include <stdlib.h>

#include "graph/format.h"

/* The text as a writer writes it, or else the reader's error. */
static const char *rewrite(const char *text)
{
	struct report report = {.arena = &arena};
	struct graph *graph = graph_create(&arena);
	struct input input;
	char *bytes;
	size_t size;

	input_from_stream(&input, fmemopen((void *)text, strlen(text), "r"), "vector", &report);

	bool ok = graph_read(graph, &input) && graph_normalize(graph, &report);

	input_close(&input);
	if (!ok)
		return report.error;

	FILE *file = open_memstream(&bytes, &size);

	graph_write(graph, file);
	fclose(file);
	text = arena_strdup(&arena, bytes);
	free(bytes);
	return text;
}

static char *read_file(const char *path)
{
	enum { MOST = 8192 };
	char *text = arena_alloc(&arena, MOST + 1, 1);
	FILE *file = fopen(path, "r");

	assert_non_null(file);
	size_t length = fread(text, 1, MOST, file);

	assert_true(length > 0 && length < MOST);
	fclose(file);
	return text;
}

static void valid_vectors_are_written_as_given(void **state)
{
	glob_t found;

	(void)state;
	assert_int_equal(glob("schemas/graph/valid/*.in", 0, NULL, &found), 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *path = found.gl_pathv[i];
		const char *expected =
			read_file(arena_printf(&arena, "%.*sout", (int)strlen(path) - 2, path));

		assert_string_equal(rewrite(read_file(path)), expected);
		assert_string_equal(rewrite(expected), expected);
	}
	globfree(&found);
}

static void invalid_vectors_are_refused_with_their_cause(void **state)
{
	glob_t found;

	(void)state;
	assert_int_equal(glob("schemas/graph/invalid/*.in", 0, NULL, &found), 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		char *text = read_file(found.gl_pathv[i]);
		const char *error = rewrite(text);

		text[strcspn(text, "\n")] = '\0';
		if (!strstr(error, text + 2))
			fail_msg("%s: %s", found.gl_pathv[i], error);
	}
	globfree(&found);
}

static void a_graph_cut_at_any_byte_is_refused(void **state)
{
	const char *whole = read_file("schemas/graph/valid/every-record.out");

	(void)state;
	for (size_t length = 1; length < strlen(whole); length++)
		assert_memory_equal(rewrite(arena_copy(&arena, whole, length)), "vector:", 7);
}

static const char *random_text(int seed_length)
{
	char bytes[24] = "x";

	for (int i = 0; i < seed_length; i++)
		bytes[i] = (char)(random_below(3) ? 'a' + random_below(3) : 1 + random_below(255));
	return escaped(&arena, bytes);
}

static struct strings random_records(void)
{
	struct strings lines = {0};

	for (int i = 0; i < 12; i++) {
		const char *id = arena_printf(&arena, "%s%d", random_text(2), i);

		strings_add(&arena, &lines,
			    arena_printf(&arena, "switch\t%s\tdesc=%s\n", id,
					 random_text(random_below(20))));
		strings_add(&arena, &lines, arena_printf(&arena, "switch\t%s\tlid=%d\n", id, i));
		strings_add(&arena, &lines,
			    arena_printf(&arena, "adapter\tH-%d\thost=%s\n", i, random_text(2)));
		strings_add(&arena, &lines,
			    arena_printf(&arena, "link\t%s\t%d\tH-%d\t1\n", id, random_below(12),
					 random_below(12)));
		strings_add(&arena, &lines, arena_printf(&arena, "novel\t%s\n", random_text(1)));
	}
	return lines;
}

static const char *shuffled(struct strings lines)
{
	struct text text = {.arena = &arena};

	for (int left = lines.count; left > 0; left--) {
		int pick = random_below(left);
		const char *line = lines.at[pick];

		lines.at[pick] = lines.at[left - 1];
		lines.at[left - 1] = line;
		text_add(&text, line);
	}
	return text_string(&text);
}

static void order_means_nothing_and_writing_is_stable(void **state)
{
	(void)state;
	for (int round = 0; round < 200; round++) {
		struct strings lines = random_records();
		const char *written = rewrite(shuffled(lines));

		assert_memory_equal(written, GRAPH_BEGIN, strlen(GRAPH_BEGIN));
		assert_string_equal(rewrite(shuffled(lines)), written);
		assert_string_equal(rewrite(written), written);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(valid_vectors_are_written_as_given),
		cmocka_unit_test(invalid_vectors_are_refused_with_their_cause),
		cmocka_unit_test(a_graph_cut_at_any_byte_is_refused),
		cmocka_unit_test(order_means_nothing_and_writing_is_stable),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
