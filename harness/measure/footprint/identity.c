#include "measure/footprint/identity.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "util/text.h"

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return pw_hash(hash, text, strlen(text) + 1);
}

static uint64_t hash_without(uint64_t hash, const char *bytes, size_t length, const char *folder)
{
    const char *end = bytes + length;
    for (const char *found = NULL;
         (found = memmem(bytes, (size_t)(end - bytes), folder, strlen(folder)));
         bytes = found + strlen(folder))
        hash = hash_text(pw_hash(hash, bytes, (size_t)(found - bytes)), "the checkout");
    return pw_hash(hash, bytes, (size_t)(end - bytes));
}

static bool only_describes(const char *section)
{
    for (const char *const *start =
             PW_WORDS(".debug", ".zdebug", ".gnu_debug", ".gdb_index", ".note.gnu.build-id",
                      ".note.go.buildid", ".symtab", ".strtab");
         *start; start++)
        if (pw_text_starts(section, *start))
            return true;
    return false;
}

/* Of its sections, and whatever was appended to it. False if it has none. */
static bool hash_sections(uint64_t *hash, Elf *elf, const char *folder)
{
    size_t size = 0;
    size_t names = 0;
    const char *bytes = elf_rawfile(elf, &size);
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header) || !header.e_shnum || elf_getshdrstrndx(elf, &names) != 0)
        return false;
    size_t end = header.e_shoff + (size_t)header.e_shnum * header.e_shentsize;
    GElf_Shdr section;
    for (Elf_Scn *each = NULL; (each = elf_nextscn(elf, each)) && gelf_getshdr(each, &section);) {
        const char *name = elf_strptr(elf, names, section.sh_name);
        size_t length = section.sh_type == SHT_NOBITS ? 0 : section.sh_size;
        if (!name || section.sh_offset > size || length > size - section.sh_offset)
            return false;
        end = section.sh_offset + length > end ? section.sh_offset + length : end;
        if (only_describes(name) || pw_text_equal(name, ".shstrtab"))
            continue;
        *hash = pw_hash(*hash, (uint64_t[]){section.sh_addr, section.sh_size, header.e_entry},
                        3 * sizeof(uint64_t));
        *hash = hash_without(*hash, bytes + section.sh_offset, length, folder);
    }
    if (end < size)
        *hash = hash_without(*hash, bytes + end, size - end, folder);
    return true;
}

/* A file that cannot be read is like no other. */
static uint64_t hash_file(const char *path, bool program, const char *folder)
{
    elf_version(EV_CURRENT);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    Elf *elf = file < 0 ? NULL : elf_begin(file, ELF_C_READ_MMAP, NULL);
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    uint64_t hash = PW_HASH_START;
    if (!bytes)
        hash = hash_text(hash, path);
    else if (!program || !hash_sections(&hash, elf, folder))
        hash = hash_without(PW_HASH_START, bytes, size, folder);
    elf_end(elf);
    if (file >= 0)
        close(file);
    return hash;
}

/* A suite's benchmarks mostly use the same files, so each is read once. */
static uint64_t hash_once(struct pw_session *session, const char *path, bool program,
                          const char *folder)
{
    struct stat info = {0};
    if (stat(path, &info) == 0 && info.st_size == 0)
        return 0;
    size_t known = session->hashed.keys.count;
    char key[128];
    snprintf(key, sizeof key, "%d %ju %ju %jd %jd.%ld", program, (uintmax_t)info.st_dev,
             (uintmax_t)info.st_ino, (intmax_t)info.st_size, (intmax_t)info.st_mtim.tv_sec,
             info.st_mtim.tv_nsec);
    size_t number = pw_index_add(session->arena, &session->hashed, key);
    if (number == known)
        *PW_APPEND(session->arena, session->hashes, known) = hash_file(path, program, folder);
    return session->hashes[number];
}

uint64_t pw_identity_of_program(struct pw_session *session, const struct pw_site *site,
                                const char *path)
{
    return hash_once(session, path, true, site->folder);
}

static bool is_loaded(const struct pw_footprint *footprint, const char *path)
{
    PW_EACH(file, footprint->loaded, footprint->loaded_count)
        if (pw_text_equal(file->path, path))
            return true;
    return false;
}

/* A file outside the checkout counts by its path alone, since both sides then have that one. */
static uint64_t hash_use(struct pw_arena *scratch, const struct pw_job *job, enum pw_side side,
                         const struct pw_footprint *footprint, const char *path)
{
    const char *folder = pw_job_site(job, side)->folder;
    struct stat info;
    if (pw_text_starts(path, "/proc/") ||
        pw_index_find(&footprint->written, path) != PW_INDEX_NONE || stat(path, &info) != 0)
        return 0;
    uint64_t hash = hash_without(PW_HASH_START, path, strlen(path), folder);
    if (!pw_text_starts(path, folder))
        return hash;
    hash = pw_hash(hash, &info.st_mode, sizeof info.st_mode);
    if (S_ISREG(info.st_mode))
        return pw_hash(
            hash, &(uint64_t){hash_once(job->session, path, is_loaded(footprint, path), folder)},
            sizeof hash);
    if (pw_index_find(&footprint->listed, path) == PW_INDEX_NONE)
        return hash;
    struct pw_strings names = pw_folder_list(scratch, path);
    return hash_text(hash, pw_strings_join(scratch, &names, "/"));
}

static uint64_t hash_side(struct pw_arena *scratch, const struct pw_job *job, enum pw_side side,
                          const struct pw_footprint *footprint)
{
    const struct pw_entry *entry = job->entries[side];
    struct pw_strings call = {0};
    for (const char *const *text =
             (const char *[]){entry->exe, entry->command, entry->shell, entry->results,
                              entry->pattern, entry->input, entry->output};
         call.count < 7; text++)
        pw_strings_add(scratch, &call, *text ? *text : "");
    pw_strings_extend(scratch, &call, entry->args.items);
    pw_strings_extend(scratch, &call, entry->env.items);
    /* A sum, since threads open files in any order. */
    const char *words = pw_strings_join(scratch, &call, "\n");
    uint64_t sum =
        hash_without(PW_HASH_START, words, strlen(words), pw_job_site(job, side)->folder);
    const struct pw_strings uses[] = {footprint->read.keys, footprint->listed.keys,
                                      footprint->examined.keys};
    PW_EACH(use, uses, PW_COUNT(uses))
        PW_EACH(path, use->items, use->count)
            sum += hash_use(scratch, job, side, footprint, *path);
    /* Both sides may read the same files, and yet find other ones under a name. */
    const char *folder = pw_job_site(job, side)->folder;
    PW_EACH(link, footprint->links.keys.items, footprint->links.keys.count) {
        const char *target = pw_path_below(folder, *link) ? pw_path_resolve(scratch, *link) : NULL;
        const char *way = target ? pw_arena_printf(scratch, "%s\n%s", *link, target) : "";
        sum += hash_without(0, way, strlen(way), folder);
    }
    return sum;
}

/* Whether all that goes into its runs can still be seen. */
static bool is_whole(const struct pw_job *job, enum pw_side side,
                     const struct pw_footprint *footprint)
{
    const struct pw_site *site = pw_job_site(job, side);
    PW_EACH(path, footprint->updated.keys.items, footprint->updated.keys.count)
        if (pw_path_below(site->folder, *path))
            return false;
    return site->repository && !footprint->unknown && !footprint->shares && !footprint->escapes &&
           !job->entries[side]->setup && !job->entries[side]->prepare;
}

bool pw_identity_holds(const struct pw_job *job,
                       const struct pw_footprint *const footprints[PW_SIDES])
{
    struct pw_arena *scratch = pw_arena_new();
    bool same = is_whole(job, PW_BASE, footprints[PW_BASE]) &&
                is_whole(job, PW_HEAD, footprints[PW_HEAD]) &&
                hash_side(scratch, job, PW_BASE, footprints[PW_BASE]) ==
                    hash_side(scratch, job, PW_HEAD, footprints[PW_HEAD]);
    pw_arena_free(scratch);
    return same;
}
