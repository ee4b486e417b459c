#include "unit.h"

#include "base/hostlist.h"

static struct strings expand(const char *list)
{
	struct strings names = {0};

	assert_null(hostlist_expand(&arena, list, &names));
	return names;
}

static void compresses_as_slurm_does(void **state)
{
	static const char *const cases[][2] = {
		{"n3,n1,n2", "n[3,1-2]"},
		{"n9,n10,n11", "n[9-11]"},
		{"n099,n100", "n[099-100]"},
		{"n9,n010", "n[9,010]"},
		{"n1,m1,n2", "n1,m1,n2"},
		{"n,n1,n2", "n,n[1-2]"},
		{"r1n1 r1n2 r2n1 r2n2", "r1n[1-2],r2n[1-2]"},
		{"n1-ib,n2-ib", "n1-ib,n2-ib"},
		{"n[8-011]", "n[8-11]"},
		{"n[001-3]", "n[001-003]"},
		{"r[1-2]n[1-2]", "r1n[1-2],r2n[1-2]"},
		{"n[1-2]-ib", "n1-ib,n2-ib"},
		{"isw1[0100,0102]", "isw[10100,10102]"},
		{"n[0-65535],n65536", "n[0-65535,65536]"},
		{"n99999999999999999999", "n99[999999999999999999]"},
	};

	(void)state;
	for (int i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(hostlist_string(&arena, expand(cases[i][0])), cases[i][1]);
}

static void refuses_bad_and_huge_lists(void **state)
{
	static const char *const lists[] = {
		"n[3-1]",
		"n[1-",
		"n[1",
		"n1]",
		"n[]",
		"n[a]",
		"n[1,]",
		"n[[1]]",
		"n[0-65536]",
		"n[0-65535]m[0-65535]",
		"n[99999999999999999999]",
	};

	(void)state;
	for (int i = 0; i < COUNT_OF(lists); i++) {
		struct strings names = {0};

		assert_non_null(hostlist_expand(&arena, lists[i], &names));
		assert_int_equal(names.count, 0);
	}
}

static void expanding_undoes_compressing(void **state)
{
	static const char *const prefixes[] = {"n", "n0", "r1n", "", "a-", "x12345678901234567"};

	(void)state;
	for (int round = 0; round < 500; round++) {
		struct strings names = {0};

		for (int i = random_below(30); i >= 0; i--)
			strings_add(&arena, &names,
				    arena_printf(&arena, "%s%0*d%s", prefixes[random_below(6)],
						 random_below(4), random_below(14),
						 random_below(9) ? "" : "-ib"));
		if (round % 2)
			strings_sort_unique(&names);

		struct strings again = expand(hostlist_string(&arena, names));

		assert_int_equal(again.count, names.count);
		for (int i = 0; i < names.count; i++)
			assert_string_equal(again.at[i], names.at[i]);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(compresses_as_slurm_does),
		cmocka_unit_test(refuses_bad_and_huge_lists),
		cmocka_unit_test(expanding_undoes_compressing),
	};

	return cmocka_run_group_tests(tests, NULL, free_arena);
}
