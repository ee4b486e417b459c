#include "slurm/controller.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/output.h"
#include "base/parse.h"
#include "base/run.h"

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

	/* These would ask another cluster, and cut lines short. */
	unsetenv("SLURM_CLUSTERS");
	unsetenv("SLURM_TOPO_LEN");

	bool ok = run_command(&run, &own);

	if (ok && lines) {
		*lines = (struct strings){0};
		run_input(&run, &input, argv[0], &own);
		for (const char *line; (line = input_line(&input));)
			strings_add(arena, lines, arena_strdup(arena, line));
		input_close(&input);
	}
	run_close(&run);
	controller->errors = run.errors;
	for (int i = 0; i < run.errors.count; i++)
		note_once(controller->report, run.errors.at[i]);
	if (own.error && run.errors.count == 0)
		note_once(controller->report, own.error);
	return ok && !own.error;
}

bool tells_of_timeout(struct strings errors)
{
	for (int i = 0; i < errors.count; i++)
		if (strstr(errors.at[i], "Socket timed out"))
			return true;
	return false;
}

bool controller_answers(struct controller *controller)
{
	static const char *const scontrol[] = {"scontrol", "show", "config", NULL};

	return controller_ask(controller, scontrol, &controller->settings);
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

bool controller_since(const struct controller *controller, int release)
{
	struct releases running;

	return parse_releases(controller_setting(controller, "slurm_version"), &running) &&
	       !releases_before(running, release);
}

const char *controller_path(const struct controller *controller, const struct emit_format *format)
{
	struct arena *arena = controller->report->arena;

	return arena_printf(arena, "%s/%s",
			    directory_of(arena, controller_setting(controller, "slurm_conf")),
			    format->file_name);
}

bool controller_takes(const struct controller *controller, const struct emit_format *format)
{
	const struct emit_format *yaml = emit_format_named("yaml");
	const char *yaml_path = controller_path(controller, yaml);
	const char *plugin = controller_setting(controller, "topologyplugin");

	if (format == yaml)
		return true;
	if (controller_since(controller, yaml->since) && access(yaml_path, F_OK) == 0)
		return report_error(controller->report,
				    "Slurm reads %s and ignores this file; update topology.yaml "
				    "instead, or remove it",
				    yaml_path);
	return !*plugin || strcmp(path_tail(plugin), format->name) == 0 ||
	       report_error(controller->report,
			    "Slurm would ignore it, since TopologyPlugin is %s: write it with "
			    "--no-reload, then set TopologyPlugin=topology/%s",
			    plugin, format->name);
}

/* These commands print nothing, and exit 0, also where slurmctld is down. */
static bool show(struct controller *controller, const char *what, const char *name,
		 struct topologies *file, int *entry_count)
{
	const char *const scontrol[] = {"scontrol", "show", what, name, NULL};
	struct report ignored = {.arena = controller->report->arena};
	struct text text = {.arena = ignored.arena};
	struct strings lines = {0};

	if (!controller_ask(controller, scontrol, &lines))
		return false;
	for (int i = 0; i < lines.count; i++) {
		text_printf(&text, "%s\n", lines.at[i]);
		*entry_count += take(&lines.at[i], "- topology:");
	}
	return topologies_load_text(text_string(&text), "scontrol", file, &ignored);
}

/* Gives an entry the groups that Slurm schedules by. `name` is NULL for the default. */
static bool show_groups(struct controller *controller, const char *name, struct topology *entry)
{
	struct topologies shown;

	if (!show(controller, "topology", name, &shown, &(int){0}))
		return entry->group_count == 0 && controller_answers(controller);
	shown.at->name = entry->name;
	shown.at->secondary = entry->secondary;
	shown.at->from_yaml = entry->from_yaml;
	*entry = *shown.at;
	return true;
}

/* Only `show topoconf` lists the entries, and has the coordinates of a torus. */
bool controller_topologies(struct controller *controller, bool has_entries,
			   struct topologies *topologies)
{
	int count = 0;

	if (has_entries && show(controller, "topoconf", NULL, topologies, &count) &&
	    topologies->at->group_count + count > 1) {
		for (struct topology *entry = topologies->at;
		     entry < topologies->at + topologies->count; entry++)
			if (entry->kind != TOPOLOGY_TORUS && entry->kind != TOPOLOGY_FLAT &&
			    !show_groups(controller, entry->name, entry))
				return false;
		return true;
	}
	/* For a topology.conf, it shows one entry that is empty. */
	if (has_entries && count != 1)
		return false;
	*topologies = (struct topologies){topology_create(controller->report->arena), 1};
	topologies->at->name = DEFAULT_TOPOLOGY;
	topologies->at->from_yaml = has_entries;
	return show_groups(controller, NULL, topologies->at);
}
