#include "project/config/config.h"

#include <string.h>

#include "os/files.h"
#include "util/jsonc.h"
#include "util/jsonread.h"
#include "util/text.h"

/* Gives the paths in their plain form, with no "." and no trailing slash. */
static enum pw_status read_paths(const struct pw_reader *reader, const cJSON *value,
                                 struct pw_strings *out)
{
    enum pw_status status = pw_reader_list(reader, value, out);
    for (size_t i = 0; status == PW_OK && i < out->count; i++) {
        const char *path = out->items[i];
        struct pw_strings parts = pw_strings_split(reader->arena, path, strlen(path), '/');
        struct pw_strings kept = {0};
        for (size_t j = 0; j < parts.count; j++)
            if (strcmp(parts.items[j], ".") != 0)
                pw_strings_add(reader->arena, &kept, parts.items[j]);
        if (path[0] == '/' || kept.count == 0 || pw_strings_contain(&kept, "..") ||
            pw_strings_contain(&kept, ".git"))
            return PW_REFUSE(
                reader, value,
                "\"%s\" must be inside the repository and relative to its root, so that "
                "each side has its own; \"%s\" is not",
                value->string, path);
        out->items[i] = pw_strings_join(reader->arena, &kept, "/");
    }
    return status;
}

static enum pw_status read_env(const struct pw_reader *reader, const cJSON *value,
                               struct pw_strings *out)
{
    enum pw_status status = value ? pw_reader_keys(reader, value, "\"env\"", NULL) : PW_OK;
    for (const cJSON *item = value ? value->child : NULL; status == PW_OK && item;
         item = item->next) {
        if (!cJSON_IsString(item) || !*item->string || strchr(item->string, '='))
            return PW_REFUSE(reader, item,
                             "\"env\" takes names and strings, such as \"OMP_NUM_THREADS\": \"4\"");
        pw_strings_add(reader->arena, out,
                       pw_arena_printf(reader->arena, "%s=%s", item->string, item->valuestring));
    }
    return status;
}

static enum pw_status read_program(const struct pw_reader *reader, const cJSON *object,
                                   struct pw_entry *entry)
{
    for (const char *const *key =
             PW_WORDS("command", "results", "shell", "setup", "prepare", "cleanup", "input",
                      "output", "expect_status", "start", "ready", "load", "reset", "stop");
         *key; key++)
        if (pw_reader_member(object, *key))
            return PW_REFUSE(reader, pw_reader_member(object, *key),
                             "\"%s\" cannot go with \"exe\". An entry is a benchmark program, "
                             "a command or a service",
                             *key);
    struct pw_strings path = {0};
    enum pw_status status = pw_reader_text(reader, pw_reader_member(object, "exe"), &entry->exe);
    if (status == PW_OK)
        status = read_paths(reader, pw_reader_member(object, "exe"), &path);
    if (status == PW_OK && path.count)
        entry->exe = path.items[0];
    return status == PW_OK ? pw_reader_list(reader, pw_reader_member(object, "args"), &entry->args)
                           : status;
}

static enum pw_status check_service(const struct pw_reader *reader, const cJSON *object)
{
    bool serves = pw_reader_member(object, "start") != NULL;
    const char *const *keys = serves ? PW_WORDS("command", "pattern", "results", "prepare", "input",
                                                "output", "expect_status")
                                     : PW_WORDS("ready", "load", "reset", "stop");
    for (; *keys; keys++)
        if (pw_reader_member(object, *keys))
            return PW_REFUSE(reader, pw_reader_member(object, *keys),
                             "\"%s\" %s \"start\". A service has \"start\" and \"load\", and may "
                             "have \"ready\", \"reset\" and \"stop\"",
                             *keys, serves ? "cannot go with" : "needs");
    if (serves && (!pw_reader_member(object, "load") || !pw_reader_member(object, "name")))
        return PW_REFUSE(reader, object,
                         "a service needs a \"name\", and a \"load\" such as \"wrk --latency -d1s "
                         "http://127.0.0.1:{port}/\"");
    if (!serves && !pw_reader_member(object, "command"))
        return PW_REFUSE(
            reader, object,
            "an entry of \"benchmarks\" needs \"exe\" or \"command\", or \"start\" for a service");
    return PW_OK;
}

static enum pw_status read_command(const struct pw_reader *reader, const cJSON *object,
                                   struct pw_entry *entry)
{
    enum pw_status status = check_service(reader, object);
    if (status != PW_OK)
        return status;
    if (pw_reader_member(object, "args"))
        return PW_REFUSE(reader, pw_reader_member(object, "args"),
                         "\"args\" is for \"exe\". Put the arguments in \"command\"");
    const cJSON *expected = pw_reader_member(object, "expect_status");
    if (expected &&
        !(cJSON_IsNumber(expected) && expected->valuedouble == (uint8_t)expected->valueint))
        return PW_REFUSE(reader, expected, "\"expect_status\": expected a number from 0 to 255");
    entry->expect_status = expected ? expected->valueint : 0;
    const cJSON *shell = pw_reader_member(object, "shell");
    if (cJSON_IsBool(shell))
        entry->shell = cJSON_IsTrue(shell) ? "/bin/sh" : "none";
    else
        status = pw_reader_text(reader, shell, &entry->shell);

    const struct {
        const char *key;
        const char **slot;
    } texts[] = {{"command", &entry->command},     {"results", &entry->results},
                 {"setup", &entry->setup},         {"prepare", &entry->prepare},
                 {"cleanup", &entry->cleanup},     {"start", &entry->command},
                 {"ready", &entry->service.ready}, {"load", &entry->service.load},
                 {"reset", &entry->service.reset}, {"stop", &entry->service.stop},
                 {"input", &entry->input},         {"output", &entry->output}};
    for (size_t i = 0; status == PW_OK && i < PW_COUNT(texts); i++)
        status = pw_reader_text(reader, pw_reader_member(object, texts[i].key), texts[i].slot);
    if (!entry->name && !entry->results && !entry->pattern)
        entry->name = entry->command;
    return status;
}

static enum pw_status read_interleave(const struct pw_reader *reader, const cJSON *value,
                                      const char **out)
{
    const struct pw_setting_type *type = pw_settings_type("interleave");
    if (value && !(cJSON_IsString(value) &&
                   type->parse(reader->arena, &(struct pw_rules){0}, value->valuestring)))
        return PW_REFUSE(reader, value, "\"interleave\": expected %s", type->expected);
    return pw_reader_text(reader, value, out);
}

/* In the object's values, or in its lists. */
static enum pw_status refuse_blanks(const struct pw_reader *reader, const cJSON *object)
{
    for (const cJSON *value = object->child; value; value = value->next) {
        bool is_blank = pw_text_equal(cJSON_GetStringValue(value), PW_CONFIG_BLANK);
        for (const cJSON *item = value->child; item; item = item->next)
            is_blank |= pw_text_equal(cJSON_GetStringValue(item), PW_CONFIG_BLANK);
        if (is_blank)
            return PW_REFUSE(reader, value,
                             "the config is not complete: `perfward init` left \"%s\" to you. "
                             "Replace \"" PW_CONFIG_BLANK "\"",
                             value->string);
    }
    return PW_OK;
}

static enum pw_status read_entries(const struct pw_reader *reader, const cJSON *list,
                                   struct pw_config *config)
{
    if (!cJSON_IsArray(list) || !list->child)
        return PW_REFUSE(
            reader, list ? list : reader->document.root,
            "\"benchmarks\" must be a list with at least one entry, such as [{\"exe\": "
            "\"build/bench\"}]");
    const char *const *known =
        PW_WORDS("exe", "args", "name", "env", "interleave", "pattern", "command", "results",
                 "shell", "setup", "prepare", "cleanup", "input", "output", "expect_status",
                 "start", "ready", "load", "reset", "stop");
    enum pw_status status = PW_OK;
    for (const cJSON *object = list->child; status == PW_OK && object; object = object->next) {
        struct pw_entry *entry = PW_APPEND(reader->arena, config->entries, config->entry_count);
        status = pw_reader_keys(reader, object, "an entry of \"benchmarks\"", known);
        if (status == PW_OK)
            status = refuse_blanks(reader, object);
        if (status == PW_OK)
            status = pw_reader_text(reader, pw_reader_member(object, "pattern"), &entry->pattern);
        if (status == PW_OK)
            status = pw_reader_text(reader, pw_reader_member(object, "name"), &entry->name);
        if (status == PW_OK)
            status = read_env(reader, pw_reader_member(object, "env"), &entry->env);
        if (status == PW_OK)
            status =
                read_interleave(reader, pw_reader_member(object, "interleave"), &entry->interleave);
        if (status == PW_OK)
            status = pw_reader_member(object, "exe") ? read_program(reader, object, entry)
                                                     : read_command(reader, object, entry);
    }
    return status;
}

/* Spells the value as its flag would, so that both go through one parser. */
static enum pw_status read_setting(const struct pw_reader *reader, const cJSON *value,
                                   const char *glob, struct pw_settings *settings)
{
    const struct pw_setting_type *type = pw_settings_type(value->string);
    struct pw_setting setting = {.glob = glob, .name = type->name};
    if (cJSON_IsBool(value)) {
        setting.value = cJSON_IsTrue(value) ? "true" : "false";
    } else if (cJSON_IsNumber(value)) {
        setting.value = pw_arena_printf(reader->arena, "%.16g", value->valuedouble);
    } else if (cJSON_IsString(value) || (cJSON_IsArray(value) && type->kind == PW_SETTING_LIST)) {
        struct pw_strings list = {0};
        enum pw_status status = pw_reader_list(reader, value, &list);
        if (status != PW_OK)
            return status;
        setting.value = pw_strings_join(reader->arena, &list, ",");
    }
    if (!setting.value ||
        (type->kind == PW_SETTING_LIST && !cJSON_IsString(value) && !cJSON_IsArray(value)))
        return PW_REFUSE(reader, value, "\"%s\": expected %s", type->name, type->expected);
    if (pw_settings_set(reader->arena, settings, setting, reader->err) != PW_OK)
        return PW_REFUSE(reader, value, "\"%s\": %s", type->name, reader->err->message);
    return PW_OK;
}

static enum pw_status read_settings(const struct pw_reader *reader, const cJSON *object,
                                    const char *glob, struct pw_settings *settings)
{
    enum pw_status status = PW_OK;
    for (const cJSON *item = object->child; status == PW_OK && item; item = item->next)
        if (pw_settings_type(item->string))
            status = read_setting(reader, item, glob, settings);
    return status;
}

static struct pw_strings setting_names(struct pw_arena *arena, bool overridable_only)
{
    struct pw_strings names = {0};
    for (const struct pw_setting_type *type = pw_settings_types(); type->name; type++)
        if (type->overridable || !overridable_only)
            pw_strings_add(arena, &names, type->name);
    return names;
}

static enum pw_status read_overrides(const struct pw_reader *reader, const cJSON *overrides,
                                     struct pw_settings *settings)
{
    if (!overrides)
        return PW_OK;
    struct pw_strings known = setting_names(reader->arena, true);
    enum pw_status status = pw_reader_keys(reader, overrides, "\"overrides\"", NULL);
    for (const cJSON *item = overrides->child; status == PW_OK && item; item = item->next) {
        const cJSON *key = NULL;
        cJSON_ArrayForEach(key, item)
            if (key->string && pw_settings_type(key->string) &&
                !pw_strings_contain(&known, key->string))
                return PW_REFUSE(reader, key,
                                 "\"%s\" is for the whole suite. Move it out of \"overrides\"",
                                 key->string);
        status = pw_reader_keys(reader, item, "an override", known.items);
        if (status == PW_OK)
            status =
                read_settings(reader, item, pw_arena_copy(reader->arena, item->string), settings);
    }
    return status;
}

static enum pw_status read_rebuild(const struct pw_reader *reader, const cJSON *value,
                                   enum pw_rebuild *out)
{
    const char *name = cJSON_GetStringValue(value);
    *out = pw_text_equal(name, "incremental") ? PW_REBUILD_INCREMENTAL : PW_REBUILD_CLEAN;
    if (!value || *out == PW_REBUILD_INCREMENTAL || pw_text_equal(name, "auto") ||
        pw_text_equal(name, "clean"))
        return PW_OK;
    return PW_REFUSE(reader, value, "\"rebuild\" must be \"auto\", \"clean\" or \"incremental\"");
}

static enum pw_status read_renames(const struct pw_reader *reader, const cJSON *value,
                                   struct pw_renames *out)
{
    enum pw_status status = value ? pw_reader_keys(reader, value, "\"renamed\"", NULL) : PW_OK;
    for (const cJSON *item = value ? value->child : NULL; status == PW_OK && item;
         item = item->next) {
        if (!*item->string || !cJSON_IsString(item) || !*item->valuestring)
            return PW_REFUSE(reader, item,
                             "\"renamed\" takes old and new names, such as \"qsort\": \"sort\"");
        pw_strings_add(reader->arena, &out->from, pw_arena_copy(reader->arena, item->string));
        pw_strings_add(reader->arena, &out->to, pw_arena_copy(reader->arena, item->valuestring));
    }
    return status;
}

static enum pw_status read_root(const struct pw_reader *reader, struct pw_config *config)
{
    const cJSON *root = reader->document.root;
    struct pw_strings known = setting_names(reader->arena, false);
    pw_strings_extend(reader->arena, &known,
                      PW_WORDS("build", "rebuild", "benchmarks", "carry", "link", "baseline",
                               "renamed", "overrides"));
    enum pw_status status = pw_reader_keys(reader, root, "the config", known.items);
    if (status == PW_OK)
        status = refuse_blanks(reader, root);
    if (status == PW_OK)
        status = pw_reader_text(reader, pw_reader_member(root, "build"), &config->build);
    if (status == PW_OK)
        status = read_rebuild(reader, pw_reader_member(root, "rebuild"), &config->rebuild);
    if (status == PW_OK)
        status = read_entries(reader, pw_reader_member(root, "benchmarks"), config);
    if (status == PW_OK)
        status = read_paths(reader, pw_reader_member(root, "carry"), &config->carry);
    if (status == PW_OK)
        status = read_paths(reader, pw_reader_member(root, "link"), &config->link);
    if (status == PW_OK)
        status = pw_reader_text(reader, pw_reader_member(root, "baseline"), &config->baseline);
    if (status == PW_OK)
        status = read_renames(reader, pw_reader_member(root, "renamed"), &config->renames);
    if (status == PW_OK)
        status = read_settings(reader, root, NULL, &config->settings);
    return status == PW_OK
               ? read_overrides(reader, pw_reader_member(root, "overrides"), &config->settings)
               : status;
}

enum pw_status pw_config_parse(struct pw_arena *arena, struct pw_config *out, const char *name,
                               const char *bytes, size_t length, struct pw_error *err)
{
    *out = (struct pw_config){0};
    if (length > PW_CONFIG_MOST_BYTES)
        return pw_fail(err, PW_EINPUT, "%s is larger than the limit of %u bytes", name,
                       PW_CONFIG_MOST_BYTES);
    struct pw_reader reader = {.arena = arena, .name = name, .err = err};
    enum pw_status status = pw_jsonc_parse(arena, &reader.document, name, bytes, length, err);
    if (status == PW_OK)
        status = read_root(&reader, out);
    pw_jsonc_free(&reader.document);
    return status;
}

enum pw_status pw_config_load(struct pw_arena *arena, struct pw_config *out, const char *path,
                              struct pw_error *err)
{
    struct pw_buffer bytes = pw_buffer_new(arena);
    enum pw_status status = pw_file_read(&bytes, path, PW_CONFIG_MOST_BYTES, err);
    const char *here =
        pw_path_below(pw_path_resolve(arena, ".") ? pw_path_resolve(arena, ".") : "", path);
    return status == PW_OK
               ? pw_config_parse(arena, out, here ? here : path, bytes.data, bytes.length, err)
               : status;
}

const char *pw_entry_program(struct pw_arena *arena, const struct pw_entry *entry)
{
    return entry->exe ? entry->exe
                      : pw_arena_slice(arena, entry->command, strcspn(entry->command, " \t"));
}
