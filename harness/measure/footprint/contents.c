#include "measure/footprint/contents.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "image/elf_file.h"
#include "image/parse.h"
#include "os/clock.h"
#include "util/text.h"

enum aspect {
    BYTES,
    FINGERPRINT,
    IMAGE,
    VARIABLES,
};

struct answer {
    uint64_t hash;
    const struct pw_image *image;
};

struct pw_contents {
    struct pw_index questions;
    struct answer *answers;
    size_t count;
};

/* A shell sets these for itself, and CI gives each job another host. */
static bool varies_harmlessly(const char *assignment)
{
    for (const char *const *name = PW_WORDS("_=", "PWD=", "OLDPWD=", "SHLVL=", "HOSTNAME=", "=");
         *name; name++)
        if (pw_text_starts(assignment, *name))
            return true;
    return false;
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

struct variable {
    const char *assignment;
    size_t length; /* of its name */
    bool is_named;
    struct variable *next;
};

/* By the ends of words, since a linker lets one string be the end of another. */
static uint64_t hash_variables(const char *bytes, size_t size)
{
    struct pw_arena *scratch = pw_arena_new();
    struct variable *by_last_letter[256] = {0};
    uint64_t sum = 0;
    for (char **each = environ; *each; each++) {
        struct variable *variable = pw_arena_alloc(scratch, 1, sizeof *variable);
        size_t length = strcspn(*each, "=");
        if (!length || varies_harmlessly(*each))
            continue;
        struct variable **first = &by_last_letter[(unsigned char)(*each)[length - 1]];
        *variable = (struct variable){*each, length, .next = *first};
        *first = variable;
        /* The loader and the C library read these by lists of their own. */
        variable->is_named = pw_text_starts(*each, "LD_") || pw_text_starts(*each, "MALLOC_");
        sum += variable->is_named ? pw_hash_text(PW_HASH_START, *each) : 0;
    }
    for (size_t end = 1; end <= size; end++) {
        struct variable *variable = by_last_letter[(unsigned char)bytes[end - 1]];
        if (!variable || (end < size && is_in_word(bytes[end])))
            continue;
        for (; variable; variable = variable->next) {
            if (variable->is_named || variable->length > end ||
                memcmp(bytes + end - variable->length, variable->assignment, variable->length) != 0)
                continue;
            variable->is_named = true;
            sum += pw_hash_text(PW_HASH_START, variable->assignment);
        }
    }
    pw_arena_free(scratch);
    return sum;
}

static struct answer find(struct pw_arena *arena, enum aspect aspect, const char *path,
                          const char *checkout)
{
    struct pw_elf program;
    if (aspect == IMAGE)
        return (struct answer){.image = pw_image_parse(arena, path, checkout)};
    if (aspect == FINGERPRINT && pw_elf_read(arena, &program, path, checkout))
        return (struct answer){.hash = program.fingerprint};
    Elf *file = pw_elf_map(path);
    size_t size = 0;
    const char *bytes = elf_rawfile(file, &size);
    uint64_t hash = !bytes ? pw_hash_text(PW_HASH_START, path)
                    : aspect == VARIABLES
                        ? hash_variables(bytes, size)
                        : pw_hash_in_checkout(PW_HASH_START, bytes, size, checkout);
    elf_end(file);
    return (struct answer){.hash = hash};
}

static struct answer ask(struct pw_session *session, enum aspect aspect, const char *path,
                         const char *checkout)
{
    struct stat info = {0};
    if (stat(path, &info) == 0 && info.st_size == 0)
        return (struct answer){0};
    if (!session->contents)
        session->contents = pw_arena_alloc(session->arena, 1, sizeof *session->contents);
    struct pw_contents *contents = session->contents;
    char key[128];
    snprintf(key, sizeof key, "%d %ju %ju %jd %jd.%ld", aspect, (uintmax_t)info.st_dev,
             (uintmax_t)info.st_ino, (intmax_t)info.st_size, (intmax_t)info.st_mtim.tv_sec,
             info.st_mtim.tv_nsec);
    size_t number = pw_index_add(session->arena, &contents->questions, key);
    if (number == contents->count) {
        const uint64_t start_ns = pw_clock_now_ns();
        const struct answer answer = find(session->arena, aspect, path, checkout);
        *PW_APPEND(session->arena, contents->answers, contents->count) = answer;
        session->unbudgeted_ns += session->request->clock_ns ? 0 : pw_clock_since_ns(start_ns);
    }
    return contents->answers[number];
}

uint64_t pw_contents_hash(struct pw_session *session, const char *path, const char *checkout)
{
    return ask(session, BYTES, path, checkout).hash;
}

uint64_t pw_contents_fingerprint(struct pw_session *session, const char *path, const char *checkout)
{
    return ask(session, FINGERPRINT, path, checkout).hash;
}

const struct pw_image *pw_contents_image(struct pw_session *session, const char *path,
                                         const char *checkout)
{
    return ask(session, IMAGE, path, checkout).image;
}

uint64_t pw_contents_variables(struct pw_session *session, const char *path)
{
    return ask(session, VARIABLES, path, NULL).hash;
}
