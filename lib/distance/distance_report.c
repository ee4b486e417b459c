#include "distance/distance_report.h"

#include <inttypes.h>

#include "base/output.h"
#include "graph/format.h"

static void add_hops(struct text *text, int hops)
{
	if (hops == UNREACHABLE)
		text_add(text, "inf");
	else
		text_add_number(text, hops);
}

static void add_title(struct text *text, const char *key, const struct pairs *pairs, int end)
{
	if (pairs->titles.at[end] == pairs->names.at[end])
		return;
	text_add(text, key);
	text_add_escaped(text, pairs->titles.at[end]);
}

void distances_write_records(const struct pairs *pairs, FILE *file)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};
	const char **names = arena_alloc(&scratch, pairs->names.count, sizeof *names);

	for (int end = 0; end < pairs->names.count; end++)
		names[end] = escaped(&scratch, pairs->names.at[end]);
	text_add(&text, GRAPH_BEGIN);
	for (int row = 0; row < pairs->from.count && !ferror(file); row++) {
		int from = pairs->from.at[row];
		const int *hops = pairs_row(pairs, row);
		const char *start = arena_printf(&scratch, "dist\t%s\t%s\t", kind_name(pairs->kind),
						 names[from]);

		for (int column = 0; column < pairs->to.count; column++) {
			int to = pairs->to.at[column];

			if (to <= from && pairs->is_from[to] && pairs->is_to[from])
				continue;
			text_add(&text, start);
			text_add(&text, names[to]);
			text_add(&text, "\thops=");
			add_hops(&text, hops[column]);
			add_title(&text, "\tname_a=", pairs, from);
			add_title(&text, "\tname_b=", pairs, to);
			text_add_char(&text, '\n');
			output_text_if_full(file, &text);
		}
	}
	text_add(&text, GRAPH_END);
	output_text(file, &text);
	arena_free(&scratch);
}

/* Spells as an escape what would start a formula, a quotation, a comment or another cell. */
static void add_label(struct text *text, const char *name)
{
	const char *plain = escaped(text->arena, name);

	for (const char *at = plain; *at; at++) {
		if (strchr("=+@\"'#,; ", *at) || (*at == '-' && at == plain))
			text_printf(text, "\\x%02x", (unsigned)*at);
		else
			text_add_char(text, *at);
	}
}

void distances_write_matrix(const struct pairs *pairs, FILE *file)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};

	text_add(&text, kind_name(pairs->kind));
	for (int column = 0; column < pairs->to.count; column++) {
		text_add_char(&text, '\t');
		add_label(&text, pairs->titles.at[pairs->to.at[column]]);
	}
	text_add_char(&text, '\n');
	for (int row = 0; row < pairs->from.count && !ferror(file); row++) {
		const int *hops = pairs_row(pairs, row);

		add_label(&text, pairs->titles.at[pairs->from.at[row]]);
		for (int column = 0; column < pairs->to.count; column++) {
			text_add_char(&text, '\t');
			add_hops(&text, hops[column]);
		}
		text_add_char(&text, '\n');
		output_text_if_full(file, &text);
	}
	output_text(file, &text);
	arena_free(&scratch);
}

void distances_write_summary(const struct pairs *pairs, FILE *file)
{
	struct arena scratch = {0};
	struct histogram histogram = pairs_histogram(&scratch, pairs);
	int64_t joined = histogram.pairs - histogram.unreachable;
	double sum = 0;

	fputs("hops\tpairs\n", file);
	for (int hops = 0; hops <= histogram.diameter; hops++) {
		sum += (double)histogram.at_hops[hops] * hops;
		if (histogram.at_hops[hops] > 0)
			fprintf(file, "%d\t%" PRId64 "\n", hops, histogram.at_hops[hops]);
	}
	if (histogram.unreachable > 0)
		fprintf(file, "inf\t%" PRId64 "\n", histogram.unreachable);
	fprintf(file, "total\t%" PRId64 "\n", histogram.pairs);
	if (joined == 0 && histogram.unreachable > 0)
		fputs("mean\tinf\ndiameter\tinf\n", file);
	else
		fprintf(file, "mean\t%.3f\ndiameter\t%d\n", joined > 0 ? sum / (double)joined : 0,
			histogram.diameter);
	arena_free(&scratch);
}
