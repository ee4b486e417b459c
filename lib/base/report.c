#include "base/report.h"

#include "base/hostlist.h"

static const char *message(struct report *report, const char *format, va_list arguments)
	__attribute__((format(printf, 2, 0)));

static const char *message(struct report *report, const char *format, va_list arguments)
{
	struct text text = {.arena = report->arena};

	text_vprintf(&text, format, arguments);
	return text_string(&text);
}

bool report_error(struct report *report, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (!report->error)
		report->error = message(report, format, arguments);
	va_end(arguments);
	return false;
}

void report_note(struct report *report, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	strings_add(report->arena, &report->notes, message(report, format, arguments));
	va_end(arguments);
}

static struct warning *find_warning(struct report *report, const char *what, const char *remedy)
{
	for (int i = 0; i < report->warning_count; i++)
		if (strcmp(report->warnings[i].what, what) == 0)
			return &report->warnings[i];
	report->warnings = arena_grow(report->arena, report->warnings,
				      (size_t)report->warning_count + 1, sizeof *report->warnings);
	report->warnings[report->warning_count] =
		(struct warning){.what = what, .remedy = remedy, .examples.arena = report->arena};
	return &report->warnings[report->warning_count++];
}

void report_warn(struct report *report, const char *what, const char *remedy, const char *format,
		 ...)
{
	struct warning *warning = find_warning(report, what, remedy);
	va_list arguments;

	if (++warning->count > REPORT_EXAMPLES)
		return;
	if (warning->count > 1)
		text_add(&warning->examples, ", ");
	va_start(arguments, format);
	text_vprintf(&warning->examples, format, arguments);
	va_end(arguments);
}

void report_warn_host(struct report *report, const char *what, const char *remedy, const char *name)
{
	struct warning *warning = find_warning(report, what, remedy);

	warning->count++;
	strings_add(report->arena, &warning->hosts, arena_strdup(report->arena, name));
}

void report_warn_line(struct report *report, const char *line)
{
	find_warning(report, line, NULL);
}

const char *warning_line(struct arena *arena, struct warning *warning)
{
	if (warning->count == 0)
		return warning->what;

	const char *cases = arena_printf(arena, "%s%s", text_string(&warning->examples),
					 warning->count > REPORT_EXAMPLES ? ", ..." : "");

	if (warning->hosts.count > 0) {
		strings_sort_unique(&warning->hosts);
		warning->count = warning->hosts.count;
		cases = hostlist_brief(arena, warning->hosts);
	}
	return arena_printf(arena, "%s (%d): %s%s%s", warning->what, warning->count, cases,
			    warning->remedy ? "; " : "", warning->remedy ? warning->remedy : "");
}
