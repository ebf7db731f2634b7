/* The events and inputs of entity types reach trees as events of the same names. */
#include "check/checker.h"

static gboolean
fits_a_wire(const BwDeclaration *event)
{
    const BwVariable *field = event->ports->len == 1 ? event->ports->pdata[0] : NULL;

    return event->ports->len == 0 ||
           (field && (!field->type || field->type->kind == BW_TYPE_ENTITY));
}

static void
declare(const BwSpot *spot, const char *name)
{
    BwUnit *unit = spot->unit;
    BwDeclaration *event = bw_unit_new0(unit, BwDeclaration, 1);
    BwVariable *by = bw_unit_new0(unit, BwVariable, 1);

    *by = (BwVariable){ .name = "by",
                        .element = spot->element,
                        .type = bw_unit_type(unit, BW_TYPE_ENTITY),
                        .storage = BW_STORAGE_IN };
    *event = (BwDeclaration){ .kind = BW_DECLARED_EVENT,
                              .name = name,
                              .doc = bw_element_doc(spot->element),
                              .element = spot->element,
                              .file = spot->file,
                              .ports = bw_unit_array(unit),
                              .optional = TRUE,
                              .variables = unit->nothing,
                              .nodes = unit->nothing,
                              .slots = unit->nothing };
    g_ptr_array_add(event->ports, by);
    bw_enter_declaration(spot, BW_NAMES_EVENTS, event);
}

static void
read_signal(const BwSpot *spot)
{
    const char *name = bw_require_attribute(spot, "name");
    const BwSpot own = bw_spot_at(spot, spot->element, "name");
    BwDeclaration *known = name ? bw_find_declared(spot, BW_NAMES_EVENTS, name) : NULL;

    bw_check_attributes(spot, "name doc");
    bw_check_no_children(spot);
    if (known && fits_a_wire(known)) {
        known->used = FALSE; /* Only a tree makes use of it. */
        bw_note_use(&own, 0, known->element, name, FALSE, BW_USE_READS);
    } else if (known && !known->built_in) {
        g_autofree char *place = bw_describe_place(known->element);

        bw_diagnostic_hint(
            bw_error_at(&own, 0, "wrong-type",
                        _("The event “%s” has fields that a wire cannot fill"), name),
            _("It is declared at %s. A wire carries only the entity that caused it"), place);
    } else if (name) {
        declare(spot, name);
    }
}

void
bw_declare_signals(BwUnit *unit)
{
    g_autoptr(GPtrArray) declared = g_ptr_array_copy(unit->declarations, NULL, NULL);

    BW_EACH(BwDeclaration, type, declared) {
        for (guint i = 0; type->kind == BW_DECLARED_ENTITY_TYPE && i < type->element->child_count;
             i++) {
            const BwSpot spot = { .unit = unit,
                                  .file = type->file,
                                  .element = type->element->children[i] };

            if (bw_is_listed("event input", spot.element->name) &&
                !bw_element_is_disabled(spot.element))
                read_signal(&spot);
        }
    }
}
