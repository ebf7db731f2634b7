#include "run/scripts.h"

#include "lua/find.h"
#include <glib/gi18n-lib.h>

/* NULL for a declaration that names no script. */
static char *
script_path(const BwDeclaration *declaration)
{
    const char *href =
        declaration->kind == BW_DECLARED_HOST ? bw_element_get(declaration->element, "lua") : NULL;

    if (!href)
        return NULL;

    g_autofree char *folder = g_path_get_dirname(bw_document_path(declaration->element->document));
    g_autofree char *slashed = g_strdelimit(g_strstrip(g_strdup(href)), "\\", '/');
    if (g_path_is_absolute(slashed) || g_str_equal(folder, "."))
        return g_steal_pointer(&slashed);
    return g_build_filename(folder, slashed, NULL);
}

void
bw_scripts_list(const BwUnit *unit, GPtrArray *paths)
{
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        char *path = script_path(declaration);

        if (path)
            g_ptr_array_add(paths, path);
    }
}

#ifdef BW_HAVE_LUA

static char *
load_file(bw_lua *lua, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;
    g_autofree char *name = g_filename_display_name(path);
    gsize size;

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_strdup_printf(_("There is no Lua file “%s”"), name);
    /* Not mapped: a save in place would then take the pages away, and raise SIGBUS. */
    if (!g_file_get_contents(path, &text, &size, &error))
        return g_strdup(error->message);
    if (bw_lua_load(lua, name, text, size) != BW_OK)
        return g_strdup(bw_lua_error(lua));
    return NULL;
}

static void
destroy_lua(gpointer lua)
{
    bw_lua_destroy(lua);
}

char *
bw_scripts_load(BwMocks *mocks, const BwUnit *unit, bw_world *world)
{
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bw_lua *lua = bw_mocks_get_owned(mocks);

    if (!unit)
        return NULL;
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        g_autofree char *path = script_path(declaration);
        bw_binding code;
        char *problem;

        if (!path)
            continue;
        if (!lua) {
            if (bw_lua_create(world, NULL, &lua) != BW_OK)
                return g_strdup(_("There is not enough memory"));
            bw_mocks_own(mocks, lua, destroy_lua);
        }
        if (g_hash_table_add(loaded, g_canonicalize_filename(path, NULL)) &&
            (problem = load_file(lua, path)))
            return problem;
        if (!bw_lua_find_node(lua, declaration->name, &code)) {
            g_autofree char *name = g_filename_display_name(path);

            return g_strdup_printf(_("The table that “%s” returns has no node “%s”"), name,
                                   declaration->name);
        }
        bw_mocks_set_code(mocks, &code);
    }
    /* Last, since after a problem the old program goes on with its scripts. */
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (declaration->kind == BW_DECLARED_HOST && !declaration->built_in &&
            !bw_element_get(declaration->element, "lua"))
            bw_mocks_set_code(mocks, &(bw_binding){ .name = declaration->name });
    }
    return NULL;
}

#else

char *
bw_scripts_load(BwMocks *mocks, const BwUnit *unit, bw_world *world)
{
    (void)mocks;
    (void)world;
    if (!unit)
        return NULL;
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        g_autofree char *path = script_path(declaration);

        if (path)
            return g_strdup_printf(_("“%s” is written in Lua, and Brickwork was built without it"),
                                   declaration->name);
    }
    return NULL;
}

#endif
