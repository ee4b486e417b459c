#include "read/findings.h"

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

const char *place_string(struct arena *arena, struct place place)
{
	return place.line > 0 ? arena_printf(arena, "%s:%d", place.file, place.line) : place.file;
}
