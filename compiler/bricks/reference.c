/* From an id, as it is written, to the entity that a brick may reach by it. */
#include "bricks/private.h"

#include <string.h>

#define MOST_CANDIDATES 50000

gboolean
bw_brick_reaches(const BwBrick *brick, const BwBrick *other)
{
    return brick == other || g_ptr_array_find(brick->uses, other, NULL);
}

gboolean
bw_brick_depends_on(const BwBrick *brick, const BwBrick *other)
{
    return g_hash_table_contains(brick->file->sees, other->file);
}

BwEntity *
bw_composition_find(const BwComposition *scene, const char *id)
{
    return g_hash_table_lookup(scene->by_id, id);
}

GStrv
bw_split_ids(const char *text)
{
    GStrv words = g_strsplit_set(text, " \t\r\n,[]", -1);
    guint kept = 0;

    for (guint i = 0; words[i]; i++) {
        if (*words[i] && !g_str_equal(words[i], "none"))
            words[kept++] = words[i];
        else
            g_free(words[i]);
    }
    words[kept] = NULL;
    return words;
}

const char *
bw_scoped_id(BwUnit *unit, const BwIdScope *scope, const char *id)
{
    if (!scope)
        return id;

    g_autofree char *full = g_strconcat(scope->instance->id, "/", id, NULL);
    return bw_unit_copy(unit, full, strlen(full));
}

/* A part may be an instance in turn, so "drawer/knob" starts with the id of one. */
static gboolean
names_part(const BwIdScope *scope, const char *id)
{
    g_autofree char *first = g_strndup(id, strcspn(id, "/"));

    return !scope->template || g_hash_table_contains(scope->template->ids, id) ||
           g_hash_table_contains(scope->template->ids, first);
}

static const char *
full_id(BwUnit *unit, const BwIdScope *scope, const char *id)
{
    if (scope && names_part(scope, id))
        return bw_scoped_id(unit, scope, id);
    if (scope && g_str_equal(id, scope->template->name))
        return scope->instance->id;
    return bw_unit_copy(unit, id, strlen(id));
}

BwIssue *
bw_note_issue(BwComposer *composer, const BwDiagnostic *diagnostic, const BwEntity *entity)
{
    BwIssue *issue = bw_unit_new0(composer->unit, BwIssue, 1);

    issue->entity = composer->rehearsing ? NULL : entity;
    g_hash_table_insert(composer->unit->remedies, (gpointer)diagnostic, issue);
    return issue;
}

BwIssue *
bw_report_unreachable(BwComposer *composer, const BwSpot *spot, const char *name, BwBrick *user,
                      const BwElement *declared, BwBrick *owner)
{
    g_autofree char *place = bw_describe_place(declared);
    g_autofree char *href =
        bw_relative_path(bw_document_path(user->document), bw_document_path(owner->document));
    BwDiagnostic *error =
        bw_error_at(spot, 0, "unreachable", _("“%s” is in %s, which %s does not use directly"),
                    name, owner->path, user->path);
    BwIssue *issue = bw_note_issue(composer, error, NULL);
    const gboolean cycles = bw_brick_depends_on(owner, user);

    if (cycles)
        bw_diagnostic_hint(error, _("It is at %s. To use that brick would make a cycle"), place);
    else if (owner->layer > user->layer)
        bw_diagnostic_hint(error, _("It is at %s, in a higher layer, which no brick can use"),
                           place);
    else
        bw_diagnostic_hint(error, _("It is at %s. Add <uses href=\"%s\"/>"), place, href);
    issue->fix = cycles || owner->layer > user->layer ? BW_FIX_REFUSED : BW_FIX_USE;
    issue->brick = user;
    issue->other = owner;
    return issue;
}

static void
report_unknown(BwComposer *composer, const BwStatement *statement, const BwSpot *spot, BwFix fix,
               const BwReference *reference)
{
    const GPtrArray *entities = composer->scene->entities;
    BwDiagnostic *error =
        bw_error_at(spot, 0, "unknown-entity", _("No entity has the id “%s”"), reference->id);
    BwIssue *issue = bw_note_issue(composer, error, statement->entity);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();

    /* What a template lacks may be there for another instance. */
    if (!composer->rehearsing && (!statement->scope || !statement->scope->template))
        issue->fix = fix;
    issue->reference = reference;
    if (entities->len > MOST_CANDIDATES || bw_diagnostics_count(spot->unit->diagnostics) > 20)
        return;
    BW_EACH(BwEntity, entity, entities)
        g_ptr_array_add(ids, (gpointer)entity->id);
    bw_diagnostic_suggest(error, reference->id, ids);
}

void
bw_resolve(BwComposer *composer, const BwStatement *statement, const BwSpot *spot, const char *id,
           BwFix fix, BwReference *reference)
{
    const BwIdScope *scope = statement->scope;
    BwEntity *found;

    *reference = (BwReference){ .element = spot->element, .attribute = spot->attribute };
    reference->id = statement->entity && g_str_equal(id, "self")
                        ? statement->entity->id
                        : full_id(composer->unit, scope, id);
    if (!(found = bw_composition_find(composer->scene, reference->id))) {
        /* The ids in a brick that could not be read are not known, and so not wrong. */
        if (!composer->incomplete && !(composer->rehearsing && scope && !names_part(scope, id)))
            report_unknown(composer, statement, spot, fix, reference);
    } else if (bw_brick_reaches(statement->brick, found->brick)) {
        reference->entity = found;
    } else if (composer->last_refused != spot->element || composer->last_owner != found->brick) {
        bw_report_unreachable(composer, spot, reference->id, statement->brick, found->element,
                              found->brick)
            ->entity = statement->entity ? statement->entity : found;
        /* One <uses> mends both ends of a wire, and all of a list. */
        composer->last_refused = spot->element;
        composer->last_owner = found->brick;
    }
}
