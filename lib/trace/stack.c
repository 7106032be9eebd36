#include "stack.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* These belong to Python's stable binary interface, so no header or library is needed. */
static struct python {
    int (*is_initialized)(void);
    void *(*this_thread)(void);
    int (*lock)(void);
    void (*unlock)(int state);
    void *(*frame)(void);
    int (*line)(void *frame);
    void *(*code)(void *frame);
    void *(*attribute)(void *object, const char *name);
    void *(*encode)(void *text);
    const char *(*bytes)(void *encoded);
    void (*release)(void *object);
} python;

static void find_python(void)
{
    static const char *const names[] = {"Py_IsInitialized",
                                        "PyGILState_GetThisThreadState",
                                        "PyGILState_Ensure",
                                        "PyGILState_Release",
                                        "PyEval_GetFrame",
                                        "PyFrame_GetLineNumber",
                                        "PyFrame_GetCode",
                                        "PyObject_GetAttrString",
                                        "PyUnicode_EncodeFSDefault",
                                        "PyBytes_AsString",
                                        "Py_DecRef"};
    void *functions[sizeof names / sizeof *names];
    _Static_assert(sizeof functions == sizeof python, "one name for each member");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!(functions[i] = dlsym(RTLD_DEFAULT, names[i])))
            return;
    memcpy(&python, functions, sizeof python);
}

static char *copy_attribute(void *code, const char *name)
{
    void *text = python.attribute(code, name), *encoded = text ? python.encode(text) : NULL;
    char *copy = encoded ? strdup(python.bytes(encoded)) : NULL;
    python.release(encoded);
    python.release(text);
    return copy;
}

static void capture_script(struct stack *stack)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_python);
    if (!python.is_initialized || !python.is_initialized() || !python.this_thread())
        return;
    int state = python.lock();
    void *frame = python.frame();
    if (frame) {
        void *code = python.code(frame);
        stack->script_file = copy_attribute(code, "co_filename");
        stack->script_function = copy_attribute(code, "co_name");
        stack->script_line = python.line(frame);
        python.release(code);
    }
    python.unlock(state);
}

void ssum_stack_capture(struct stack *stack, const void *caller)
{
    *stack = (struct stack){0};
    size_t depth = (size_t)backtrace(stack->returns, STACK_DEPTH), first = 0;
    while (first < depth && stack->returns[first] != caller)
        first++;
    stack->depth = first < depth ? depth - first : 1;
    if (first < depth)
        memmove(stack->returns, stack->returns + first, stack->depth * sizeof *stack->returns);
    else /* built without unwinding tables */
        stack->returns[0] = (void *)caller;
    capture_script(stack);
}

void ssum_stack_release(struct stack *stack)
{
    free(stack->script_file);
    free(stack->script_function);
}
