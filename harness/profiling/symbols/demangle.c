#include "profiling/symbols/demangle.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"

typedef char *demangler(const char *symbol, char *buffer, size_t *length, int *status);

/* Loaded on demand, since perfward also stands in for the linker, and must start at once. */
static demangler *load_demangler(void)
{
    static demangler *found;
    static bool has_tried;
    if (!has_tried) {
        void *library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
        *(void **)&found = library ? dlsym(library, "__cxa_demangle") : NULL;
    }
    has_tried = true;
    return found;
}

static void drop_parameters(char *name)
{
    int depth = 0;
    for (char *at = strrchr(name, ')'); at && at > name; at--) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0) {
            *at = '\0';
            return;
        }
    }
}

/* Only a template has one. An operator's own brackets and spaces come after it. */
static const char *skip_return_type(const char *name)
{
    const char *start = name;
    int depth = 0;
    for (const char *at = name; *at && pw_text_ends(name, ">"); at++) {
        if (depth == 0 && pw_text_starts(at, "operator"))
            break;
        depth += (strchr("<({[", *at) != NULL) - (strchr(">)}]", *at) != NULL);
        if (depth == 0 && *at == ' ' && !pw_text_starts(at, " const::"))
            start = at + 1;
    }
    return start;
}

/* A module's procedure, as GNU, LLVM and Intel compilers name it. Its own names are in lower case.
 */
static const char *demangle_fortran(struct pw_arena *arena, const char *symbol)
{
    static const struct {
        const char *start, *middle, *end;
    } forms[] = {{"__", "_MOD_", ""}, {"_QM", "P", ""}, {"", "_mp_", "_"}};
    PW_EACH(form, forms, pw_text_starts(symbol, "_Z") ? 0 : PW_COUNT(forms)) {
        const char *module =
            pw_text_starts(symbol, form->start) ? symbol + strlen(form->start) : "";
        const char *middle = strstr(module, form->middle);
        const char *name = middle ? middle + strlen(form->middle) : "";
        if (middle && middle > module && strlen(name) > strlen(form->end) &&
            pw_text_ends(name, form->end))
            return pw_arena_printf(arena, "%.*s::%.*s", (int)(middle - module), module,
                                   (int)(strlen(name) - strlen(form->end)), name);
    }
    return NULL;
}

const char *pw_demangle(struct pw_arena *arena, const char *symbol)
{
    char *plain = pw_arena_slice(arena, symbol, *symbol ? 1 + strcspn(symbol + 1, "@") : 0);
    for (const char *const *suffix = PW_WORDS(".cold", ".constprop.", ".isra.", ".part.", ".llvm.",
                                              ".lto_priv.", ".localalias", ".__uniq.");
         *suffix; suffix++) {
        char *found = strstr(plain, *suffix);
        if (found && found > plain)
            *found = '\0';
    }
    const char *fortran = demangle_fortran(arena, plain);
    if (fortran)
        return fortran;
    demangler *demangle = pw_text_starts(plain, "_Z") ? load_demangler() : NULL;
    if (!demangle)
        return plain;
    /* Such as ._omp_fn.0, which names a function of its own. */
    size_t length = strcspn(plain, ".");
    int status = 0;
    char *name = demangle(pw_arena_slice(arena, plain, length), NULL, NULL, &status);
    if (!name)
        return plain;
    drop_parameters(name);
    const char *result = pw_arena_printf(arena, "%s%s", skip_return_type(name), plain + length);
    free(name);
    return result;
}
