#include "cli.h"

BwLoaded *
bw_cli_load_level(const char *path, GStrv with, GStrv base, BwCompileFlags flags,
                  gboolean source_only)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwLoaded) loaded =
        bw_loaded_new(&(BwLoadRequest){ path, with, base, flags, source_only, NULL }, diagnostics);

    return bw_cli_report(diagnostics) && loaded->program ? g_steal_pointer(&loaded) : NULL;
}

BwLoaded *
bw_cli_load(const char *path, BwCompileFlags flags)
{
    return bw_cli_load_level(path, NULL, NULL, flags, FALSE);
}

BwLoaded *
bw_cli_load_source(const char *path, BwCompileFlags flags)
{
    return bw_cli_load_level(path, NULL, NULL, flags, TRUE);
}
