#include "reports/common/page.h"

#include "embedded/address.js.h"
#include "embedded/common.js.h"
#include "embedded/controls.js.h"
#include "embedded/page.html.h"
#include "embedded/scroller.js.h"
#include "embedded/style.css.h"
#include "util/text.h"

void pw_page_write(struct pw_buffer *out, const char *script, cJSON *data)
{
    struct pw_arena *arena = out->arena;
    struct pw_buffer json = pw_buffer_new(arena);
    pw_json_finish_compact(&json, data);
    const char *page =
        pw_text_replace(arena, (const char *)page_html, "/*STYLE*/", (const char *)style_css);
    page = pw_text_replace(arena, page, "/*SCRIPT*/",
                           pw_arena_printf(arena, "%s\n%s\n%s\n%s\n%s", common_js, address_js,
                                           scroller_js, controls_js, script));
    /* Last, so that nothing in it is taken for a mark. With no <, it cannot end its element. */
    pw_buffer_printf(out, "%s",
                     pw_text_replace(arena, page, "/*DATA*/",
                                     pw_text_replace(arena, json.data, "<", "\\u003c")));
}
