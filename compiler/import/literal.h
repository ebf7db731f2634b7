/* Values and C++ types as BehaviorTree.CPP spells them, and as we do. */
#pragma once

#include "import/types.h"

/* What the text looks like: a bool, an int, a float, or else a string. */
BtKind bt_literal_kind(const char *text);
/* Whether BehaviorTree.CPP could read it as this kind. Lists are separated by ";". */
gboolean bt_literal_fits(const char *text, BtKind kind);
/* FALSE if the text is no bool or no int; then `value` is left alone. */
gboolean bt_literal_bool(const char *text, gboolean *value);
gboolean bt_literal_int(const char *text, int *value);
/* Whether it would be a number, or a list of them, with points for its commas. */
gboolean bt_literal_has_decimal_comma(const char *text);

/* The text in one of our expressions, and as one of our ports. What does not fit gives zero. */
char *bt_literal_to_expression(const char *text, BtKind kind);
char *bt_literal_to_port(const char *text, BtKind kind);

/* What stands for a model's C++ type. For BT_HANDLE, `handle` gets a name to free. */
BtKind bt_kind_from_cpp(const char *type, char **handle);

/* Whether the name can stand bare in an expression, or as a tag or an attribute. */
gboolean bt_is_identifier(const char *name);
gboolean bt_is_xml_name(const char *name);
/* Whether it is spelled as enums are: RED, MAX_SPEED. */
gboolean bt_is_constant_name(const char *name);
