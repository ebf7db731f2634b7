#include "cli.h"
#include "language/vm-text.h"

BwExit
bw_cli_disasm(char **argv)
{
    gboolean plain = FALSE;
    const GOptionEntry entries[] = { BW_CLI_OPTION_PLAIN(&plain), G_OPTION_ENTRY_NULL };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);
    if (!paths)
        return BW_EXIT_USAGE;

    g_autoptr(BwLoaded) loaded =
        bw_cli_load(paths[0], plain ? BW_COMPILE_PLAIN : BW_COMPILE_DEFAULT);
    if (!loaded)
        return BW_EXIT_FAILED;

    bw_error error = { { 0 } };
    g_autofree char *listing = bw_disassemble(loaded->bytecode, &error);
    if (!listing)
        return bw_cli_fail("%s", bw_vm_error(error.text));
    fputs(listing, stdout);
    return BW_EXIT_OK;
}
