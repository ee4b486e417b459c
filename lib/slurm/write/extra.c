#include "slurm/write/writer.h"

#include "slurm/read/topologies.h"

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
	struct topologies file;

	for (const char *line; (line = input_line(input));)
		text_printf(&text, "%s\n", line);
	*extra = (struct extra){input->name, text_string(&text)};
	if (input->failed || text.length == 0)
		return !input->failed;

	if (!topologies_scan_text(extra->text, extra->path, &findings, &file, input->report))
		return false;

	const struct topology *conf = file.at;

	if (file.count != 1 || conf->from_yaml || conf->shown)
		return report_error(input->report, "%s: give lines as they stand in topology.conf",
				    extra->path);
	for (int i = 0; i < conf->group_count; i++) {
		strings_add(arena, &extra->names, conf->groups[i].name);
		for (int k = 0; k < conf->groups[i].nodes.count; k++)
			strings_add(arena, &extra->nodes, conf->groups[i].nodes.at[k]);
	}
	return heed(&findings, extra->path, true, input->report);
}

bool extra_append(const struct extra *extra, struct text *text, const struct topology *topology,
		  struct releases releases, struct report *report)
{
	struct findings findings = {report->arena, releases};

	/* A site that has an empty leaf now has a release that takes them. */
	for (int g = 0; g < topology->group_count; g++)
		if (topology->groups[g].spare && releases.first == SLURM_FIRST)
			findings.releases.first = SLURM_25_05;
	text_add(text, extra->text);
	return topologies_check_text(text_string(text), extra->path, NULL, &findings, report) &&
	       heed(&findings, extra->path, false, report);
}
