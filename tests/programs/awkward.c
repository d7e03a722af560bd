/* Markers where they could do harm: each of these programs runs well without perfward. */
#include <dlfcn.h>
#include <likwid.h>
#include <perfward.h>
#include <pthread.h>

static void *be_cancelled(void *unused)
{
    pthread_cancel(pthread_self());
    pw_region_begin("cancelled");
    pw_region_end("cancelled");
    pthread_testcancel();
    return unused;
}

static void *use_plug_in(void *unused)
{
    void *library = dlopen("./plug.so", RTLD_NOW);
    void (*plug)(void) = NULL;
    *(void **)&plug = dlsym(library, "plug");
    plug();
    dlclose(library);
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, be_cancelled, NULL);
    pthread_join(thread, NULL);
    pthread_create(&thread, NULL, use_plug_in, NULL);
    pthread_join(thread, NULL);
    return likwid_markerStartRegion("likwid") || likwid_markerStopRegion("likwid");
}
