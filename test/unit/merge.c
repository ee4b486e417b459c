/* Properties of merging, on random graphs that disagree about a few devices. */
#include "unit.h"

#include <stdlib.h>

#include "edit/merge.h"
#include "graph/format.h"

enum { ROUNDS = 500, CARDS = 5, SWITCHES = 3, PORTS = 4 };

/* A card goes by its node GUID or by its port's, and has a name from any source or none. */
static void add_card(struct text *text, int card)
{
	static const char *const sources[] = {"", "\thost_from=desc", "\thost_from=regex",
					      "\thost_from=hwloc"};
	int id = card * 10 + random_below(2), host = random_below(CARDS);

	text_printf(text, "adapter\tH-%d\tdev=d%d", id, random_below(2));
	if (random_below(4) > 0) {
		text_printf(text, "\thost=n%d%s\nhost\tn%d", host, sources[random_below(4)], host);
		text_printf(text, "\nmember\tv%d\thost\tn%d", random_below(2), host);
	}
	text_printf(text, "\nport\tH-%d\t1\tguid=%d\tlid=%d\n", id, card * 10 + 1, random_below(3));
	text_printf(text, "link\tH-%d\t1\tS-%d\t%d\n", id, random_below(SWITCHES),
		    random_below(PORTS));
}

static const char *random_graph(void)
{
	struct text text = {.arena = &arena};

	text_add(&text, GRAPH_BEGIN "virtual\tv0\nvirtual\tv1\n");
	for (int i = 0; i < SWITCHES; i++)
		text_printf(&text, "switch\tS-%d\tlid=%d\nroute\tS-%d\t%d\tlids=1\n", i,
			    random_below(3), random_below(SWITCHES), random_below(PORTS));
	for (int card = 1; card <= CARDS; card++)
		if (random_below(3) > 0)
			add_card(&text, card);
	text_add(&text, GRAPH_END);
	return text_string(&text);
}

static const char *merged(const char *first, const char *second)
{
	char *both = arena_printf(&arena, "%s%s", first, second), *bytes;
	struct report report = {.arena = &arena};
	struct graph *graph = merge_start(&arena);
	struct input input;
	size_t size;
	FILE *file = open_memstream(&bytes, &size);

	input_from_stream(&input, fmemopen(both, strlen(both), "r"), "graphs", &report);
	assert_true(graph_read(graph, &input) && merge_finish(graph, &report));
	input_close(&input);
	graph_write(graph, file);
	fclose(file);
	both = arena_copy(&arena, bytes, size);
	free(bytes);
	return both;
}

static void merging_twice_equals_merging_once(void **state)
{
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		const char *a = merged(random_graph(), ""), *b = merged(random_graph(), "");
		const char *once = merged(a, b);

		assert_string_equal(merged(once, ""), once);
		assert_string_equal(merged(once, once), once);
		assert_string_equal(merged(once, b), once);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(merging_twice_equals_merging_once),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
