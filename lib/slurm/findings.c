#include "slurm/findings.h"

#include "base/parse.h"

void findings_add(struct findings *findings, struct place place, enum severity severity,
		  const char *format, ...)
{
	struct text message = {.arena = findings->arena};
	va_list arguments;

	if (++findings->totals[severity] > FINDING_LIMIT)
		return;
	va_start(arguments, format);
	text_vprintf(&message, format, arguments);
	va_end(arguments);
	findings->at = arena_grow(findings->arena, findings->at, (size_t)findings->count + 1,
				  sizeof *findings->at);
	findings->at[findings->count++] = (struct finding){place, severity, text_string(&message)};
}

void findings_need_release(struct findings *findings, struct place place, int release,
			   const char *feature)
{
	if (!releases_since(findings->releases, release)) {
		findings_add(
			findings, place, SEVERITY_FORGIVABLE,
			"%s needs Slurm %d.%02d or later; upgrade, or if the file is for another "
			"cluster, give its --slurm-version",
			feature, release / 10000, release / 100 % 100);
		findings->releases.end = SLURM_FUTURE;
	}
	findings->releases.first = max_int(findings->releases.first, release);
}

bool findings_are_fatal(const struct findings *findings)
{
	return findings->totals[SEVERITY_FORGIVABLE] + findings->totals[SEVERITY_FATAL] > 0;
}

bool findings_forgive(const struct findings *findings, struct report *report)
{
	for (int i = 0; i < findings->count; i++)
		if (findings->at[i].severity == SEVERITY_FATAL)
			return report_error(report, "%s: %s",
					    place_string(report->arena, findings->at[i].place),
					    findings->at[i].message);
	return true;
}

static int compare_places(const void *context, int a, int b)
{
	const struct finding *at = context;
	int order = natural_compare(at[a].place.file, at[b].place.file);

	return order != 0 ? order : at[a].place.line - at[b].place.line;
}

void findings_print(const struct findings *findings, enum severity least, FILE *file)
{
	static const char *const words[] = {"note", "warning", "fatal", "fatal"};
	struct arena scratch = {0};
	int *order = ints_sequence(&scratch, findings->count), left_out = 0;

	ints_sort(order, findings->count, compare_places, findings->at);
	for (int i = 0; i < findings->count; i++) {
		const struct finding *finding = &findings->at[order[i]];

		if (finding->severity >= least)
			fprintf(file, "%s: %s: %s\n",
				escaped(&scratch, place_string(&scratch, finding->place)),
				words[finding->severity], escaped(&scratch, finding->message));
	}
	for (int severity = least; severity <= SEVERITY_FATAL; severity++)
		left_out += max_int(findings->totals[severity] - FINDING_LIMIT, 0);
	if (left_out > 0)
		fprintf(file, "... and %d more\n", left_out);
	arena_free(&scratch);
}

const char *place_string(struct arena *arena, struct place place)
{
	return place.line > 0 ? arena_printf(arena, "%s:%d", place.file, place.line) : place.file;
}
