/* The topology file that the job keeps: whose it is, and what state it is in. */
#ifndef TOPOPIPE_UPDATE_TARGET_H
#define TOPOPIPE_UPDATE_TARGET_H

#include "update/job.h"

/* The format that the file has, or that its name asks for. */
const struct emit_format *target_format(struct arena *arena, const char *path);

/* Whether the job owns only some entries of a topology.yaml, as --topology makes it. */
bool target_is_shared(const struct job *job);

/* The entries that the job writes, the main one first. */
struct strings target_entries(const struct job *job);

/*
 * Sets the job's `old` and `previous`, and tells its emit options of them. Fails where the file is
 * not the job's to replace.
 */
bool target_read(struct job *job);

/*
 * Keeps all other jobs from the file, whatever entry they own and whatever they call it, until
 * target_unlock(); and reads it again. It waits for the job's timeout.
 */
bool target_lock(struct job *job);
void target_unlock(struct job *job);

/* Whether the file, or what the job owns of it, is absent or was written by topopipe. */
bool target_is_ours(const struct job *job);

/* Whether the file is there, and Slurm would refuse it. */
bool target_is_damaged(const struct job *job);

/* Reads a version of the file. False where that is absent or has no plain meaning. */
bool target_parse(const struct job *job, struct content content, struct topologies *file);

/* Fails where the job's Slurm would refuse a version of the file. */
bool target_check(const struct job *job, struct content content, struct report *report);

/* The same, without the reason. */
bool target_loads(const struct job *job, struct content content);

/* What Slurm should show once it has loaded a version of the file. */
struct view target_view(const struct job *job, struct content content);

/* What a foreign file has that the new one will lack: comments, LinkSpeeds and Includes. */
struct strings target_losses(const struct job *job);

#endif
