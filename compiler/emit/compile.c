/* Emits each tree, after those that it calls. */
#include "emit/private.h"
#include "language/vm-text.h"

#include <core/program/program.h>

static void
place_variable(BwEmitter *emitter, const BwVariable *variable, BwOperand place)
{
    g_hash_table_insert(emitter->places, (gpointer)variable, GUINT_TO_POINTER(place));
}

static void
place_members(BwEmitter *emitter)
{
    const BwDeclaration *tree = emitter->tree;

    for (guint i = 0; i < tree->ports->len; i++) {
        const BwVariable *port = tree->ports->pdata[i];

        place_variable(emitter, port, BW_OPERAND(BW_TABLE_PORT, i));
        bw_put_field(emitter, &emitter->ports, port->name, port->type,
                     (bw_field_use)(BW_FIELD_IN + port->storage - BW_STORAGE_IN), port->initial, 0);
    }
    BW_EACH(BwVariable, variable, tree->variables)
        place_variable(emitter, variable,
                       bw_typed_slot(emitter, variable->name, variable->type, BW_FIELD_VARIABLE,
                                     variable->initial));
}

static void
emit_probe(BwEmitter *emitter, const BwStep *step)
{
    const BwLabel yes = bw_label(emitter), no = bw_label(emitter);

    emitter->probes[step->probe] = bw_emit_entry(emitter);
    if (step->kind == BW_STEP_EXPECT)
        bw_emit_test(emitter, step->expr, FALSE, yes, no, no);
    else
        bw_emit_code(emitter, step->expr, no);
    bw_bind(emitter, yes);
    BW_EMIT(emitter, END, BW_SUCCESS);
    bw_bind(emitter, no);
    BW_EMIT(emitter, END, BW_FAILURE);
}

static void
emit_body(BwEmitter *emitter)
{
    BwDeclaration *tree = emitter->tree;
    const BwExits exits = bw_new_exits(emitter);

    bw_emit_enter(emitter, tree->root);
    bw_emit_node(emitter, tree->root, exits);
    bw_emit_results(emitter, BW_OP_RETURN, exits);
    if (!(emitter->flags & BW_COMPILE_TESTS))
        return;
    BW_EACH(BwTest, test, emitter->unit->tests) {
        BW_EACH(BwStep, step, test->tree == tree ? test->steps : emitter->unit->nothing) {
            if (step->expr)
                emit_probe(emitter, step);
        }
    }
}

static void
emit_tree(BwEmitter *emitter, BwDeclaration *tree)
{
    GByteArray *row = emitter->trees.bytes;

    emitter->tree = tree;
    emitter->node = tree->root;
    emitter->first_slot = emitter->slots.count;
    emitter->first_site = emitter->sites.count;
    emitter->slot_words = 0;
    g_array_set_size(emitter->code, 0);
    g_array_set_size(emitter->labels, 0);
    g_byte_array_set_size(emitter->used, 0);
    g_array_set_size(emitter->entry_labels, 0);
    g_hash_table_remove_all(emitter->temporaries);

    bw_plan_tree(emitter);
    place_members(emitter);
    emit_body(emitter);
    bw_finish_code(emitter, TRUE, &emitter->traced);
    if (!(emitter->flags & BW_COMPILE_PLAIN))
        bw_finish_code(emitter, FALSE, &emitter->fast);

    BW_EACH(BwNode, node, tree->nodes)
        bw_put_node(emitter, node);
    emitter->nodes.count += tree->nodes->len;
    bw_put_string(emitter, row, tree->name);
    bw_put(row, tree->file->index);
    bw_put(row, tree->event ? bw_declaration_index(emitter, tree->event) + 1 : 0);
    bw_put(row, (guint)tree->concurrent);
    bw_put(row, (guint)tree->enabled);
    bw_put(row, tree->ports->len);
    bw_put(row, emitter->slots.count - emitter->first_slot);
    bw_put(row, tree->nodes->len);
    bw_put(row, emitter->sites.count - emitter->first_site);
    bw_put(emitter->called, FALSE);
    emitter->trees.count++;
}

/* As the loader lays a called tree out. `frames` has those of the earlier trees. */
static guint64
frame_words(const BwEmitter *emitter, const guint64 *frames)
{
    guint64 words = 1 + emitter->slot_words;

    BW_EACH(BwNode, node, emitter->tree->nodes) {
        if (node->lasts && (!node->parent || bw_role_splits(bw_plan(emitter, node->parent)->role)))
            words += 2;
        words += bw_plan(emitter, node)->role == BW_ROLE_RUN;
        if (bw_plan(emitter, node)->role == BW_ROLE_CALL)
            words += frames[bw_declaration_index(emitter, node->callee)];
    }
    return words;
}

static gboolean
check_frame(const BwDeclaration *tree, guint64 words, BwDiagnostics *diagnostics)
{
    BW_EACH(BwVariable, port, tree->ports)
        words += bw_type_words(port->type->kind);
    if (words * sizeof(bw_word) <= (guint64)BW_MAX_FRAME_BYTES)
        return TRUE;

    g_autofree char *size = g_format_size_full(words * sizeof(bw_word),
                                               G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT);
    bw_diagnostic_hint(bw_diagnose(diagnostics, BW_SEVERITY_ERROR, "frame-too-large", tree->element,
                                   bw_element_place(tree->element),
                                   _("The tree “%s” needs a frame of %s, and the limit is 1 MiB"),
                                   tree->name, size),
                       _("Each call of a tree has its own copy of that tree's variables"));
    return FALSE;
}

static GBytes *
emit_unit(BwEmitter *emitter, BwDiagnostics *diagnostics)
{
    g_autofree guint64 *frames = g_new(guint64, emitter->unit->trees->len + 1);

    bw_put_declarations(emitter);
    for (guint i = 0; i < emitter->unit->trees->len; i++)
        g_hash_table_insert(emitter->indexes, emitter->unit->trees->pdata[i],
                            GUINT_TO_POINTER(i + 1));
    BW_EACH(BwDeclaration, tree, emitter->unit->trees) {
        const guint index = emitter->trees.count;

        emit_tree(emitter, tree);
        frames[index] = frame_words(emitter, frames);
        if (!check_frame(tree, frames[index], diagnostics))
            return NULL;
    }
    return bw_put_together(emitter);
}

/* What the loader would refuse must never be written. */
static gboolean
check_loads(const BwUnit *unit, GBytes *bytecode, BwDiagnostics *diagnostics)
{
    const BwElement *root = bw_document_root(unit->main->document);
    bw_program *program;
    bw_error error;
    bw_result result = bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode),
                                       NULL, &program, &error);

    if (result == BW_OK) {
        const bw_code *traced;

        result = bw_program_load_traced(program, &program->arena, &traced, &error);
    }
    if (result != BW_OK)
        bw_diagnose(diagnostics, BW_SEVERITY_ERROR, "does-not-load", root, bw_element_place(root),
                    _("The compiled program does not load. %s"), bw_vm_error(error.text));
    bw_program_release(program);
    return result == BW_OK;
}

GBytes *
bw_unit_compile(BwUnit *unit, BwCompileFlags flags, BwDiagnostics *diagnostics)
{
    if (unit->has_errors)
        return NULL;

    BwEmitter emitter = { .unit = unit, .flags = flags };
    GByteArray **const buffers[] = {
        &emitter.strings,         &emitter.types.bytes,  &emitter.registers.bytes,
        &emitter.variables.bytes, &emitter.hosts.bytes,  &emitter.events.bytes,
        &emitter.ports.bytes,     &emitter.slots.bytes,  &emitter.trees.bytes,
        &emitter.nodes.bytes,     &emitter.sites.bytes,  &emitter.entries.bytes,
        &emitter.fast.bytes,      &emitter.traced.bytes, &emitter.used,
        &emitter.called,
    };
    g_autoptr(GHashTable) strings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) constants =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) code = g_array_new(FALSE, FALSE, sizeof(bw_plain));
    GArray **const numbers[] = { &emitter.labels, &emitter.entry_labels, &emitter.fast.entries,
                                 &emitter.traced.entries };

    for (gsize i = 0; i < G_N_ELEMENTS(buffers); i++)
        *buffers[i] = g_byte_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        *numbers[i] = g_array_new(FALSE, FALSE, sizeof(guint));
    emitter.string_offsets = strings;
    emitter.constant_indexes = constants;
    emitter.paths = paths;
    emitter.code = code;
    emitter.indexes = bw_unit_table(unit, FALSE);
    emitter.places = bw_unit_table(unit, FALSE);
    emitter.temporaries = bw_unit_table(unit, FALSE);
    emitter.held = bw_unit_table(unit, FALSE);
    emitter.probes = bw_unit_new0(unit, guint, unit->probe_count);

    g_autoptr(GBytes) bytecode = emit_unit(&emitter, diagnostics);
    for (gsize i = 0; i < G_N_ELEMENTS(buffers); i++)
        g_byte_array_unref(*buffers[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_array_unref(*numbers[i]);
    g_free(emitter.plans);
    return bytecode && check_loads(unit, bytecode, diagnostics) ? g_steal_pointer(&bytecode) : NULL;
}
