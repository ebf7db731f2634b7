/* Composes the scene of a unit whose main file is a brick. The unit's files are in load order. */
#include "bricks/private.h"
#include "export/scenery.h"

#include <string.h>

const char *const bw_layer_names[] = { "library", "location", "ambient", "mission", NULL };

const BwComposition *
bw_unit_composition(const BwUnit *unit)
{
    return unit->composition;
}

BwBrick *
bw_composition_find_brick(const BwComposition *scene, const char *path)
{
    g_autofree char *wanted = bw_real_path(path);

    BW_EACH(BwBrick, brick, scene->bricks) {
        g_autofree char *real = bw_real_path(bw_document_path(brick->document));

        if (g_str_equal(real, wanted))
            return brick;
    }
    return NULL;
}

/* ---- Bricks ---- */

static const char *
keep(BwUnit *unit, char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    g_free(text);
    return bw_unit_copy(unit, valid, strlen(valid));
}

static char *
stem_of(char *path)
{
    if (g_str_has_suffix(path, ".brick.xml"))
        path[strlen(path) - strlen(".brick.xml")] = '\0';
    else if (g_str_has_suffix(path, ".xml"))
        path[strlen(path) - strlen(".xml")] = '\0';
    return path;
}

static void
name_brick(const BwSpot *spot, BwBrick *brick, GHashTable *by_name)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "name");
    const char *given = own.attribute ? bw_require_attribute(spot, "name") : NULL;

    brick->name = given ? given : keep(spot->unit, stem_of(g_path_get_basename(brick->path)));

    const BwBrick *other = g_hash_table_lookup(by_name, brick->name);
    if (other) {
        BwDiagnostic *diagnostic = (given ? bw_error_at : bw_warning_at)(
            &own, 0, "duplicate-name", _("Both %s and %s have the name “%s”"), other->path,
            brick->path, brick->name);

        bw_diagnostic_hint(
            diagnostic, _("A game switches bricks by name. Give one another: <brick name=\"…\">"));
        brick->name = brick->path;
    }
    g_hash_table_insert(by_name, (gpointer)brick->name, brick);
}

static void
read_uses(BwComposer *composer, const BwSpot *root, BwBrick *brick, GHashTable *by_file)
{
    for (guint i = 0; i < root->element->child_count; i++) {
        const BwElement *element = root->element->children[i];

        if (!g_str_equal(element->name, "uses") || bw_element_is_disabled(element))
            continue;

        const BwSpot spot = bw_spot_at(root, element, "href");
        BwBrick *used = g_hash_table_lookup(by_file, bw_linked_file(root->unit, element));
        composer->incomplete |= !used;
        if (!used || g_ptr_array_find(brick->uses, used, NULL))
            continue;
        g_ptr_array_add(brick->uses, used);
        if (used->layer <= brick->layer)
            continue;

        g_autofree char *place = bw_describe_place(bw_document_root(used->document));
        bw_diagnostic_hint(
            bw_error_at(&spot, 0, "layer",
                        _("%s is in the layer %s, and cannot use %s in the layer %s"), brick->path,
                        bw_layer_names[brick->layer], used->path, bw_layer_names[used->layer]),
            _("That is set at %s. The layers are library, location, ambient and mission, and none "
              "uses a later one"),
            place);
    }
}

static void
report_second_location(const BwSpot *spot, const BwBrick *first, const BwBrick *second)
{
    g_autofree char *place = bw_describe_place(bw_document_root(first->document));

    bw_diagnostic_hint(bw_error_at(spot, 0, "two-locations",
                                   _("A scene has at most one location, and this has %s and %s"),
                                   first->path, second->path),
                       _("The other is at %s"), place);
}

static void
read_bricks(BwComposer *composer, guint file_count)
{
    BwUnit *unit = composer->unit;
    g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const BwBrick *location = NULL;

    for (guint i = 0; i < file_count; i++) {
        BwFile *file = unit->files->pdata[i];
        const BwSpot root = { .unit = unit,
                              .file = file,
                              .element = bw_document_root(file->document) };
        const BwSpot layer = bw_spot_at(&root, root.element, "layer");

        if (!file->is_brick)
            continue;

        BwBrick *brick = bw_unit_new0(unit, BwBrick, 1);
        *brick = (BwBrick){
            .path = keep(unit, bw_relative_path(bw_document_path(unit->main->document),
                                                bw_document_path(file->document))),
            .document = file->document,
            .file = file,
            .layer = layer.attribute ? (BwLayer)bw_read_choice(&layer, bw_layer_names)
                                     : BW_LAYER_MISSION,
            .rank = composer->scene->bricks->len,
            .dynamic = i >= unit->first_dynamic,
            .uses = bw_unit_array(unit),
            .entities = bw_unit_array(unit),
            .overrides = bw_unit_array(unit),
            .deletes = bw_unit_array(unit),
            .wires = bw_unit_array(unit),
            .templates = bw_unit_array(unit),
        };
        name_brick(&root, brick, by_name);
        read_uses(composer, &root, brick, by_file);
        if (brick->layer == BW_LAYER_LOCATION && location)
            report_second_location(&layer, location, brick);
        else if (brick->layer == BW_LAYER_LOCATION)
            location = brick;
        if (file == unit->main)
            composer->scene->main = brick;
        g_hash_table_insert(by_file, file, brick);
        g_ptr_array_add(composer->scene->bricks, brick);
    }
}

/* ---- The whole ---- */

static BwComposition *
new_composition(BwUnit *unit)
{
    BwComposition *scene = bw_unit_new0(unit, BwComposition, 1);

    *scene = (BwComposition){ .bricks = bw_unit_array(unit),
                              .entities = bw_unit_array(unit),
                              .issues = bw_unit_array(unit),
                              .by_id = bw_unit_table(unit, TRUE) };
    return scene;
}

static void
read_statements(BwComposer *composer)
{
    for (guint i = 0; i < composer->statements->len && !composer->overflowed; i++)
        bw_read_statement(composer, &g_array_index(composer->statements, BwStatement, i));
    g_array_set_size(composer->statements, 0);
}

/* So that a library's mistakes show before anything uses it. */
static void
rehearse_templates(BwComposer composer, const GPtrArray *bricks)
{
    composer.rehearsing = TRUE;
    composer.made = 0;
    BW_EACH(BwBrick, brick, bricks) {
        BW_EACH(const BwElement, element, brick->templates) {
            BwTemplate *template = g_hash_table_lookup(
                composer.templates, bw_trim(composer.unit, bw_element_get(element, "name"), NULL));

            if (template->instanced || composer.overflowed)
                continue;
            composer.scene = new_composition(composer.unit);
            bw_rehearse_template(&composer, template);
            read_statements(&composer);
        }
    }
}

/* A scene that is refused for its size is not worth the time to settle. */
static void
drop_entities(const BwComposition *scene)
{
    g_hash_table_remove_all(scene->by_id);
    g_ptr_array_set_size(scene->entities, 0);
    BW_EACH(BwBrick, brick, scene->bricks)
        g_ptr_array_set_size(brick->entities, 0);
}

static BwComposition *
compose(BwUnit *unit, guint file_count)
{
    g_autoptr(GArray) statements = g_array_new(FALSE, FALSE, sizeof(BwStatement));
    BwComposer composer = { .unit = unit,
                            .scene = new_composition(unit),
                            .templates = bw_unit_table(unit, TRUE),
                            .statements = statements };

    read_bricks(&composer, file_count);
    BW_EACH(BwBrick, brick, composer.scene->bricks)
        bw_read_templates(&composer, brick);
    BW_EACH(BwBrick, brick, composer.scene->bricks)
        bw_read_entities(&composer, brick);
    read_statements(&composer);
    if (composer.overflowed)
        drop_entities(composer.scene);
    rehearse_templates(composer, composer.scene->bricks);
    bw_settle(&composer);
    bw_check_assets(unit, composer.scene);
    if (bw_diagnostics_error_count(unit->diagnostics) == unit->earlier_errors)
        bw_check_modules_scene(unit, composer.scene);
    return composer.scene;
}

void
bw_compose_unit(BwUnit *unit)
{
    gboolean has_reserves = FALSE;

    if (!unit->main->is_brick)
        return;
    unit->remedies = bw_unit_table(unit, FALSE);
    unit->composition = unit->with_reserves = compose(unit, unit->first_reserve);
    for (guint i = unit->first_reserve; i < unit->files->len; i++)
        has_reserves |= ((BwFile *)unit->files->pdata[i])->is_brick;
    if (!has_reserves)
        return;

    /* A fix points into the composition that it was made for. */
    GHashTable *remedies = unit->remedies;
    unit->remedies = bw_unit_table(unit, FALSE);
    unit->with_reserves = compose(unit, unit->files->len);
    unit->remedies = remedies;
}

void
bw_gather_issues(BwUnit *unit, guint first)
{
    g_autoptr(GHashTable) by_document = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!unit->composition)
        return;
    BW_EACH(BwBrick, brick, unit->composition->bricks)
        g_hash_table_insert(by_document, brick->document, brick);
    for (guint i = first; i < bw_diagnostics_count(unit->diagnostics); i++) {
        const BwDiagnostic *diagnostic = bw_diagnostics_get(unit->diagnostics, i);
        BwBrick *brick = g_hash_table_lookup(by_document, diagnostic->place.document);
        BwIssue *issue = g_hash_table_lookup(unit->remedies, diagnostic);

        if (!brick ||
            !g_hash_table_add(seen, g_strdup_printf("%u %zu %s", brick->rank,
                                                    diagnostic->place.offset, diagnostic->message)))
            continue;
        issue = issue ? issue : bw_unit_new0(unit, BwIssue, 1);
        issue->severity = diagnostic->severity;
        issue->code = diagnostic->code;
        issue->message = keep(unit, g_strdup(diagnostic->message));
        issue->brick = issue->other ? issue->brick : brick;
        issue->element = diagnostic->element;
        issue->place = diagnostic->place;
        g_ptr_array_add(unit->composition->issues, issue);
    }
}
