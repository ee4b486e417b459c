#include "slurm/partitions.h"

#include <glob.h>
#include <strings.h>

#include "base/output.h"
#include "base/parse.h"

/* Includes that go deeper are a circle. */
enum { INCLUDE_DEPTH_LIMIT = 8 };

#define REMEDY                                                                                     \
	"set ReconfigFlags=KeepPartInfo in slurm.conf, so that a reconfigure keeps partitions as " \
	"they are"

/* Slurm works these out from the others. */
static const char *const derived[] = {"TotalCPUs=", "TotalNodes=", "TRES=", "NodeSets="};

/* Here a partition is a line of KEY=VALUE words, as slurm.conf and scontrol -o both have it. */
static struct strings words_of(struct arena *arena, const char *line)
{
	struct strings words = {0};

	for (const char *at = skip_blanks(line); *at; at = skip_blanks(at + strcspn(at, " \t")))
		strings_add(arena, &words, arena_copy(arena, at, strcspn(at, " \t")));
	return words;
}

/* The last value of `key`, which is in lower case, or `otherwise`. */
static const char *value_of(struct arena *arena, const char *line, const char *key,
			    const char *otherwise)
{
	for (const char *start = line; *start; start++) {
		const char *at = start;

		if ((start == line || is_blank(start[-1])) && take(&at, key) && take(&at, "=")) {
			at += strspn(at, " \t\"");
			otherwise = arena_copy(arena, at, strcspn(at, " \t\""));
		}
	}
	return otherwise;
}

static const char *name_of(struct arena *arena, const char *line)
{
	return value_of(arena, line, "partitionname", "");
}

/* The partitions of slurm.conf, as it is read. */
struct configured {
	struct arena *arena;
	const char *directory, *cluster;
	const char *default_state;
	struct names names;
	struct strings states;
};

static void read_conf(struct configured *conf, const char *path, int depth);

/* The path may have wildcards, and %c for the cluster's name. */
static void include(struct configured *conf, const char *path, int depth)
{
	const char *mark = strstr(path, "%c");
	glob_t found;

	if (mark)
		path = arena_printf(conf->arena, "%.*s%s%s", (int)(mark - path), path,
				    conf->cluster, mark + 2);
	if (*path != '/')
		path = arena_printf(conf->arena, "%s/%s", conf->directory, path);
	if (depth > INCLUDE_DEPTH_LIMIT || glob(path, 0, NULL, &found) != 0)
		return;
	for (size_t i = 0; i < found.gl_pathc; i++)
		read_conf(conf, found.gl_pathv[i], depth);
	globfree(&found);
}

static void read_record(struct configured *conf, char *line, int depth)
{
	const char *at = trim(line), *name = name_of(conf->arena, at);
	const char *state = value_of(conf->arena, at, "state", conf->default_state);

	if (take(&at, "include") && is_blank(*at))
		include(conf, skip_blanks(at), depth + 1);
	else if (strcasecmp(name, "default") == 0)
		conf->default_state = state;
	else if (*name && names_add(&conf->names, name) == conf->states.count)
		strings_add(conf->arena, &conf->states, state);
}

static void read_conf(struct configured *conf, const char *path, int depth)
{
	struct report ignored = {.arena = conf->arena};
	struct text record = {.arena = conf->arena};
	struct input input;

	if (!input_open(&input, path, &ignored))
		return;
	for (char *line; (line = input_line(&input));) {
		size_t length = strcspn(line, "#");

		while (length > 0 && is_blank(line[length - 1]))
			length--;

		bool goes_on = length > 0 && line[length - 1] == '\\';

		text_add_bytes(&record, line, length - goes_on);
		if (!goes_on) {
			read_record(conf, text_string(&record), depth);
			record.length = 0;
		}
	}
	input_close(&input);
}

static struct configured read_configured(const struct controller *controller)
{
	struct arena *arena = controller->report->arena;
	const char *path = controller_setting(controller, "slurm_conf");
	struct configured conf = {arena,
				  directory_of(arena, path),
				  controller_setting(controller, "clustername"),
				  "UP",
				  {.arena = arena}};

	read_conf(&conf, path, 0);
	return conf;
}

static bool show(struct controller *controller, struct strings *partitions)
{
	static const char *const scontrol[] = {"scontrol", "-a", "-o", "show", "partition", NULL};
	struct arena *arena = controller->report->arena;
	struct strings lines = {0};
	bool ok = controller_ask(controller, scontrol, &lines);

	*partitions = (struct strings){0};
	for (int i = 0; i < lines.count; i++)
		if (*name_of(arena, lines.at[i]))
			strings_add(arena, partitions, lines.at[i]);
	return ok;
}

const char *partition_topology(struct controller *controller, const char *name)
{
	struct arena *arena = controller->report->arena;
	struct strings partitions;

	show(controller, &partitions);
	for (int i = 0; i < partitions.count; i++)
		if (strcmp(name_of(arena, partitions.at[i]), name) == 0)
			return value_of(arena, partitions.at[i], "topology", "");
	return "";
}

bool partitions_may_reload(struct controller *controller, struct strings *saved)
{
	struct report *report = controller->report;
	const char *flags = controller_setting(controller, "reconfigflags");

	*saved = (struct strings){0};
	if (strstr(flags, "KeepPartInfo"))
		return true;
	if (!show(controller, saved))
		return report_error(report, "scontrol show partition failed: is slurmctld up?");

	struct configured conf = read_configured(controller);

	for (int i = 0; i < saved->count; i++) {
		const char *name = name_of(report->arena, saved->at[i]);
		const char *state = value_of(report->arena, saved->at[i], "state", "UP");
		int known = names_find(&conf.names, name);

		if (known == NONE || !conf.states.at)
			return report_error(
				report,
				"the change waits, since a reload would remove partition "
				"%s, which slurm.conf lacks; " REMEDY,
				name);
		if (strcmp(state, "UP") != 0 && strcasecmp(state, conf.states.at[known]) != 0 &&
		    !strstr(flags, "KeepPartState"))
			return report_error(
				report,
				"the change waits, since a reload would turn partition %s "
				"from %s to %s; " REMEDY,
				name, state, conf.states.at[known]);
	}
	return true;
}

static bool is_derived(const char *word)
{
	for (int i = 0; i < COUNT_OF(derived); i++)
		if (strncmp(word, derived[i], strlen(derived[i])) == 0)
			return true;
	return false;
}

/* The settings of a saved partition that its namesake among `partitions` lacks. */
static struct strings lost_settings(struct arena *arena, const char *saved,
				    struct strings partitions)
{
	struct strings before = words_of(arena, saved), lost = {0};
	struct names now = {.arena = arena};

	for (int i = 0; i < partitions.count; i++)
		if (strncmp(partitions.at[i], saved, strcspn(saved, " ") + 1) == 0)
			now = names_of(arena, words_of(arena, partitions.at[i]));
	for (int i = 1; i < before.count; i++)
		if (names_find(&now, before.at[i]) == NONE && !is_derived(before.at[i]))
			strings_add(arena, &lost, before.at[i]);
	return lost;
}

/* scontrol shows these for no value, and does not take them. */
static const char *as_update(struct arena *arena, const char *setting)
{
	int key = (int)strcspn(setting, "=");
	const char *value = setting + key;

	return strcmp(value, "=N/A") == 0 || strcmp(value, "=(null)") == 0
		       ? arena_printf(arena, "%.*s=", key, setting)
		       : setting;
}

static const char *joined(struct arena *arena, struct strings words)
{
	struct text text = {.arena = arena};

	for (int i = 0; i < words.count; i++)
		text_printf(&text, " %s", words.at[i]);
	return text_string(&text);
}

/* One by one, so that a setting which Slurm refuses costs no other. */
static void put_back(struct controller *controller, const char *name, struct strings settings)
{
	struct arena *arena = controller->report->arena;

	for (int i = 0; i < settings.count; i++) {
		const char *const scontrol[] = {"scontrol", "update",
						arena_printf(arena, "PartitionName=%s", name),
						as_update(arena, settings.at[i]), NULL};

		controller_ask(controller, scontrol, NULL);
	}
}

void partitions_restore(struct controller *controller, struct strings saved, struct strings *done)
{
	struct report *report = controller->report;
	struct arena *arena = report->arena;
	struct strings reset, now;

	if (saved.count > 0 && !show(controller, &reset)) {
		report_note(
			report,
			"limits that were set on partitions through scontrol may be lost; " REMEDY);
		return;
	}
	for (int i = 0; i < saved.count; i++) {
		const char *name = name_of(arena, saved.at[i]);
		struct strings lost = lost_settings(arena, saved.at[i], reset);

		if (lost.count == 0)
			continue;
		put_back(controller, name, lost);
		show(controller, &now);

		struct strings left = lost_settings(arena, saved.at[i], now);

		strings_add(
			arena, done,
			escaped(arena, left.count == 0
					       ? arena_printf(arena,
							      "put back what the reload reset in "
							      "partition %s:%s",
							      name, joined(arena, lost))
					       : arena_printf(arena,
							      "could not put back what the reload "
							      "reset in partition %s:%s; " REMEDY,
							      name, joined(arena, left))));
	}
}
