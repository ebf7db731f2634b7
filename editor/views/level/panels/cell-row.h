/* One cell of the level's inspector: its name, its control, and where its value comes from. */
#pragma once

#include "model/level/panels/sheet.h"
#include "views/level/panels/panel.h"

#define BW_TYPE_CELL_ROW (bw_cell_row_get_type())
G_DECLARE_FINAL_TYPE(BwCellRow, bw_cell_row, BW, CELL_ROW, GtkBox)

GtkWidget *bw_cell_row_new(BwStage *stage, BwCell *cell);
/* Appends all of a cell that decides which widgets its row has. */
void bw_cell_row_describe_shape(const BwCell *cell, GString *shape);
/* For a cell of the same shape. What is being typed stays, unless the value has changed or the
   cell is now about something else. */
void bw_cell_row_show(BwCellRow *self, BwCell *cell, gboolean is_new_subject);

/* ---- Shared with the controls ---- */

struct _BwCellRow {
    GtkBox parent_instance;

    BwStage *stage;
    BwCell *cell;
    gboolean showing;   /* Widgets are being set from the model. */
    GtkWidget *typist;  /* The field whose text is being applied, and must be left alone. */
    gboolean has_typed; /* The stage's open run of edits is this row's. */
    GtkWidget *wheel;
    gint wheel_part;
    char *items_shape;

    GtkWidget *label, *control, *revert, *origins;
    GtkLabel *note, *problem;
    GtkWidget *parts[3], *extra;
    void (*show)(BwCellRow *self);
};

/* A pick: one step of undo. */
void bw_cell_row_commit(BwCellRow *self, const char *value);
/* Has the field's text applied as it is typed. `part` is as for bw_cell_set(). */
void bw_cell_row_watch(BwCellRow *self, GtkWidget *field, gint part);
/* Gives a watched field that part of the value. */
void bw_cell_row_show_text(BwCellRow *self, GtkWidget *field, const char *text, gboolean mixed);
void bw_cell_row_open_wheel(BwCellRow *self, gint part);
/* "position x" */
char *bw_cell_row_name_part(BwCellRow *self, gint part);

/* cell-controls.c and cell-entities.c fill `control`, and set `show`. */
void bw_cell_row_add_control(BwCellRow *self);
void bw_cell_row_add_entities(BwCellRow *self);
gboolean bw_parse_color(const char *text, GdkRGBA *color);
