#include "base/run.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Returns 0 or an errno. */
static int run(const char *const argv[], FILE *feed, FILE *output, int *status)
{
	posix_spawn_file_actions_t actions;
	pid_t child;

	posix_spawn_file_actions_init(&actions);
	if (feed)
		posix_spawn_file_actions_adddup2(&actions, fileno(feed), STDIN_FILENO);
	else
		posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);

	int error = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ);

	posix_spawn_file_actions_destroy(&actions);
	return error == 0 && waitpid(child, status, 0) < 0 ? errno : error;
}

bool input_run(struct input *input, const char *const argv[], FILE *feed, struct report *report)
{
	FILE *output = tmpfile();
	int status = 0;

	*input = (struct input){0};
	if (!output)
		return report_error(report, "cannot make a temporary file: %s", strerror(errno));

	int error = run(argv, feed, output, &status);

	if (error == 0 && status == 0) {
		rewind(output);
		input_from_stream(input, output, argv[0], report);
		return true;
	}
	fclose(output);
	if (error != 0)
		return report_error(report, "cannot run %s: %s", argv[0], strerror(error));
	return report_error(report, "%s failed", argv[0]);
}

const char *shared_file(struct arena *arena, const char *name)
{
	char self[PATH_MAX];

	return arena_printf(arena, "%s/../share/topopipe/%s",
			    realpath("/proc/self/exe", self) ? dirname(self) : ".", name);
}
