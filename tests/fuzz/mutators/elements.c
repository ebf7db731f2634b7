/* Changes a source element by element. Most changes of single bytes would only break the XML, and
   never reach the checker or the emitter. */
#include "../sources.h"
#include "document/edit.h"
#include "mutators.h"

static void
collect(const BwElement *element, GPtrArray *elements)
{
    g_ptr_array_add(elements, (gpointer)element);
    for (guint i = 0; i < element->child_count; i++)
        collect(element->children[i], elements);
}

static const BwElement *
pick(GRand *random, const GPtrArray *elements)
{
    return elements->pdata[g_rand_int(random) % elements->len];
}

static const BwAttribute *
pick_attribute(GRand *random, const BwElement *element)
{
    static const BwAttribute fallback = { .name = "_disabled", .value = "true" };

    if (element->attribute_count == 0)
        return &fallback;
    return &element->attributes[g_rand_int(random) % element->attribute_count];
}

/* One of the project's own with the same root, or else the document itself. */
static BwDocument *
pick_donor(BwDocument *document, GRand *random)
{
    const GPtrArray *documents = bw_fuzz_documents();
    BwDocument *donor = documents->pdata[bw_fuzz_below(random, documents->len)];

    return g_str_equal(bw_document_root(donor)->name, bw_document_root(document)->name) ? donor
                                                                                        : document;
}

static void
change_number(BwEdit *edit, const BwElement *element, const BwAttribute *attribute, GRand *random)
{
    static const char *const edges[] = { "0",          "-1",          "1e-9",  "0.001", "1000",
                                         "1000000",    "3e38",        "-3e38", "1e39",  "nan",
                                         "2147483647", "-2147483648", "65536", "1e300", "" };
    g_autoptr(GString) value = g_string_new(attribute->value);
    gsize at = bw_fuzz_below(random, value->len);

    at += strcspn(value->str + at, "0123456789");
    while (at > 0 && strchr("0123456789.", value->str[at - 1]))
        at--;
    g_string_erase(value, (gssize)at, (gssize)strspn(value->str + at, "0123456789."));
    g_string_insert(value, (gssize)at, BW_FUZZ_PICK(random, edges));
    bw_edit_set_attribute(edit, element, attribute->name, value->str);
}

static void
change_value(BwEdit *edit, const BwElement *element, const BwAttribute *attribute)
{
    const gsize length = strlen(attribute->value), capacity = length + 32;
    g_autofree char *value = g_malloc(capacity + 1);

    g_strlcpy(value, attribute->value, capacity);
    value[LLVMFuzzerMutate((uint8_t *)value, length, capacity)] = '\0';
    bw_edit_set_attribute(edit, element, attribute->name, value);
}

static void
wrap(BwEdit *edit, const BwElement *element, GRand *random)
{
    guint count = 1;

    while (bw_node_kind_at(count))
        count++;

    const BwNodeKind *kind = bw_node_kind_at(g_rand_int(random) % count);
    g_autofree char *inner = bw_element_to_xml(element);
    g_autoptr(GString) xml = g_string_append(g_string_new("<"), kind->tag);
    for (const BwParam *param = bw_node_kind_params(kind); param->name; param++) {
        if (param->choices && g_rand_boolean(random))
            bw_xml_append_attribute(
                xml, param->name,
                param->choices[g_rand_int(random) % g_strv_length((char **)param->choices)]);
        else if (param->required)
            bw_xml_append_attribute(xml, param->name,
                                    param->kind == BW_PARAM_TEST ? "random() < 0.5" : "2");
    }
    g_string_append_c(xml, '>');
    for (guint i = 0; i < kind->min_children; i++)
        g_string_append(xml, inner);
    g_string_append_printf(xml, "</%s>", kind->tag);
    bw_edit_replace(edit, element, xml->str);
}

static BwDocument *
rearrange(BwDocument *document, GRand *random)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new(), others = g_ptr_array_new();
    BwDocument *donor = bw_fuzz_below(random, 3) == 0 ? pick_donor(document, random) : document;
    g_autoptr(BwEdit) edit = bw_edit_new(document);

    collect(bw_document_root(document), elements);
    collect(bw_document_root(donor), others);
    const BwElement *element = pick(random, elements), *other = pick(random, others);
    const BwAttribute *attribute = pick_attribute(random, element);
    const BwAttribute *borrowed = pick_attribute(random, other);
    g_autofree char *xml = bw_element_to_xml(other);

    switch (g_rand_int_range(random, 0, 12)) {
    case 0:
        bw_edit_remove(edit, element);
        break;
    case 1:
        bw_edit_insert(edit, element, g_rand_int(random) % (element->child_count + 1), xml);
        break;
    case 2:
        bw_edit_replace(edit, element, xml);
        break;
    case 3:
        wrap(edit, element, random);
        break;
    case 4:
        bw_edit_set_attribute(edit, element, attribute->name, borrowed->value);
        break;
    case 5:
        bw_edit_set_attribute(edit, element, borrowed->name,
                              g_rand_boolean(random) ? borrowed->value : NULL);
        break;
    case 6:
        bw_edit_rename(edit, element, other->name);
        break;
    case 7:
        if (other->parent && other->document == document)
            bw_edit_insert(edit, other->parent, g_rand_int(random) % other->parent->child_count,
                           xml);
        break;
    case 8:
    case 9:
        change_number(edit, element, attribute, random);
        break;
    default:
        change_value(edit, element, attribute);
    }
    return bw_edit_apply(edit, NULL);
}

gsize
bw_fuzz_mutate_xml(guint8 *data, gsize size, gsize capacity, GRand *random)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(BwDocument) document =
        bw_fuzz_below(random, 6) ? bw_document_from_bytes("", bytes, diagnostics) : NULL;
    g_autoptr(BwDocument) changed = document ? rearrange(document, random) : NULL;
    gsize length = 0;
    const char *text = changed ? bw_document_text(changed, &length) : NULL;

    if (!text || length > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memcpy(data, text, length);
    return length;
}
