/* From cables to a tree. */
#include "stages/stages.h"

enum { MOST_LEVELS = 1000 };

static const char *levels, *cut, *names;
static bool one_root, explain;

const struct cli_option folding_options[] = {
	{"levels", "N", "keep the N-1 lowest levels and the root", .value = &levels},
	{"cut", "LEVEL", "drop everything above LEVEL; leaves are 0", .value = &cut},
	{"one-root", NULL, "join unconnected fabrics under one root", .flag = &one_root},
	{"names", "HOW", "name switches: stable (default), or described as they are labelled",
	 .value = &names},
	{"explain", NULL, "say on standard error what was merged, and why", .flag = &explain},
	{0},
};

struct fold_options folding_choose(struct cli *cli)
{
	static const char *const namings[] = {"stable", "described", NULL};
	static struct strings explanation;

	return (struct fold_options){
		.cut = cut != NULL,
		.cut_level = cut ? cli_number(cli, "--cut", cut, 0, MOST_LEVELS) : 0,
		.one_root = one_root,
		.levels = levels ? cli_number(cli, "--levels", levels, 1, MOST_LEVELS) : 0,
		.described = names && cli_choice(cli, "--names", names, namings) == 1,
		.explanation = explain ? &explanation : NULL,
	};
}

void folding_tell(struct cli *cli, const struct fold_options *options)
{
	for (int i = 0; options->explanation && i < options->explanation->count; i++)
		cli_say(cli, options->explanation->at[i]);
}
