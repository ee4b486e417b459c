#include "slurm/topologies.h"

#include "slurm/topoconf.h"
#include "slurm/topology_yaml.h"

bool topologies_scan(struct arena *arena, struct input *input, struct findings *findings,
		     struct topologies *topologies)
{
	const char *yaml = NULL;
	struct topoconf *conf = topoconf_scan(arena, input, findings, &yaml);
	struct topoconf_builder builder = {arena, findings, input->report};

	*topologies = (struct topologies){0};
	if (conf && yaml)
		return topology_yaml_read(&builder, yaml, conf->place.file, topologies);
	if (conf)
		*topologies = (struct topologies){conf, 1};
	return conf;
}

const struct topoconf *topologies_find(struct topologies topologies, const char *name,
				       struct input *input)
{
	struct text names = {.arena = input->report->arena};

	for (int i = 0; i < topologies.count; i++) {
		const struct topoconf *conf = &topologies.at[i];

		if (name ? strcmp(name, conf->name) == 0 : !conf->secondary)
			return conf;
		text_printf(&names, "%s%s", i > 0 ? ", " : "", conf->name);
	}
	report_error(input->report, "%s: there is no topology '%s'; the file has %.200s",
		     input->name, name ? name : "default",
		     names.length > 0 ? text_string(&names) : "none");
	return NULL;
}

const struct topoconf *topology_read(struct arena *arena, struct input *input, const char *name,
				     struct findings *findings)
{
	struct topologies topologies;

	if (!topologies_scan(arena, input, findings, &topologies) ||
	    !findings_forgive(findings, input->report))
		return NULL;

	const struct topoconf *conf = topologies_find(topologies, name, input);

	if (!conf || conf->count > 0 || conf->kind == TOPOLOGY_FLAT)
		return conf;
	if (!conf->from_yaml && (input->blank || findings->count > 0))
		input_refuse(input, "a Slurm topology file");
	else
		report_error(input->report, "%s: it defines no %s; is this the right file?",
			     input->name, topology_noun(conf->kind));
	return NULL;
}
