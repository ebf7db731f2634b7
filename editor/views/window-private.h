/* Shared by the window's own files. */
#pragma once

#include "model/bw-journal.h"
#include "views/bw-browser.h"
#include "views/bw-canvas.h"
#include "views/bw-declarations.h"
#include "views/bw-inspector.h"
#include "views/bw-palette.h"
#include "views/bw-problems.h"
#include "views/bw-run-log.h"
#include "views/bw-run-panel.h"
#include "views/bw-test-editor.h"
#include "views/bw-tests-panel.h"
#include "views/bw-window.h"
#include "views/debug/debug.h"
#include "views/level/bw-level-page.h"

#define BW_ZOOM_STEP 1.25

typedef struct {
    BwWindow *window;
    BwDraft *draft;
    BwDocument *seen;     /* Its document when it last changed. */
    BwCanvas *canvas;     /* In the window only while the tab is the current one. */
    BwLevelPage *level;   /* Of a brick, once it has been shown. */
    gboolean shows_trees; /* In place of that. */
    GtkWidget *page, *close_button;
    GtkLabel *label;
    gboolean in_conflict; /* The user is being asked about its file. */
} BwTab;

typedef enum {
    BW_THEN_NOTHING,
    BW_THEN_CLOSE_TAB,
    BW_THEN_CLOSE_WINDOW,
} BwAfterSaving;

struct _BwWindow {
    AdwApplicationWindow parent_instance;

    BwProject *project;
    BwJournal *journal;
    BwTrial *trial;
    BwDraft *running; /* Weak: the one that the trial started from. */
    BwDebugger *debugger;
    BwDebuggee debuggee; /* Of the latest session. */
    struct {
        char *host, *port, *token;
    } game;               /* As last typed. */
    char *recording_name; /* Of the one that was opened last. */
    GBytes *recording;    /* To be saved. */
    GPtrArray *tabs;
    GPtrArray *unsaved; /* BwDraft: those that a save has still to write. */
    GPtrArray *saved;   /* char *: the paths that it has written. */
    BwAfterSaving after_saving;
    GtkFileChooserNative *chooser; /* While one is open. */
    GtkWindow *close_question;     /* Weak. */
    guint subject_index;           /* What is being renamed: see window-refactor.c. */
    char *subject_name;
    char *trees_shape;
    gboolean showing; /* Widgets are being set from the model. */

    /* Of the current tab, and all NULL if there is none. The panels are made anew for each. */
    BwDraft *draft;
    BwCanvas *canvas;
    BwPalette *palette;
    BwDeclarations *declarations;
    BwInspector *inspector;
    BwTestEditor *test_editor;
    BwLevelPage *level; /* While it is shown, and then there are none of those four panels. */

    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    AdwToast *toast; /* Weak. */
    GtkWidget *conversion_note, *workspace, *toolbar, *no_file;
    GtkWidget *edit_controls, *run_controls, *save_button, *level_button;
    GtkNotebook *tab_strip;
    AdwBin *welcome_slot, *canvas_slot, *palette_slot, *declarations_slot, *inspector_slot;
    GtkDropDown *trees;
    GtkButton *zoom_button;
    GtkStack *run_buttons, *left_pages, *right_pages, *bottom_pages;
    GtkStackPage *problems_page, *uses_page, *inspector_page, *test_page;
    AdwBin *test_slot;
    BwTestsPanel *tests;
    BwBrowser *browser;
    BwProblems *problems, *uses;
    BwRunLog *log;
    BwRunPanel *run_panel;
    GtkStackPage *run_page, *debug_page, *breakpoints_page;
    BwDebugBar *debug_bar;
    BwDebugPanel *debug_panel;
    BwBreakpoints *breakpoints;
};

/* ---- bw-window.c ---- */

/* `text` is plain text. */
void bw_window_toast(BwWindow *self, const char *text);
/* Makes the panels for the current tab, and follows its draft and canvas. */
void bw_window_attach(BwWindow *self);
/* After the debugger has come or gone. */
void bw_window_show_mode(BwWindow *self);
/* Shows the draft's tab and selects `element`, which may be NULL. */
void bw_window_reveal(BwWindow *self, BwDraft *draft, const BwElement *element);

/* ---- window-tabs.c ---- */

void bw_window_init_tabs(BwWindow *self);
void bw_window_install_tab_actions(GtkWidgetClass *class);
/* NULL if the draft has none. */
BwTab *bw_window_find_tab(BwWindow *self, BwDraft *draft);
/* Makes one if need be, behind the current one. */
BwTab *bw_window_ensure_tab(BwWindow *self, BwDraft *draft);
/* Shows the tab of a brick, with its level or with its trees. */
void bw_window_show_side(BwWindow *self, BwDraft *draft, gboolean level);
/* Discards unsaved changes. */
void bw_window_remove_tab(BwWindow *self, BwDraft *draft);

/* ---- window-level.c ---- */

void bw_window_install_level_actions(GtkWidgetClass *class);
/* These put in and take out the panels of the tab's level. */
void bw_window_attach_level(BwWindow *self, BwTab *tab);
void bw_window_detach_level(BwWindow *self);
void bw_window_follow_level(BwWindow *self);
/* Whether an action that needs a file also works in a level, and what it does there. */
gboolean bw_window_is_level_action(const char *name);
void bw_window_activate_in_level(BwWindow *self, const char *action);
/* FALSE if the element is for the tree editor, which is then shown if the draft is a brick. */
gboolean bw_window_reveal_in_level(BwWindow *self, BwDraft *draft, const BwElement *element);

/* ---- window-debug.c ---- */

void bw_window_install_debug_actions(GtkWidgetClass *class);
void bw_window_init_debugger(BwWindow *self);
void bw_window_dispose_debugger(BwWindow *self);
gboolean bw_window_is_debugging(BwWindow *self);
/* For "win.run", "win.pause", "win.step" and "win.stop". FALSE if they are not the debugger's. */
gboolean bw_window_activate_in_debugger(BwWindow *self, const char *action);
/* `path` may be NULL. */
void bw_window_open_recording(BwWindow *self, const char *path);

/* ---- window-dialogs.c ---- */

/* A dialog that is not shown yet, whose answer goes to `on_answer(self, response, dialog)`. Escape
   answers "close". `body` is plain text. */
AdwMessageDialog *bw_window_question_new(BwWindow *self, const char *heading, const char *body,
                                         GCallback on_answer);
void bw_window_tell(BwWindow *self, const char *heading, const char *body);

/* On failure the user is asked again. */
typedef gboolean (*BwNameFunc)(BwWindow *self, const char *name, GError **error);
void bw_window_ask_name(BwWindow *self, const char *heading, const char *body, const char *verb,
                        const char *name, BwNameFunc accept);

/* `path` is NULL if the user chose none. `name` is for GTK_FILE_CHOOSER_ACTION_SAVE. */
typedef void (*BwPathFunc)(BwWindow *self, const char *path);
void bw_window_choose(BwWindow *self, const char *title, GtkFileChooserAction action,
                      const char *folder, const char *name, BwPathFunc done);

/* The same for files of another kind, whose `patterns` end with NULL. */
void bw_window_choose_among(BwWindow *self, const char *title, GtkFileChooserAction action,
                            const char *folder, const char *name, const char *kind,
                            const char *const *patterns, BwPathFunc done);

/* ---- window-exchange.c ---- */

void bw_window_install_exchange_actions(GtkWidgetClass *class);
/* Opens a Tiled map as a new brick that is not saved yet. `chosen` may be NULL. */
void bw_window_import_map(BwWindow *self, const char *chosen);

/* ---- window-open.c ---- */

void bw_window_install_open_actions(GtkWidgetClass *class);
/* Makes the file's folder the project, if there is none yet. */
void bw_window_adopt_folder_of(BwWindow *self, const char *path);
/* Where a file chooser starts. `draft` may be NULL. */
char *bw_window_dup_start_folder(BwWindow *self, BwDraft *draft);

/* ---- window-save.c ---- */

void bw_window_install_save_actions(GtkWidgetClass *class);
/* BwDraft: the current one, or all of the current level, as far as they are modified. */
GPtrArray *bw_window_list_unsaved(BwWindow *self);
void bw_window_on_conflict(BwWindow *self, BwDraft *draft);
/* Both ask first about unsaved work. */
void bw_window_close_tab(BwWindow *self, BwDraft *draft);
gboolean bw_window_close_request(GtkWindow *window);

/* ---- window-refactor.c and window-testing.c ---- */

void bw_window_install_refactor_actions(GtkWidgetClass *class);
void bw_window_install_test_actions(GtkWidgetClass *class);
