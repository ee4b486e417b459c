/* What the job prints: the mail that cron sends. */
#ifndef TOPOPIPE_UPDATE_ACCOUNT_H
#define TOPOPIPE_UPDATE_ACCOUNT_H

#include "update/job.h"

/* Sets the job's `changes`, `losses` and `edits`, which also decide what is installed. */
bool account_compare(struct job *job);

/* Adds the whole account of a dry run, or as much as suits a mail. */
void account_add(struct text *text, const struct job *job);

#endif
