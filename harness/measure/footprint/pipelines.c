#include "measure/footprint/pipelines.h"

#include <stdbool.h>
#include <unistd.h>

#include "measure/footprint/procfs.h"
#include "os/files.h"

#define NO_EXIT (-1)

struct pw_pipe_stage {
    pid_t pid;
    ino_t pipe;
    const char *name;
    bool ended_first;
    int status;
};

static struct pw_pipe_stage *stage_of(const struct pw_pipelines *pipelines, pid_t pid)
{
    for (size_t i = pipelines->count; i-- > 0;)
        if (pipelines->stages[i].pid == pid && pipelines->stages[i].status == NO_EXIT)
            return &pipelines->stages[i];
    return NULL;
}

void pw_pipelines_start(struct pw_arena *arena, struct pw_pipelines *pipelines, pid_t thread)
{
    struct pw_arena *scratch = pw_arena_new();
    ino_t pipe = pw_procfs_pipe(thread, STDOUT_FILENO);
    struct pw_pipe_stage *stage = stage_of(pipelines, thread);
    if (!stage && pipe && pw_procfs_status(scratch, thread, "Tgid") == thread &&
        pipe != pw_procfs_pipe(pw_procfs_status(scratch, thread, "PPid"), STDOUT_FILENO)) {
        stage = PW_APPEND(arena, pipelines->stages, pipelines->count);
        *stage = (struct pw_pipe_stage){thread, pipe, .status = NO_EXIT};
    }
    /* The kernel names a script's process after the script. */
    const char *name =
        stage ? pw_file_text(scratch, pw_arena_printf(scratch, "/proc/%d/comm", thread)) : NULL;
    if (stage)
        stage->name = pw_arena_copy(arena, name ? name : "a program");
    pw_arena_free(scratch);
}

void pw_pipelines_close_input(struct pw_pipelines *pipelines, pid_t thread)
{
    ino_t pipe = pipelines->count ? pw_procfs_pipe(thread, STDIN_FILENO) : 0;
    PW_EACH(stage, pipelines->stages, pipe ? pipelines->count : 0)
        if (stage->pipe == pipe && pw_procfs_pipe(stage->pid, STDOUT_FILENO) != pipe)
            stage->ended_first = true;
}

void pw_pipelines_exit(struct pw_pipelines *pipelines, pid_t thread, int status)
{
    if (!pipelines->count)
        return;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_pipe_stage *stage = stage_of(pipelines, pw_procfs_status(scratch, thread, "Tgid"));
    if (stage)
        stage->status = status;
    pw_pipelines_close_input(pipelines, thread);
    pw_arena_free(scratch);
}

const char *pw_pipelines_failure(struct pw_arena *arena, const struct pw_pipelines *pipelines)
{
    PW_EACH(stage, pipelines->stages, pipelines->count)
        if (stage->ended_first && stage->status != 0)
            return stage->status == NO_EXIT
                       ? pw_arena_printf(arena, "%s was killed by a signal", stage->name)
                       : pw_arena_printf(arena, "%s exited with status %d", stage->name,
                                         stage->status);
    return NULL;
}
