#include "fabric/nvlink/smi.h"

#include <strings.h>

#include "base/hostlist.h"
#include "base/parse.h"

#define SEPARATORS ",;\t"

/* No host has more in one NVLink fabric. */
enum { MOST_GPUS = 16 };

/* Takes "CliqueId   :", and returns its field or NONE. */
static int take_log_field(const char **line)
{
	for (int field = 0; field < GPU_FIELD_COUNT; field++) {
		const char *at = *line;

		if (take(&at, gpu_field_names[field]) && take(&at, ":")) {
			*line = at;
			return field;
		}
	}
	return NONE;
}

static bool is_log_title(const char *line)
{
	line += strspn(line, " \t=");
	return take(&line, "nvsmi log") || take(&line, "attached gpus");
}

static bool is_fabric_title(const char *line)
{
	return take(&line, "fabric") && !*skip_blanks(line);
}

static const char *start_of_xml(const char *line)
{
	return strstr(line, "<nvidia_smi_log>");
}

/* Whether some cell starts as a heading or a value of the fabric's fields does. */
static bool is_row(const char *line)
{
	if (!strpbrk(line, SEPARATORS) || strstr(line, "--query-gpu"))
		return false;
	for (; *line; line += strcspn(line, SEPARATORS)) {
		line += strspn(line, SEPARATORS " \"");
		if (starts_with_uuid(line) || verdict_in(line) != NO_ANSWER ||
		    take(&line, "fabric.cl"))
			return true;
	}
	return false;
}

static bool names_domain(int field)
{
	return field == GPU_CLIQUE || field == GPU_UUID;
}

bool smi_is_output(const char *line)
{
	return is_log_title(line) || start_of_xml(line) || is_row(line) ||
	       verdict_in(line) != NO_ANSWER || is_fabric_title(line) ||
	       names_domain(take_log_field(&line));
}

static void forget_columns(struct smi *smi)
{
	for (int field = 0; field < GPU_FIELD_COUNT; field++)
		smi->columns[field] = NONE;
}

static bool take_header(struct smi *smi, struct row *row)
{
	bool found = false;

	for (int column = 0; column < row_count(row); column++) {
		const char *cell = row_cell(row, column);

		if (!take(&cell, "fabric."))
			continue;
		take(&cell, "health.");
		if (!found)
			forget_columns(smi);
		found = smi->has_header = true;
		smi->column_count = row_count(row);
		for (int field = 0; field < GPU_FIELD_COUNT; field++)
			if (strcasecmp(cell, gpu_field_names[field]) == 0)
				smi->columns[field] = column;
	}
	smi->header_count += found;
	return found;
}

/*
 * Without a header, the UUID shows its column, and the clique is the only number but for a GPU's
 * index in front. Returns false where there is a UUID and that does not hold.
 */
static bool guess_columns(struct smi *smi, struct row *row)
{
	int numbers = 0;

	forget_columns(smi);
	for (int column = 0; column < row_count(row); column++) {
		const char *cell = row_cell(row, column);

		if (starts_with_uuid(cell)) {
			smi->columns[GPU_UUID] = column;
			smi->column_count = row_count(row);
		} else if (*cell && !cell[strspn(cell, "0123456789")]) {
			smi->columns[GPU_CLIQUE] = column;
			numbers++;
		}
	}
	return smi->column_count == 0 || numbers <= 1 ||
	       (numbers == 2 && strcmp(row_cell(row, 0), "0") == 0);
}

/* With no heading to say which cell is the state, any may tell of a fault. */
static void read_unnamed_cells(struct smi *smi, struct row *row)
{
	for (int column = 0; column < row_count(row); column++) {
		enum verdict verdict = verdict_in(row_cell(row, column));

		if (verdict > NO_FABRIC || smi->column_count == 0)
			domain_add(&smi->gpus.domain, (struct domain){verdict});
		gpus_set(&smi->gpus, GPU_HEALTH, row_cell(row, column));
	}
}

static bool read_row(struct smi *smi, struct row *row, struct input *input)
{
	if (take_header(smi, row))
		return (smi->columns[GPU_UUID] != NONE && smi->columns[GPU_CLIQUE] != NONE) ||
		       input_error(input, "a domain needs both fabric.clusterUuid and "
					  "fabric.cliqueId; add them to --query-gpu");
	if (smi->column_count == 0 && !guess_columns(smi, row) &&
	    smi->gpus.domain.verdict == NO_ANSWER)
		return input_error(input, "several numbers in this row could be the clique; leave "
					  "noheader out of nvidia-smi's --format");
	if (smi->has_header && row_count(row) < smi->column_count)
		domain_add(&smi->gpus.domain, (struct domain){DAMAGED});
	if (!smi->has_header)
		read_unnamed_cells(smi, row);
	if (smi->column_count == 0)
		return true;
	smi->ends_in_clique = smi->columns[GPU_CLIQUE] == row_count(row) - 1;
	smi->clique_count++;
	for (int field = 0; field < GPU_FIELD_COUNT; field++)
		if (smi->columns[field] != NONE)
			gpus_set(&smi->gpus, field, row_cell(row, smi->columns[field]));
	gpus_finish_one(&smi->gpus);
	return true;
}

/* Other sections have a State too. Returns whether the line was one of the fabric's. */
static bool read_log_line(struct smi *smi, const char *line)
{
	int field = take_log_field(&line);

	if (field == NONE) {
		smi->in_fabric = is_fabric_title(line) || (smi->in_fabric && take(&line, "health"));
		if (is_fabric_title(line))
			gpus_finish_one(&smi->gpus);
		return smi->in_fabric;
	}
	if (names_domain(field) || smi->in_fabric)
		gpus_set(&smi->gpus, field, line);
	return true;
}

/* The document starts at its root, so that no DTD is ever looked at. */
static bool read_xml_line(struct reply *reply, const char *line, struct input *input)
{
	struct smi *smi = reply->state;

	if (!reply_keep_line(reply, reply->document.length > 0 ? line : start_of_xml(line), input))
		return false;
	if (strstr(line, "</nvidia_smi_log>")) {
		smi_read_xml(&smi->gpus, &reply->document);
		reply_drop_document(reply);
	}
	return true;
}

/* Whether something such as "gb01" or "[gb01]" stands before nvidia-smi's own cells. */
static bool starts_with_host(struct row *row)
{
	const char *cell = row_cell(row, 0), *own = cell;

	for (const char *at = cell + (*cell != '\0'); *at; at++)
		if (!is_letter(at[-1]) && at[-1] != '-' &&
		    (starts_with_uuid(at) || strncmp(at, "fabric.", strlen("fabric.")) == 0))
			return true;
	return is_letter(*cell) && is_host_name(cell) && strpbrk(cell, "0123456789") &&
	       strlen(cell) > strlen("P0") && !starts_with_uuid(cell) && !take(&own, "gpu-") &&
	       !take(&own, "mig-") && !strchr(cell, '_');
}

/* To a line that a timeout has cut, pdsh adds the next, with its "gb07: ". */
static bool read_csv_line(struct reply *reply, const char *line, struct row *row,
			  struct input *input)
{
	struct smi *smi = reply->state;

	smi->has_text_between_rows |= smi->follows_other_text && smi->row_count > 0;
	smi->row_count++;
	row_start(row, line, strchr(line, ',') ? ',' : *strpbrk(line, SEPARATORS));
	if (!reply->is_framed && (starts_with_host(row) || strstr(line, ": ")))
		return input_error(
			input, "this row starts with something that is not understood; to "
			       "name its host, write \"gb01: \" before it, as clush and pdsh do");
	if (!strstr(line, ": "))
		return read_row(smi, row, input);
	domain_add(&smi->gpus.domain, (struct domain){DAMAGED});
	return true;
}

bool smi_read_line(struct reply *reply, const char *line, struct row *row, struct input *input)
{
	struct smi *smi = reply->state;

	smi->ends_in_clique = false;
	smi->ends_cut = reply->is_cut;
	if (reply->document.length > 0 || start_of_xml(line)) {
		smi->document_count += reply->document.length == 0;
		return read_xml_line(reply, line, input);
	}
	if (is_log_title(line)) {
		smi->is_log = true;
		smi->log_count += *skip_blanks(line) != '=';
	}
	if (read_log_line(smi, line))
		return true;

	bool is_csv = !smi->is_log && is_row(line), ok = true;
	enum verdict verdict = is_csv ? NO_ANSWER : verdict_in(line);

	if (is_csv)
		ok = read_csv_line(reply, line, row, input);
	else
		domain_add(&smi->gpus.domain,
			   (struct domain){starts_with_uuid(line) ? DAMAGED : verdict});
	smi->follows_other_text = !is_csv && verdict == NO_ANSWER;
	return ok;
}

bool smi_is_of_several(const struct smi *smi)
{
	return smi->document_count > 1 || smi->log_count > 1 || smi->header_count > 1 ||
	       smi->has_text_between_rows || smi->row_count > MOST_GPUS + 1;
}

struct domain smi_finish(struct reply *reply)
{
	struct smi *smi = reply->state;
	struct domain *domain = &smi->gpus.domain;

	gpus_finish_one(&smi->gpus);
	if (reply->document.length > 0)
		domain_add(domain, (struct domain){DAMAGED});
	if (smi->is_log && domain->verdict == NO_ANSWER)
		domain->verdict = NO_FABRIC;
	if (reply->is_off)
		domain->verdict = NO_CONTACT;
	if (smi->ends_in_clique && smi->clique_count == 1)
		domain->ending = smi->ends_cut || reply->failed ? BREAKS_OFF : ENDS_IN_CLIQUE;
	return *domain;
}
