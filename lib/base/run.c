#include "base/run.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

#define ADMIN_PATH ":/usr/sbin:/sbin"

/* Between SIGTERM and SIGKILL: enough for ssh or sudo to end what it started. */
enum { SECONDS_TO_END = 5 };

struct child {
	pid_t pid;
	bool has_group;
	int status;
	int interruption; /* a signal that was meant for us, or 0 */
};

double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void extend_path(struct arena *arena)
{
	const char *path = getenv("PATH");

	if (!path || !strstr(path, ADMIN_PATH))
		setenv("PATH", arena_printf(arena, "%s" ADMIN_PATH, path ? path : "/usr/bin:/bin"),
		       1);
}

/* Unlike tmpfile(), this heeds TMPDIR: a large dump may not fit in /tmp. */
static FILE *nameless_file(struct report *report)
{
	const char *given = getenv("TMPDIR"), *directory = given && *given ? given : "/tmp";
	char *path = arena_printf(report->arena, "%s/topopipe-XXXXXX", directory);
	int descriptor = mkstemp(path);

	if (descriptor < 0) {
		report_error(report, "cannot make a temporary file in %s: %s", directory,
			     strerror(errno));
		return NULL;
	}
	unlink(path);
	fcntl(descriptor, F_SETFD, FD_CLOEXEC);
	return fdopen(descriptor, "w+");
}

/* Returns 0 or an errno. */
static int start(const struct run *run, FILE *errors, const sigset_t *mask, struct child *child)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;

	posix_spawn_file_actions_init(&actions);
	if (run->feed)
		posix_spawn_file_actions_adddup2(&actions, fileno(run->feed), STDIN_FILENO);
	else
		posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_adddup2(
		&actions, run->output ? fileno(run->output) : STDERR_FILENO, STDOUT_FILENO);
	if (errors)
		posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, mask);
	posix_spawnattr_setflags(&attributes,
				 POSIX_SPAWN_SETSIGMASK |
					 (child->has_group ? POSIX_SPAWN_SETPGROUP : 0));

	int error = posix_spawnp(&child->pid, run->argv[0], &actions, &attributes,
				 (char *const *)run->argv, environ);

	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return error;
}

/* The child's end, and the signals that would end us and leave it running. */
static sigset_t awaited_signals(void)
{
	static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
	struct sigaction action;
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGCHLD);
	for (int i = 0; i < COUNT_OF(endings); i++)
		if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
			sigaddset(&set, endings[i]);
	return set;
}

/* Whether the child ended within `seconds`, where 0 is no limit, and before any other signal. */
static bool wait_for(struct child *child, int seconds, const sigset_t *awaited)
{
	double deadline = seconds_now() + (seconds > 0 ? seconds : INT_MAX);

	while (waitpid(child->pid, &child->status, WNOHANG) == 0) {
		double left = deadline - seconds_now();
		struct timespec pause = {(time_t)left, (long)((left - (double)(time_t)left) * 1e9)};

		if (left <= 0)
			return false;

		int received = sigtimedwait(awaited, NULL, &pause);

		if (received > 0 && received != SIGCHLD) {
			child->interruption = received;
			return false;
		}
	}
	return true;
}

/* A child that hangs in a driver outlasts even SIGKILL, so neither wait is endless. */
static void end_child(struct child *child, const sigset_t *awaited)
{
	pid_t target = child->has_group ? -child->pid : child->pid;

	kill(target, SIGTERM);
	if (wait_for(child, SECONDS_TO_END, awaited))
		return;
	kill(target, SIGKILL);
	wait_for(child, SECONDS_TO_END, awaited);
}

static bool start_and_wait(struct run *run, FILE *errors, struct report *report)
{
	/* At a terminal it stays in the foreground, where Ctrl-C and a password can reach it. */
	struct child child = {.has_group = run->timeout > 0 && !isatty(STDIN_FILENO)};
	sigset_t awaited = awaited_signals(), mask;

	signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, there would be no status */
	sigprocmask(SIG_BLOCK, &awaited, &mask);

	int error = start(run, errors, &mask, &child);

	run->timed_out = error == 0 && !wait_for(&child, run->timeout, &awaited);
	if (run->timed_out)
		end_child(&child, &awaited);
	run->status = WIFSIGNALED(child.status) ? SIGNAL_STATUS + WTERMSIG(child.status)
						: WEXITSTATUS(child.status);
	sigprocmask(SIG_SETMASK, &mask, NULL);
	if (child.interruption)
		raise(child.interruption);
	if (error != 0)
		return report_error(report, "cannot run %s: %s", run->argv[0], strerror(error));
	if (run->timed_out)
		return report_error(report, "%s gave no answer within %d second%s", run->argv[0],
				    run->timeout, plural(run->timeout));
	return child.status == 0 || report_error(report, "%s failed", run->argv[0]);
}

static struct strings take_lines(struct arena *arena, FILE *file)
{
	struct report ignored = {.arena = arena};
	struct strings lines = {0};
	struct input input;

	rewind(file);
	input_from_stream(&input, file, "errors", &ignored);
	for (const char *line; (line = input_line(&input));)
		strings_add(arena, &lines, arena_strdup(arena, line));
	input_close(&input);
	return lines;
}

bool run_command(struct run *run, struct report *report)
{
	FILE *errors = NULL;

	extend_path(report->arena);

	bool ok = (run->show_output || (run->output = nameless_file(report))) &&
		  (run->show_errors || (errors = nameless_file(report))) &&
		  start_and_wait(run, errors, report);

	if (run->output)
		rewind(run->output);
	if (errors)
		run->errors = take_lines(report->arena, errors);
	return ok;
}

void run_input(struct run *run, struct input *input, const char *name, struct report *report)
{
	input_from_stream(input, run->output, name, report);
	run->output = NULL;
}

void run_close(struct run *run)
{
	if (run->output)
		fclose(run->output);
	run->output = NULL;
}

bool input_run(struct input *input, const char *const argv[], FILE *feed, struct report *report)
{
	struct run run = {.argv = argv, .feed = feed, .show_errors = true};
	bool ok = run_command(&run, report);

	*input = (struct input){0};
	if (ok)
		run_input(&run, input, argv[0], report);
	run_close(&run);
	return ok;
}

const char *own_directory(struct arena *arena)
{
	char self[PATH_MAX];

	return realpath("/proc/self/exe", self) ? arena_strdup(arena, dirname(self)) : ".";
}

const char *shared_file(struct arena *arena, const char *name)
{
	return arena_printf(arena, "%s/../share/topopipe/%s", own_directory(arena), name);
}
