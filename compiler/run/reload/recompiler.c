#include "run/reload/recompiler.h"

#include "run/reload/file-watch.h"
#include "run/scripts.h"

struct BwRecompiler {
    BwLoadRequest request;
    BwFileWatch *watch;
    BwRecompiled done;
    gpointer user;
};

GPtrArray *
bw_unit_list_inputs(const BwUnit *unit)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    if (!unit)
        return paths;
    BW_EACH(char, path, bw_unit_paths(unit))
        g_ptr_array_add(paths, g_strdup(path));
    bw_scripts_list(unit, paths);
    return paths;
}

static void
follow(BwRecompiler *self, const BwLoaded *loaded)
{
    g_autoptr(GPtrArray) paths = bw_unit_list_inputs(loaded->unit);

    BW_EACH(char, path, loaded->paths)
        g_ptr_array_add(paths, g_strdup(path));
    bw_file_watch_set_paths(self->watch, paths, loaded->read_at);
}

static void
on_saved(gpointer data)
{
    BwRecompiler *self = data;
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    BwLoaded *loaded = bw_loaded_new(&self->request, diagnostics);

    follow(self, loaded);
    self->done(loaded, diagnostics, self->user);
}

BwRecompiler *
bw_recompiler_new(const BwLoadRequest *request, const BwLoaded *first, BwRecompiled done,
                  gpointer user)
{
    BwRecompiler *self = g_new(BwRecompiler, 1);

    *self = (BwRecompiler){ *request, bw_file_watch_new(on_saved, self), done, user };
    follow(self, first);
    return self;
}

void
bw_recompiler_free(BwRecompiler *self)
{
    if (!self)
        return;
    bw_file_watch_free(self->watch);
    g_free(self);
}
