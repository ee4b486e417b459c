#include "slurm/controller.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hostlist.h"
#include "base/output.h"
#include "base/parse.h"
#include "base/run.h"
#include "slurm/compare/changes.h"

extern char **environ;

/* Since 23.11 a new controller takes over, and the old one may answer for a moment longer. */
enum { SECONDS_TO_TAKE_OVER = 4 };

/* These would narrow or cut what Slurm's commands print. */
static void clear_environment(struct arena *arena)
{
	struct strings names = {0};

	for (char **variable = environ; *variable; variable++)
		if (strncmp(*variable, "SINFO_", strlen("SINFO_")) == 0)
			strings_add(arena, &names,
				    arena_copy(arena, *variable, strcspn(*variable, "=")));
	for (int i = 0; i < names.count; i++)
		unsetenv(names.at[i]);
	unsetenv("SLURM_CLUSTERS");
	unsetenv("SLURM_TOPO_LEN");
}

static void note_once(struct report *report, const char *line)
{
	for (int i = 0; i < report->notes.count; i++)
		if (strcmp(report->notes.at[i], line) == 0)
			return;
	report_note(report, "%s", line);
}

bool controller_ask(struct controller *controller, const char *const argv[], struct strings *lines)
{
	struct arena *arena = controller->report->arena;
	struct report own = {.arena = arena};
	struct run run = {.argv = argv, .timeout = controller->timeout};
	struct input input = {0};

	clear_environment(arena);

	bool ok = run_command(&run, &own);

	if (ok && lines) {
		*lines = (struct strings){0};
		run_input(&run, &input, argv[0], &own);
		for (const char *line; (line = input_line(&input));)
			strings_add(arena, lines, arena_strdup(arena, line));
		input_close(&input);
	}
	run_close(&run);
	controller->timed_out = false;
	for (int i = 0; i < run.errors.count; i++) {
		note_once(controller->report, run.errors.at[i]);
		controller->timed_out |= strstr(run.errors.at[i], "timed out") != NULL;
	}
	if (own.error && run.errors.count == 0)
		note_once(controller->report, own.error);
	return ok && !own.error;
}

bool controller_nodes(struct controller *controller, struct strings *nodes)
{
	static const char *const sinfo[] = {"sinfo", "--local", "-a", "-h", "-N", "-o", "%N", NULL};
	struct report *report = controller->report;
	struct strings lines;

	if (!controller_ask(controller, sinfo, &lines) || lines.count == 0)
		return report_error(report, "sinfo lists no nodes: is slurmctld up? Without it, "
					    "give --nodes");
	strings_sort_unique(&lines);
	for (int i = 0; i < lines.count; i++) {
		const char *fault = hostlist_expand(report->arena, lines.at[i], nodes);

		if (fault)
			return report_error(report, "sinfo: bad hostlist '%.60s': %s", lines.at[i],
					    fault);
	}
	strings_sort_unique(nodes);
	return true;
}

static bool ask_for_settings(struct controller *controller)
{
	static const char *const scontrol[] = {"scontrol", "show", "config", NULL};

	return controller_ask(controller, scontrol, &controller->settings) ||
	       report_error(controller->report, "scontrol show config failed: is slurmctld up? "
						"Without it, give --no-reload");
}

const char *controller_setting(const struct controller *controller, const char *name)
{
	for (int i = 0; i < controller->settings.count; i++) {
		const char *at = controller->settings.at[i];

		if (take(&at, name) && take(&at, "="))
			return skip_blanks(at);
	}
	return "";
}

/* Whether two paths lead to one name in one directory. No file need be there yet. */
static bool is_same_place(struct arena *arena, const char *one, const char *other)
{
	struct stat a, b;

	one = follow_links(arena, one);
	other = follow_links(arena, other);
	return strcmp(path_tail(one), path_tail(other)) == 0 &&
	       stat(directory_of(arena, one), &a) == 0 &&
	       stat(directory_of(arena, other), &b) == 0 && a.st_dev == b.st_dev &&
	       a.st_ino == b.st_ino;
}

bool controller_reads_file(struct controller *controller, const char *path, const char *format)
{
	struct report *report = controller->report;
	struct arena *arena = report->arena;

	if (!ask_for_settings(controller))
		return false;

	const char *conf = controller_setting(controller, "slurm_conf");
	const char *plugin = controller_setting(controller, "topologyplugin");
	const char *directory = directory_of(arena, *conf ? conf : path);
	const char *yaml = arena_printf(arena, "%s/topology.yaml", directory);
	bool is_yaml = strcmp(format, "yaml") == 0;
	const char *wanted = is_yaml ? yaml : arena_printf(arena, "%s/topology.conf", directory);

	if (!is_yaml && access(yaml, F_OK) == 0)
		return report_error(
			report, "Slurm would ignore it for %s: update that, or remove it", yaml);
	if (!is_yaml && *plugin && strcmp(path_tail(plugin), format) != 0)
		return report_error(report,
				    "Slurm would ignore it, since TopologyPlugin is %s: write it "
				    "with --no-reload, then set TopologyPlugin=topology/%s",
				    plugin, format);
	return is_same_place(arena, wanted, path) ||
	       report_error(report,
			    "Slurm would ignore it, since it reads %s: name that, or give --reload",
			    wanted);
}

bool controller_has_no_edits(struct controller *controller)
{
	if (!ask_for_settings(controller))
		return false;

	const char *hash = controller_setting(controller, "hash_val");

	return !take(&hash, "different") ||
	       report_error(
		       controller->report,
		       "slurm.conf has edits that slurmctld has not loaded, so the update waits "
		       "until it has; if they are finished, run: scontrol reconfigure");
}

/* Sets `unlike` to how what Slurm shows differs. False where it shows nothing. */
static bool compare_shown(struct controller *controller, struct view view, struct changes *unlike)
{
	const char *const scontrol[] = {"scontrol", "show", "topology", view.entry, NULL};
	struct arena *arena = controller->report->arena;
	struct text text = {.arena = arena};
	struct report ignored = {.arena = arena};
	struct topologies shown;
	struct strings lines;

	*unlike = (struct changes){arena};
	if (!controller_ask(controller, scontrol, &lines))
		return false;
	for (int i = 0; i < lines.count; i++)
		text_printf(&text, "%s\n", lines.at[i]);
	return topologies_load_text(text_string(&text), "scontrol", &shown, &ignored) &&
	       topologies_diff(unlike, view.file, shown,
			       (struct change_scope){view.nodes, view.entry}, &ignored);
}

bool controller_shows(struct controller *controller, struct view view)
{
	struct changes unlike;

	return compare_shown(controller, view, &unlike) && unlike.count == 0;
}

/* Asks until Slurm shows the view. While it shows nothing, or `is_busy`, it may still be loading.
 */
static bool await_view(struct controller *controller, struct view view, bool is_busy, double start)
{
	double deadline = start + (controller->timeout > 0 ? controller->timeout : INT_MAX);
	double answered = seconds_now();
	struct changes unlike;

	for (bool shows; !(shows = compare_shown(controller, view, &unlike)) || unlike.count > 0;) {
		if (!shows || is_busy)
			answered = seconds_now();
		if (shows && seconds_now() > fmin(deadline, answered + SECONDS_TO_TAKE_OVER))
			return report_error(controller->report,
					    "scontrol show topology does not show the file: %s",
					    changes_lines(unlike, false).at[0]);
		if (seconds_now() > deadline)
			return report_error(
				controller->report,
				"scontrol show topology does not show anything within the %d "
				"seconds of --timeout; is slurmctld up?",
				controller->timeout);
		sleep(1);
	}
	return true;
}

bool controller_reload(struct controller *controller, struct view view)
{
	static const char *const scontrol[] = {"scontrol", "reconfigure", NULL};
	struct report *report = controller->report;
	double start = seconds_now();
	int notes = report->notes.count;
	bool answered = controller_ask(controller, scontrol, NULL);

	/* scontrol waits only for MessageTimeout, and the reload goes on without it. */
	if (!answered && !controller->timed_out)
		return report_error(report, "scontrol reconfigure failed");
	if (!await_view(controller, view, !answered, start))
		return false;
	report->notes.count = notes; /* complaints of the wait, which has ended well */
	return true;
}
