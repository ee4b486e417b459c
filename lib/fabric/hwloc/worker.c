#include "fabric/hwloc/worker.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A message is its length, then its bytes. They go together, to wake the other process once. */
static bool send_message(int socket, const struct text *message)
{
	struct text whole = {.arena = message->arena};
	ssize_t sent = 1;

	text_add_bytes(&whole, (const char *)&message->length, sizeof message->length);
	if (message->length > 0)
		text_add_bytes(&whole, message->bytes, message->length);
	for (size_t done = 0; done < whole.length && sent > 0; done += sent)
		sent = send(socket, whole.bytes + done, whole.length - done, MSG_NOSIGNAL);
	return sent > 0;
}

static bool receive_bytes(int socket, void *bytes, size_t length)
{
	ssize_t got = 1;

	for (size_t done = 0; done < length && got > 0; done += got)
		got = recv(socket, (char *)bytes + done, length - done, 0);
	return got > 0;
}

static bool receive_message(int socket, struct text *message)
{
	size_t length;

	message->length = 0;
	if (!receive_bytes(socket, &length, sizeof length))
		return false;
	text_reserve(message, length);
	if (!receive_bytes(socket, message->bytes, length))
		return false;
	message->length = length;
	return true;
}

static _Noreturn void serve(int socket, worker_job *job)
{
	/* A crash is expected here: it needs no core file, and no report from a sanitizer. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	signal(SIGSEGV, SIG_DFL);
	signal(SIGABRT, SIG_DFL);
	for (struct arena arena = {0};; arena_free(&arena)) {
		struct text request = {.arena = &arena}, reply = {.arena = &arena};

		if (!receive_message(socket, &request))
			_exit(0);
		job(text_string(&request), &reply);
		send_message(socket, &reply);
	}
}

static bool start(struct worker *worker, worker_job *job)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
		return false;

	pid_t child = fork();

	close(ends[child == 0 ? 0 : 1]);
	if (child == 0)
		serve(ends[1], job);
	if (child < 0)
		close(ends[0]);
	else
		*worker = (struct worker){child, ends[0]};
	return child > 0;
}

bool worker_ask(struct worker *worker, worker_job *job, const struct text *request,
		struct text *reply, struct report *report)
{
	reply->length = 0;
	if (worker->child == 0 && !start(worker, job))
		return report_error(report, "cannot start a child process: %s", strerror(errno));
	if (!send_message(worker->socket, request) || !receive_message(worker->socket, reply))
		worker_stop(worker);
	return true;
}

void worker_stop(struct worker *worker)
{
	if (worker->child == 0)
		return;
	close(worker->socket);
	waitpid(worker->child, NULL, 0);
	*worker = (struct worker){0};
}
