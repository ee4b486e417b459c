#include "unit.h"

#include "fabric/ib/ib.h"

static void descriptions_name_hosts_or_none(void **state)
{
	static const char *const cases[][3] = {
		{"cn01 mlx5_0", "cn01", "mlx5_0"},
		{"cn01.hpc.example.org HCA-1", "cn01", "HCA-1"},
		{"GPU_7 ibp11s0f0", "GPU_7", "ibp11s0f0"},
		{"cn01 ", "cn01", ""},
		{"atlas", "atlas", ""},
		{"cell01 C 10.0.0.3 HCA-1", "cell01", "HCA-1"},
		{"bluefield01 mlx5_0", "bluefield01", "mlx5_0"},
		{"mt25408 mlx4_0", "mt25408", "mlx4_0"},
		{"localhost-2 mlx5_0", "localhost-2", "mlx5_0"},
		{"MT4123 ConnectX6   Mellanox Technologies", "", ""},
		{"MT25408 ConnectX Mellanox Technologies HCA-1", "", "HCA-1"},
		{"mt4123 connectx6 mellanox technologies", "", ""},
		{"cn07 ConnectX-6 mlx5_0", "cn07", "mlx5_0"},
		{"Acme Blade Onboard Adapter", "", ""},
		{"QLogic Infiniband HCA", "", ""},
		{"MF0;gw1:SX6036G/GW", "", ""},
		{" HCA-1", "", "HCA-1"},
		{"HCA-1", "", ""},
		{"LOCALHOST.localdomain mlx5_0", "", "mlx5_0"},
		{"10.1.2.3 HCA-1", "", "HCA-1"},
		{"n[1-9999] mlx5_0", "", "mlx5_0"},
		{"a,b HCA-1", "", "HCA-1"},
		{"-rf HCA-1", "", "HCA-1"},
		{"", "", ""},
	};
	struct identity identity;

	(void)state;
	for (int i = 0; i < COUNT_OF(cases); i++) {
		naming_identify(&(struct naming){0}, cases[i][0], &identity);
		assert_string_equal(identity.host, cases[i][1]);
		assert_string_equal(identity.device, cases[i][2]);
	}
}

/* How many cables the text gives, or NONE where it is refused. */
static int count_cables(char *text, size_t length)
{
	struct arena scratch = {0};
	struct report report = {.arena = &scratch};
	struct scan *scan = scan_create(&scratch, &report);
	struct graph *graph = graph_create(&scratch);
	struct input input;

	input_from_stream(&input, fmemopen(text, length, "r"), "dump", &report);

	int count =
		dump_read(scan, &input) && scan_to_graph(scan, graph) ? graph->links.count : NONE;

	assert_true(count != NONE || report.error);
	input_close(&input);
	arena_free(&scratch);
	return count;
}

/* The lines that start well before `length` and that, uncut, list a cable. */
static int count_cable_ends(const char *text, size_t length)
{
	int count = 0;

	for (size_t start = 0, size; start + strspn(text + start, " ") + 8 < length;
	     start += size + 1) {
		size = strcspn(text + start, "\n");

		const char *line = arena_copy(&arena, text + start, size);

		count += *line == '[' || strstr(line, "' - '") || strstr(line, "LinkUp");
	}
	return count;
}

static void a_dump_cut_at_any_byte_is_refused_or_consistent(void **state)
{
	static const char *const files[] = {"ibnetdiscover",	   "ibnetdiscover-full",
					    "ibnetdiscover-ports", "chassis-ibnetdiscover-grouping",
					    "iblinkinfo",	   "iblinkinfo-l"};
	static char text[8192];

	(void)state;
	for (int i = 0; i < COUNT_OF(files); i++) {
		FILE *file =
			fopen(arena_printf(&arena, "test/fixtures/dump/%s.txt", files[i]), "r");

		assert_non_null(file);

		size_t size = fread(text, 1, sizeof text - 1, file);

		fclose(file);
		text[size] = '\0';
		assert_int_equal(count_cables(text, size), 11);
		for (size_t length = 1; length < size; length++) {
			int count = count_cables(text, length);

			if (count != NONE && 2 * count != count_cable_ends(text, length))
				fail_msg("%s passes when cut to %zu bytes", files[i], length);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(descriptions_name_hosts_or_none),
		cmocka_unit_test(a_dump_cut_at_any_byte_is_refused_or_consistent),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
