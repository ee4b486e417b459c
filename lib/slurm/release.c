#include "slurm/release.h"

#include <string.h>

#include "base/parse.h"
#include "base/run.h"

bool parse_releases(const char *text, struct releases *releases)
{
	const char *at = text + strcspn(text, "0123456789");
	int year, month, patch = 0;

	if (strcmp(text, "strictest") == 0) {
		*releases = ALL_RELEASES;
		return true;
	}
	if (!take_number(&at, 99, &year) || !take(&at, ".") || !take_number(&at, 12, &month))
		return false;

	bool exact = take(&at, ".") && take_number(&at, 99, &patch);

	releases->first = year * 10000 + month * 100 + patch;
	releases->end = releases->first + (exact ? 1 : 100);
	/* A build's suffix, as in 25.05.0-0rc1, says nothing of the rules. */
	return !*skip_blanks(at) || (exact && *at == '-');
}

/* slurmctld comes first: its rules are the ones that count, and it answers with no slurm.conf. */
const char *installed_version(struct arena *arena)
{
	static const char *const programs[] = {"slurmctld", "sinfo"};
	struct report ignored = {.arena = arena};
	const char *version = NULL;

	for (int i = 0; i < COUNT_OF(programs) && !version; i++) {
		struct run run = {(const char *const[]){programs[i], "-V", NULL}};
		struct releases releases;
		struct input input;

		if (run_command(&run, &ignored)) {
			run_input(&run, &input, programs[i], &ignored);

			const char *line = input_line(&input);

			version = line && parse_releases(line, &releases)
					  ? arena_strdup(arena, line)
					  : NULL;
			input_close(&input);
		}
		run_close(&run);
	}
	return version ? version : "strictest";
}
