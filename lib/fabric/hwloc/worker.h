/* A child process that answers requests, so that a crash in its work is only a failed request. */
#ifndef TOPOPIPE_WORKER_H
#define TOPOPIPE_WORKER_H

#include <sys/types.h>

#include "base/report.h"

/* Runs in the child. The request is followed by a NUL, and `reply` starts empty. */
typedef void worker_job(const char *request, struct text *reply);

/* All zeros is a worker that has not started. One child serves many requests, as forks are slow. */
struct worker {
	pid_t child;
	int socket;
};

/*
 * Has the child, started if need be, do `job`, which is the same in every call. Where the child
 * dies, `reply` is empty, and the next request gets another. Fails only where none can be started.
 */
bool worker_ask(struct worker *worker, worker_job *job, const struct text *request,
		struct text *reply, struct report *report);

/* Ends the child, if there is one, and waits for it. */
void worker_stop(struct worker *worker);

#endif
