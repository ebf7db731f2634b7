/* What the level's inspector shows of the selection: a cell for each value that all of it has.
   Cells hold only copies, so they outlast the composition. */
#pragma once

#include "model/level/bw-stage.h"
#include "model/literals.h"

#define BW_ALL_PARTS (-1)
#define BW_ALL_SURFACES (-1)

/* In the order of their showing. */
typedef enum {
    BW_SECTION_IDENTITY,
    BW_SECTION_PROPERTIES,
    BW_SECTION_PLACE,
    BW_SECTION_HEIGHTS,
    BW_SECTION_SURFACES,
    BW_SECTION_CORNERS,
    BW_SECTION_BEHAVIOR,
} BwSheetSection;

typedef enum {
    BW_CELL_ID,
    BW_CELL_NAME,
    BW_CELL_PARENT,
    BW_CELL_PROPERTY,
    BW_CELL_BOTTOM, /* This and the rest are of blocks. */
    BW_CELL_TOP,
    BW_CELL_SLOPE,
    BW_CELL_CORNER,
    BW_CELL_TEXTURE, /* And these of their surfaces. */
    BW_CELL_OFFSET,
    BW_CELL_SCALE,
    BW_CELL_ANGLE,
} BwCellKind;

typedef enum {
    BW_CELL_MARK_NONE,
    BW_CELL_MARK_SET,        /* By the entity itself or by its template. */
    BW_CELL_MARK_OVERRIDDEN, /* By an <override>. */
    BW_CELL_MARK_BEATEN,     /* A brick after the active one overrides what the cell shows. */
} BwCellMark;

typedef struct {
    BwCellKind kind;
    BwSheetSection section;
    char *property; /* As declared, or NULL. */
    gint index;     /* Of the corner or surface. */
    BwInput *input;
    BwLook look;
    guint number_count;       /* 0 unless it holds one number, or several with spaces between. */
    const char *const *parts; /* The names of several. */
    double least, most;
    char *doc; /* Or NULL. */

    char *value;  /* As the active brick would spell it. With several selected, the first's. */
    guint mixed;  /* A bit for each number in which they differ; bit 0 for any other value. */
    char *locked; /* Why it cannot be edited, or NULL. */
    BwCellMark mark;
    char *note; /* Who overrides it, or NULL. */
    gboolean can_revert;
} BwCell;

BwCell *bw_cell_ref(BwCell *cell);
void bw_cell_unref(BwCell *cell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwCell, bw_cell_unref)

typedef struct {
    char *title, *subtitle;
    char *scope; /* What the work scopes mean for the selection, or NULL if it is all editable. */
    char *home;  /* The path of the brick that `scope` would have active, or NULL. */
    gboolean can_restore; /* The active brick deletes it. */
    guint surface_count;  /* Of the block that has the fewest. 0 unless all are blocks. */
    GPtrArray *cells;     /* BwCell */
} BwSheet;

/* `surface` counts as bw_block's do. One that a selected block lacks stands for all. */
BwSheet *bw_sheet_new(BwStage *stage, gint surface);
void bw_sheet_free(BwSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwSheet, bw_sheet_free)

/* Gives all that is selected the value; or only that one of its numbers, so that each keeps the
   others. Runs as one step. It is meant for every keystroke, so it returns the reason for a
   refusal, or else NULL, and the stage emits none. Ids and parents are the exception. */
char *bw_cell_set(BwStage *stage, const BwCell *cell, gint part, const char *value);

/* ---- For the sheet's own files ---- */

/* The origin that counts up to the active brick. NULL for the default. */
const BwSetting *bw_sheet_find_setting(BwStage *stage, const BwEntity *entity, guint position);
/* Ids are in full, and paths start at the active brick. */
char *bw_sheet_spell(BwStage *stage, const BwEntity *entity, guint position,
                     const BwSetting *setting);
char *bw_sheet_rebase(BwStage *stage, const BwElement *from, const char *path);
/* sheet-blocks.c. `index` is that of one corner or surface. */
char *bw_sheet_read_block(BwStage *stage, const BwEntity *entity, BwCellKind kind, guint index);
void bw_sheet_write_block(bw_block *block, const BwCell *cell, gint part, const char *value);
