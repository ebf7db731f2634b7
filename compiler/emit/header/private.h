#pragma once

#include "emit/header.h"

typedef struct {
    GString *out;
    GStringChunk *strings;
    const char *prefix;
    GHashTable *taken; /* Identifiers at file scope. */
    GHashTable *types; /* From a BwType to its BwCType. */
    /* The header's own macros. */
    const char *exact, *whole, *one_of, *enumeration, *cast;
} BwHeader;

#define put(self, ...) g_string_append_printf((self)->out, __VA_ARGS__)

/* ---- Users' text as C (text.c). What these return lasts as long as `strings`. ---- */

const char *bw_header_format(BwHeader *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Sets the prefix from the name of the header's file. */
void bw_header_name_after(BwHeader *self, const char *path);
/* Joins the prefix and the words, up to a NULL, into an identifier that is not taken yet. */
const char *bw_header_identifier(BwHeader *self, ...) G_GNUC_NULL_TERMINATED;
/* The name of a struct's member. `siblings` is a set of strings, which it joins. */
const char *bw_header_member(BwHeader *self, GHashTable *siblings, const char *name);
const char *bw_header_literal(BwHeader *self, const char *text);
/* A line with a comment. `doc` may be NULL. */
void bw_header_put_comment(BwHeader *self, const char *lead, const char *name, const char *doc);

/* ---- Types (types.c) ---- */

typedef struct {
    bw_type_kind kind;
    const char *name;
    const char *member; /* Of bw_value, and of the struct that a handle or a list is. */
    const char *word;   /* Stands for it in the name of a list's type. */
} BwCType;

void bw_header_put_macros(BwHeader *self);
/* Declares the type if it is new, which must then be at file scope. `doc` may be NULL. */
const BwCType *bw_header_type(BwHeader *self, const BwType *type, const char *doc);
/* Statements that copy from and to a bw_value. */
void bw_header_put_load(BwHeader *self, const BwCType *type, const char *to, const char *boxed);
void bw_header_put_store(BwHeader *self, const BwCType *type, const char *boxed, const char *from);
/* The last argument of a macro, as an expression that compiles only if it fits the type. */
const char *bw_header_checked(BwHeader *self, const BwCType *type);
