/* What the forms of nodes and of declarations are made with. */
#pragma once

#include "model/form.h"

BwField *bw_form_add(BwForm *form, BwUnit *unit, BwFieldKind kind, const BwElement *element,
                     const char *attribute, const char *label);
/* Attributes that no field shows yet, so that a wrong one can be seen and cleared. Of very many,
   the first few. `ports` has the names of those that have a field on some page, and may be NULL. */
void bw_form_add_remaining(BwForm *form, BwUnit *unit, const BwElement *element, GHashTable *ports);
/* Lists the member, and says whether it is on the page. */
gboolean bw_form_add_member(BwForm *form, const BwElement *member);
void bw_form_fill_node(BwForm *form, BwUnit *unit, const BwElement *node);
void bw_form_fill_declaration(BwForm *form, BwUnit *unit, const BwElement *element);

/* Picks the control that suits the type, which may be NULL. */
void bw_field_set_type(BwField *field, const BwType *type);
/* Says what holds without a value. `fallback` may be NULL. */
void bw_field_set_absence(BwField *field, gboolean required, const char *fallback);
/* Makes it a drop-down, and adds a choice unless that is NULL. */
void bw_field_offer(BwField *field, const char *choice);
/* Offers the events, or the trees that handle one, or those that handle none. */
void bw_field_offer_declared(BwField *field, BwDeclarationKind kind, gboolean event_trees);
/* One of `choices`, and the first when absent. */
void bw_field_set_choices(BwField *field, const char *const *choices);
void bw_field_set_flag(BwField *field, gboolean when_absent);
gboolean bw_declaration_has_port(const BwDeclaration *declaration, const char *name);
