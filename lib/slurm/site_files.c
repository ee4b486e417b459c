#include "slurm/site_files.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>

#include "base/run.h"
#include "graph/format.h"
#include "slurm/slurm_rules.h"
#include "slurm/topoconf.h"

static struct layout *read_yaml(struct arena *arena, const char *yaml, const char *name,
				struct report *report)
{
	char *self = realpath("/proc/self/exe", NULL);
	const char *argv[] = {arena_printf(arena, "%s/topoconf2graph", self ? dirname(self) : "."),
			      "--quiet", name ? "--topology" : NULL, name, NULL};
	struct graph *graph = graph_create(arena);
	struct input input = {0};
	FILE *feed = tmpfile();
	bool ok = (feed && fputs(yaml, feed) >= 0 && fseek(feed, 0, SEEK_SET) == 0) ||
		  report_error(report, "cannot write a temporary file: %s", strerror(errno));

	ok = ok && input_run(&input, argv, feed, report) && graph_read(graph, &input) &&
	     graph_normalize(graph, report);
	input_close(&input);
	if (feed)
		fclose(feed);
	free(self);
	return ok ? layout_from_tree(arena, graph, true, report) : NULL;
}

static struct layout *read_conf(const struct topoconf *conf, struct findings *findings,
				struct report *report)
{
	slurm_check(conf, NULL, findings);
	if (!findings_forgive(findings, report))
		return NULL;
	if (conf->count == 0) {
		report_error(report, "%s: it defines no switch", conf->place.file);
		return NULL;
	}
	return layout_from_file(findings->arena, conf, report);
}

struct previous previous_read(struct arena *arena, const char *path, const char *name,
			      struct report *report)
{
	struct report own = {.arena = arena};
	struct findings findings = {arena, ALL_RELEASES};
	struct previous previous = {0};
	struct input input = {0};
	const char *yaml = NULL;
	const struct topoconf *conf = input_open(&input, path, &own)
					      ? topoconf_scan(arena, &input, &findings, &yaml)
					      : NULL;

	input_close(&input);
	if (conf)
		previous.layout = yaml ? read_yaml(arena, yaml, NULL, &own)
				       : read_conf(conf, &findings, &own);
	previous.is_tree_conf = conf && !yaml && conf->kind == TOPOLOGY_TREE;
	if (!previous.layout)
		report_warn(report, "previous files that cannot be used",
			    "no name or place is carried over", "%s", own.error);
	else if (yaml && name && strstr(yaml, name))
		previous.named = read_yaml(arena, yaml, name, &own);
	return previous;
}

/* Reads `text` as if it were the file `path`, beside which its Include lines look. */
static struct topoconf *scan_text(const char *text, const char *path, struct findings *findings,
				  struct report *report)
{
	FILE *file = fmemopen((void *)text, strlen(text), "r");
	struct input input;
	const char *yaml = NULL;

	if (!file) {
		report_error(report, "%s: %s", path, strerror(errno));
		return NULL;
	}
	input_from_stream(&input, file, path, report);

	struct topoconf *conf = topoconf_scan(findings->arena, &input, findings, &yaml);

	input_close(&input);
	if (conf && (yaml || conf->shown)) {
		report_error(report, "%s: give lines as they stand in topology.conf", path);
		return NULL;
	}
	return conf;
}

static bool heed(const struct findings *findings, const char *path, bool with_lines,
		 struct report *report)
{
	for (int i = 0; i < findings->count; i++) {
		const struct finding *finding = &findings->at[i];

		if (finding->severity >= SEVERITY_FORGIVABLE)
			return report_error(report, "%s: %s",
					    with_lines ? place_string(report->arena, finding->place)
						       : path,
					    finding->message);
	}
	return true;
}

bool extra_read(struct arena *arena, struct input *input, struct extra *extra)
{
	struct findings findings = {arena, ALL_RELEASES};
	struct text text = {.arena = arena};

	for (const char *line; (line = input_line(input));)
		text_printf(&text, "%s\n", line);
	*extra = (struct extra){input->name, text_string(&text)};
	if (input->failed || text.length == 0)
		return !input->failed;

	const struct topoconf *conf = scan_text(extra->text, extra->path, &findings, input->report);

	for (int i = 0; conf && i < conf->count; i++) {
		strings_add(arena, &extra->names, conf->entries[i].name);
		for (int k = 0; k < conf->entries[i].nodes.count; k++)
			strings_add(arena, &extra->nodes, conf->entries[i].nodes.at[k]);
	}
	return conf && heed(&findings, extra->path, true, input->report);
}

bool extra_append(const struct extra *extra, struct text *text, const struct layout *layout,
		  struct report *report)
{
	struct findings findings = {report->arena, ALL_RELEASES};

	/* A site that has an empty leaf now has a release that takes them. */
	for (int g = 0; g < layout->group_count; g++)
		if (layout->groups[g].spare)
			findings.releases.first = SLURM_25_05;
	text_add(text, extra->text);

	const struct topoconf *conf = scan_text(text_string(text), extra->path, &findings, report);

	if (conf)
		slurm_check(conf, NULL, &findings);
	return conf && heed(&findings, extra->path, false, report);
}
