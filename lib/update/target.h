/* The topology file that the job keeps: whose it is, and what state it is in. */
#ifndef TOPOPIPE_UPDATE_TARGET_H
#define TOPOPIPE_UPDATE_TARGET_H

#include "update/job.h"

/* The format that the file has, or that its name asks for: "tree", "block" or "yaml". */
const char *target_format(struct arena *arena, const char *path);

/* Sets the job's `old` and `previous`. Fails where the file is not the job's to replace. */
bool target_read(struct job *job);

/* Whether it is absent or empty, or topopipe wrote it. */
bool target_is_ours(const struct job *job);

/* Reads a version of the file. False where that is absent or has no plain meaning. */
bool target_parse(const struct job *job, struct content content, struct topologies *file);

/* Fails where the job's Slurm would refuse a version of the file. */
bool target_check(const struct job *job, struct content content, struct report *report);

/* The same, without the reason. */
bool target_loads(const struct job *job, struct content content);

/* What a foreign file has that the new one will lack: comments, LinkSpeeds and Includes. */
struct strings target_losses(const struct job *job);

#endif
