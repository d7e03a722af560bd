#include "reports/common/markdown.h"

#include <string.h>

#include "util/buffer.h"
#include "util/text.h"

#define MOST_TEXT_BYTES 500

/* As in a::b, which is left whole unless a second one could end the name of an emoji. */
static bool is_scope(const char *text, const char *at)
{
    const char *after = at + 1 + strspn(at + 1, "abcdefghijklmnopqrstuvwxyz0123456789_+-");
    return *at == ':' && (at[1] == ':' || (at > text && at[-1] == ':' && *after != ':'));
}

const char *pw_markdown_escape(struct pw_arena *arena, const char *text, size_t most)
{
    struct pw_buffer out = pw_buffer_new(arena);
    text = pw_text_shorten(arena, pw_text_printable(arena, text), most);
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]<>&|~$", *at))
            pw_buffer_printf(&out, "&#%d;", *at);
        else
            pw_buffer_add(&out, at, 1);
        if ((strchr("@#:!", *at) && at[1] && at[1] != ' ' && !is_scope(text, at)) ||
            pw_text_starts(at, "w."))
            pw_buffer_printf(&out, PW_MARKDOWN_JOINER);
    }
    return out.data;
}

const char *pw_markdown_prose(struct pw_arena *arena, const char *text)
{
    return text ? pw_markdown_escape(arena, text, MOST_TEXT_BYTES) : "";
}

const char *pw_markdown_code(struct pw_arena *arena, const char *text)
{
    text = pw_text_shorten(arena, pw_text_printable(arena, text), PW_MARKDOWN_NAME_BYTES);
    if (*text && !strpbrk(text, "`|"))
        return pw_arena_printf(arena, "`%s`", text);
    return pw_arena_printf(arena, "<code>%s</code>",
                           pw_markdown_escape(arena, text, PW_MARKDOWN_NAME_BYTES));
}

const char *pw_markdown_block(struct pw_arena *arena, const char *text)
{
    return pw_text_block(arena, pw_text_shorten(arena, text, 4000), "    ");
}

const char *pw_markdown_fenced(struct pw_arena *arena, const char *text, const char *language,
                               const char *indent)
{
    const char *fence = "```";
    text = pw_text_block(arena, pw_text_shorten(arena, text, 4000), indent);
    while (strstr(text, fence))
        fence = pw_arena_printf(arena, "%s%s", fence, fence);
    return pw_arena_printf(arena, "%s%s%s\n%s%s%s\n", indent, fence, language, text, indent, fence);
}
