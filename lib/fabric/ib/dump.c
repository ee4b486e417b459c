/* The text that InfiniBand's tools print about a fabric's cabling. */
#include "fabric/ib/ib.h"

#include "base/parse.h"
#include "fabric/ib/dump_formats.h"

/* The simulator's greeting, or progress. */
static bool is_chatter(const char *line)
{
	return strstr(line, "attached as client") ||
	       (take(&line, "dr path") && strstr(line, " -> "));
}

static bool is_discovery_error(const char *line)
{
	static const char *const signs[] = {"bad status", "iberror", "ibwarn", "ibpanic",
					    "WARNING failed"};

	for (int i = 0; i < COUNT_OF(signs); i++)
		if (strstr(line, signs[i]))
			return true;
	return false;
}

/* Whether a line that no format claims holds a piece of a record: an ID or a link's arrow. */
static bool is_fragment(const char *line)
{
	for (const char *dash = line; (dash = strchr(dash, '-')); dash++)
		if (dash > line && strchr("SHR", dash[-1]) &&
		    strspn(dash + 1, "0123456789abcdef") == 16 && dash[17] == '"')
			return true;
	return strstr(line, ")==>") || strstr(line, "' - '") || strstr(line, " PortGUID:");
}

static enum line_verdict read_other_line(struct dump *dump, const char *line)
{
	const char *at = line;

	if (take(&at, "chassis ") || take(&at, "non-chassis"))
		dump->in_chassis = to_lower(*line) == 'c';
	else if (is_chatter(line))
		return LINE_READ;
	else if (is_discovery_error(line))
		scan_discovery_error(dump->scan, dump->input);
	else if (is_fragment(line))
		return damaged(dump, "the line does not start as a record does");
	else
		dump->stray_line = dump->input->line;
	return LINE_READ;
}

static enum line_verdict read_record_line(struct dump *dump, const char *line)
{
	enum line_verdict verdict = ibnetdiscover_line(dump, line);

	if (verdict == LINE_FOREIGN)
		verdict = ibnetdiscover_ports_line(dump, line);
	if (verdict == LINE_FOREIGN)
		verdict = subnet_list_line(dump, line);
	return verdict == LINE_FOREIGN ? iblinkinfo_line(dump, line) : verdict;
}

static bool read_line(struct dump *dump, char *line)
{
	enum line_verdict verdict = read_record_line(dump, line);

	/* Only then, since such bytes in a description are its own. */
	if (verdict != LINE_READ && remove_display_codes(line))
		verdict = read_record_line(dump, skip_blanks(line));
	if (verdict == LINE_FOREIGN)
		verdict = read_other_line(dump, line);
	else
		dump->stray_line = 0;
	if (verdict != LINE_DAMAGED)
		return true;
	if (dump->records == 0 && !dump->scan->partial && input_is_foreign(dump->input, "ib2graph"))
		return false;
	return scan_damaged(dump->scan, dump->input, dump->damage);
}

static bool finish(struct dump *dump)
{
	struct input *input = dump->input;

	if (dump->records == 0 && !input_is_foreign(input, "ib2graph") && input->kind)
		return input_error(input, "incomplete dump: it ends before its first record; "
					  "take it again");
	if (dump->records == 0)
		return false;
	if (dump->preamble_line > 0 &&
	    !scan_incomplete(dump->scan, (struct place){input->name, dump->preamble_line},
			     "it ends at the start of a record"))
		return false;
	ibnetdiscover_ports_finish(dump);
	subnet_list_finish(dump);
	return iblinkinfo_finish(dump);
}

void dump_read_errors(struct scan *scan, struct strings lines, const char *name)
{
	for (int i = 0; i < lines.count; i++)
		if (is_discovery_error(lines.at[i]) && !is_chatter(lines.at[i]))
			report_warn(scan->report,
				    "discovery errors, so the scan may be incomplete or cut short",
				    "a switch whose query failed or timed out hides all that is "
				    "behind it",
				    "%s says '%.160s'", name, lines.at[i]);
}

bool dump_read(struct scan *scan, struct input *input)
{
	struct arena scratch = {0};
	struct dump dump = {.scan = scan,
			    .input = input,
			    .scratch = &scratch,
			    .device = NONE,
			    .list.far_ends.arena = &scratch};
	bool ok = true;

	for (char *line; ok && (line = input_line(input));) {
		line += skip_blanks(line) - line;
		if (*line == '#')
			subnet_list_comment(&dump, line);
		else if (*line)
			ok = read_line(&dump, line);
	}
	ok = ok && !input->failed && finish(&dump);
	arena_free(&scratch);
	return ok || (!scan->report->error &&
		      input_refuse(input, "a dump of cables from ibnetdiscover or iblinkinfo"));
}
