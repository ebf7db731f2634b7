/* The compiler, for a game's own tools: what `brickwork compile` does, as a function of
   libbrickwork-compiler. A game that ships bytecode does not need it.

   Any number of threads may compile at once, each with a stack of 1 MiB or more. A compilation
   never changes, so any may read it, and any one destroy it. Arguments are borrowed for the length
   of the call. The library never prints, exits or writes a file, but it is built on GLib, which
   aborts when memory runs out. */
#ifndef BRICKWORK_COMPILER_H
#define BRICKWORK_COMPILER_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_compilation bw_compilation;

/* Stands in for the file at `path`, which need not exist. */
typedef struct {
    const char *path;
    const void *bytes; /* As a file would hold them, in any encoding that one may have. */
    size_t size;
} bw_source;

typedef struct {
    size_t size;      /* Set by the default: lets the struct grow. */
    const char *path; /* A source file, a brick, or a file of BehaviorTree.CPP. */
    /* For `path` and for what it imports or uses. Other files come from the disk, as do those that
       BehaviorTree.CPP's format includes. Of two for one file, the later counts. */
    const bw_source *sources;
    size_t source_count;
    /* As --with and --base: the paths of dynamic bricks to add, and of bricks that the game has
       already. Each ends with NULL, or is NULL. */
    const char *const *with;
    const char *const *base;
    bool no_optimize; /* As -O0. */
} bw_compile_def;

#define BW_COMPILE_DEF(...) BW_DEF(bw_compile_def, __VA_ARGS__)

/* BW_OK if there is bytecode, and BW_ERROR_FORMAT if a file has errors or cannot be read. Both give
   a compilation, with the diagnostics. After BW_ERROR_ARGUMENT, *out is NULL. Meshes and textures
   are not opened. */
BW_API bw_result bw_compile(const bw_compile_def *def, bw_compilation **out);
/* Frees all that the functions below have returned. Accepts NULL, as they do. */
BW_API void bw_compilation_destroy(bw_compilation *compilation);

/* A .bwc file, for bw_program_load(). NULL, and a size of 0, if there were errors. */
BW_API const void *bw_compilation_bytecode(const bw_compilation *compilation, size_t *size);

typedef enum {
    BW_DIAGNOSTIC_WARNING = 1,
    BW_DIAGNOSTIC_ERROR
} bw_severity;

typedef struct {
    bw_severity severity;
    const char *file;
    uint32_t line, column; /* From 1, in characters. Both are 0 for the file as a whole. */
    const char *code;      /* Such as "unknown-node": the same in every language. */
    const char *message;   /* UTF-8, in the language of the program's locale. */
    const char *hint;      /* Or "". */
    const char *node;      /* The _id of the element at fault, or "". */
} bw_diagnostic;

/* By file, and then by place. NULL past the last. */
BW_API const bw_diagnostic *bw_compilation_diagnostic(const bw_compilation *compilation,
                                                      uint32_t index);

/* The files to watch for changes: those that it read or looked for in vain, also after errors. Each
   is an absolute path with links followed, and the first is that of `path`. NULL past the last. */
BW_API const char *bw_compilation_file(const bw_compilation *compilation, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
