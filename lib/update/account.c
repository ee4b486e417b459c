#include "update/account.h"

/* A screenful. */
enum { LINES_IN_A_MAIL = 40 };

static void add_lines(struct text *text, struct strings lines, int count)
{
	for (int i = 0; i < count; i++)
		text_printf(text, "  %s\n", lines.at[i]);
}

void account_add(struct text *text, const struct job *job)
{
	int count = job->changes.count;
	int shown = job->dry_run ? count : min_int(count, LINES_IN_A_MAIL);

	if (job_has_change(job))
		text_printf(text, "%s %s:\n", job->dry_run ? "would update" : "updated", job->path);
	add_lines(text, job->changes, shown);
	add_lines(text, job->losses, job->losses.count);
	if (shown < count)
		text_printf(text, "  and %d more; topoconf-diff %s{.bak,} lists all\n",
			    count - shown, job->path);
}
