/* What the job prints: the mail that cron sends. */
#ifndef TOPOPIPE_UPDATE_ACCOUNT_H
#define TOPOPIPE_UPDATE_ACCOUNT_H

#include "update/job.h"

/* Adds all of a dry run's changes, or as many as suit a mail, and all that adopting loses. */
void account_add(struct text *text, const struct job *job);

#endif
