#include "slurm/read/topologies.h"

#include <errno.h>

#include "slurm/read/builder.h"

bool topologies_scan(struct arena *arena, struct input *input, struct findings *findings,
		     struct topologies *topologies)
{
	const char *yaml = NULL;
	struct topology *conf = topoconf_scan(arena, input, findings, &yaml);
	struct topoconf_builder builder = {arena, findings, input->report};

	*topologies = (struct topologies){0};
	if (conf && yaml)
		return topology_yaml_read(&builder, yaml, conf->place.file, topologies);
	if (conf)
		*topologies = (struct topologies){conf, 1};
	return conf;
}

static bool open_text(struct input *input, const char *text, const char *path,
		      struct report *report)
{
	/* Not every fmemopen() takes a size of 0. */
	FILE *file = *text ? fmemopen((void *)text, strlen(text), "r") : fopen("/dev/null", "r");

	*input = (struct input){0};
	if (file)
		input_from_stream(input, file, path, report);
	return file || report_error(report, "%s: %s", path, strerror(errno));
}

bool topologies_scan_text(const char *text, const char *path, struct findings *findings,
			  struct topologies *topologies, struct report *report)
{
	struct input input;
	bool ok = open_text(&input, text, path, report) &&
		  topologies_scan(findings->arena, &input, findings, topologies);

	input_close(&input);
	return ok;
}

bool topologies_check_text(const char *text, const char *path, const struct strings *nodes,
			   struct findings *findings, struct report *report)
{
	struct topologies file;

	if (!topologies_scan_text(text, path, findings, &file, report))
		return false;
	for (int i = 0; i < file.count; i++)
		slurm_check(&file.at[i], nodes, findings);
	return true;
}

bool topologies_load(struct arena *arena, struct input *input, struct topologies *topologies)
{
	struct findings findings = {arena, ALL_RELEASES};

	if (!topologies_scan(arena, input, &findings, topologies))
		return false;
	for (int i = 0; i < topologies->count; i++)
		slurm_check(&topologies->at[i], NULL, &findings);
	if (!findings_forgive(&findings, input->report))
		return false;
	return (topologies->count > 0 &&
		(topologies->at[0].group_count > 0 || topologies->at[0].from_yaml)) ||
	       input_refuse(input, "a Slurm topology file");
}

bool topologies_load_text(const char *text, const char *path, struct topologies *topologies,
			  struct report *report)
{
	struct input input;
	bool ok = open_text(&input, text, path, report) &&
		  topologies_load(report->arena, &input, topologies);

	input_close(&input);
	return ok;
}

const struct topology *topologies_get(struct topologies topologies, const char *name)
{
	for (int i = 0; i < topologies.count; i++)
		if (name ? strcmp(name, topologies.at[i].name) == 0 : !topologies.at[i].secondary)
			return &topologies.at[i];
	return NULL;
}

const struct topology *topologies_blocks(struct topologies topologies)
{
	const struct topology *found = NULL;

	for (int i = 0; i < topologies.count; i++)
		if (topologies.at[i].kind == TOPOLOGY_BLOCK &&
		    (!found || !topologies.at[i].secondary))
			found = &topologies.at[i];
	return found;
}

const struct topology *topologies_tree(struct topologies topologies)
{
	const struct topology *chosen = topologies_get(topologies, NULL);

	for (int i = 0; chosen && chosen->kind == TOPOLOGY_BLOCK && i < topologies.count; i++)
		if (topologies.at[i].kind == TOPOLOGY_TREE)
			return &topologies.at[i];
	return chosen;
}

const struct topology *topologies_find(struct topologies topologies, const char *name,
				       struct input *input)
{
	const struct topology *found = topologies_get(topologies, name);
	struct text names = {.arena = input->report->arena};

	if (found)
		return found;
	for (int i = 0; i < topologies.count; i++)
		text_printf(&names, "%s%s", i > 0 ? ", " : "", topologies.at[i].name);
	report_error(input->report, "%s: there is no topology '%s'; the file has %.200s",
		     input->name, name ? name : "default",
		     names.length > 0 ? text_string(&names) : "none");
	return NULL;
}

const struct topology *topology_read(struct arena *arena, struct input *input, const char *name,
				     struct findings *findings)
{
	struct topologies topologies;

	if (!topologies_scan(arena, input, findings, &topologies) ||
	    !findings_forgive(findings, input->report))
		return NULL;

	const struct topology *conf = topologies_find(topologies, name, input);

	if (!conf || conf->group_count > 0 || conf->kind == TOPOLOGY_FLAT)
		return conf;
	if (!conf->from_yaml && (input->blank || findings->count > 0))
		input_refuse(input, "a Slurm topology file");
	else
		report_error(input->report, "%s: it defines no %s; is this the right file?",
			     input->name, topology_noun(conf->kind));
	return NULL;
}
