#include "stage-fixture.h"

#include <math.h>

static const char *const usual[] = {
    "types.xml",
    "<brickwork format='1'>\n"
    "  <type name='Walker'><property name='health' type='int' default='100' min='0'/>\n"
    "    <property name='route' type='entity[]'/><property name='watches' type='entity'/></type>\n"
    "</brickwork>\n",
    "parts/props.brick.xml",
    "<brick format='1' layer='library'>\n"
    "  <template name='Desk'>\n"
    "    <entity id='lamp' type='Light' position='0 0 1'/>\n"
    "    <entity id='mat' type='Trigger'/>\n"
    "    <connect from='mat' event='Entered' to='lamp' input='Toggle'/>\n"
    "  </template>\n"
    "  <entity id='far' type='Light'/>\n"
    "</brick>\n",
    "town.brick.xml",
    "<!-- With the line ends of Windows. -->\r\n"
    "<brick format='1' layer='location'>\r\n"
    "\t<uses href='parts/props.brick.xml'/>\r\n"
    "\t<entity id='hall' position='10 0 0' rotation='90'/>\r\n"
    "\t<entity id='lamp' type='Light' parent='hall' position='1 0 2'>\r\n"
    "\t\t<property name='range' value='5'/> <!-- Dim. -->\r\n"
    "\t</entity>\r\n"
    "\t<entity id='crate' type='Mesh' position='2 2 0'/>\r\n"
    "\t<entity id='mat' type='Trigger' parent='hall'/>\r\n"
    "\t<entity id='desk' template='Desk' position='5 5 0'/>\r\n"
    "\t<block id='slab' vertices='0 0, 0 2, 4 2, 4 0' top='1'><surface side='1' "
    "texture='a.png'/></block>\r\n"
    "\t<connect from='mat' event='Entered' to='lamp' input='TurnOn'/>\r\n"
    "</brick>\r\n",
    "main.brick.xml",
    "<brick format=\"1\" layer=\"mission\">\n"
    "  <uses href=\"town.brick.xml\"/>\n"
    "  <import href=\"types.xml\"/>\n"
    "  <entity id=\"guard\" type=\"Walker\" position=\"3 0 0\"/>\n"
    "</brick>\n",
    NULL,
};

static void
on_refused(Site *site, const char *reason)
{
    g_free(site->refusal);
    site->refusal = g_strdup(reason);
}

void
site_open(Site *site, const char *file)
{
    g_clear_object(&site->stage);
    site->stage = bw_stage_new(
        site->project, bw_project_find(site->project, bw_scratch_path(site->scratch, file)));
    g_signal_connect_swapped(site->stage, "refused", G_CALLBACK(on_refused), site);
}

Site *
site_new(const char *const *files)
{
    Site *site = g_new0(Site, 1);

    site->scratch = bw_scratch_new();
    site->project = bw_project_new();
    site->named = g_ptr_array_new();
    for (const char *const *file = usual; *file; file += 2)
        bw_scratch_write(site->scratch, file[0], file[1]);
    for (; files && *files; files += 2)
        bw_scratch_write(site->scratch, files[0], files[1]);
    bw_project_set_folder(site->project, bw_scratch_path(site->scratch, "."));
    bw_project_refresh(site->project);
    site_open(site, "main.brick.xml");
    return site;
}

void
site_free(Site *site)
{
    g_object_unref(site->stage);
    g_object_unref(site->project);
    g_ptr_array_unref(site->named);
    bw_scratch_free(site->scratch);
    g_free(site->refusal);
    g_free(site);
}

BwEntity *
site_find(Site *site, const char *id)
{
    BwEntity *entity = bw_stage_find(site->stage, id);

    if (!entity)
        g_error("There is no entity %s", id);
    return entity;
}

GPtrArray *
site_list(Site *site, const char *ids)
{
    g_auto(GStrv) words = g_strsplit(ids, " ", -1);

    g_ptr_array_set_size(site->named, 0);
    for (char **id = words; *id; id++)
        g_ptr_array_add(site->named, site_find(site, *id));
    return site->named;
}

BwBrick *
site_brick(Site *site, const char *name)
{
    BW_EACH(BwBrick, brick, bw_stage_get_scene(site->stage)->bricks) {
        if (g_str_equal(brick->name, name))
            return brick;
    }
    g_error("There is no brick %s", name);
}

void
site_activate(Site *site, const char *name)
{
    bw_stage_set_active(site->stage, site_brick(site, name));
}

const char *
site_text(Site *site, const char *file)
{
    BwDraft *draft = bw_project_find(site->project, bw_scratch_path(site->scratch, file));

    return bw_document_text(bw_draft_get_document(draft), &(gsize){ 0 });
}

char *
site_dup_modified(Site *site)
{
    GString *names = g_string_new(NULL);

    BW_EACH(BwProjectFile, file, bw_project_get_files(site->project)) {
        g_autofree char *name = bw_draft_dup_name(file->draft);

        if (bw_draft_is_modified(file->draft))
            g_string_append_printf(names, names->len ? " %s" : "%s", name);
    }
    return g_string_free(names, FALSE);
}

void
assert_at(const BwEntity *entity, float x, float y)
{
    if (fabsf(entity->pose.position.x - x) > 1e-3F || fabsf(entity->pose.position.y - y) > 1e-3F)
        g_error("%s is at %g %g, and not at %g %g", entity->id, entity->pose.position.x,
                entity->pose.position.y, x, y);
}
