#include "schema/private.h"
#include "schema/schema-resources.h"

static const char tree_members[] = "  <xs:group name=\"treeMembers\">\n"
                                   "    <xs:sequence>\n"
                                   "      <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n"
                                   "        <xs:element ref=\"in\"/>\n"
                                   "        <xs:element ref=\"out\"/>\n"
                                   "        <xs:element ref=\"inout\"/>\n"
                                   "        <xs:element ref=\"var\"/>\n"
                                   "        <xs:element ref=\"loose\"/>\n"
                                   "        <xs:group ref=\"nodes\"/>\n"
                                   "      </xs:choice>\n"
                                   "    </xs:sequence>\n"
                                   "  </xs:group>\n\n";

void
bw_xsd_put(GString *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, text);
}

void
bw_xsd_close(GString *out, const char *tag, const char *doc)
{
    if (doc)
        bw_xsd_put(out, ">" BW_XSD_ANNOTATION "</%s>\n", doc, tag);
    else
        g_string_append(out, "/>\n");
}

/* Copies one of our XSDs with those that it includes, but for the parts that take any name. */
static void
put_stock(BwXsd *self, const char *file)
{
    g_autofree char *path = g_strconcat("/brickwork/schema/", file, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(bw_schema_get_resource(), path, 0, NULL);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_bytes(path, bytes, diagnostics);
    const BwElement *root = bw_document_root(document);
    gsize length;
    const char *text = bw_document_text(document, &length);

    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *part = root->children[i];
        const char *name = bw_element_get(part, "name");

        if (g_str_equal(part->name, "xs:include"))
            put_stock(self, bw_element_get(part, "schemaLocation"));
        else if (g_str_equal(name, "treeMembers"))
            g_string_append(self->out, tree_members);
        else if (!bw_node_kind_find(name) && !g_str_equal(name, "node") &&
                 !bw_xsd_put_names(self, name))
            g_string_append_printf(self->out, "  %.*s\n\n", (int)(part->end - part->start),
                                   text + part->start);
    }
}

char *
bw_project_schema(const GPtrArray *units)
{
    g_autoptr(GPtrArray) declarations = g_ptr_array_new();
    g_autoptr(GString) types = g_string_new(NULL);
    g_autoptr(GHashTable) type_names =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    BwXsd self = { g_string_new(NULL), declarations, types, type_names };

    BW_EACH(BwUnit, unit, units)
        g_ptr_array_extend(declarations, (GPtrArray *)bw_unit_declarations(unit), NULL, NULL);
    g_string_append(self.out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                              "<!-- Written by \"brickwork schema\". Edits will be lost. -->\n"
                              "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n");
    put_stock(&self, "brickwork.xsd");
    bw_xsd_put_nodes(&self);
    g_string_append(self.out, types->str);
    return g_string_free(g_string_append(self.out, "</xs:schema>\n"), FALSE);
}
