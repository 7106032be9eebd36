/* One caller for each signature, over the type REAL. */

static void TYPED(call_unary)(const struct contestant *self, const struct input *in, void *result)
{
    typedef REAL signature(const REAL *, size_t);
    *(REAL *)result = ((signature *)self->function)(in->x, in->n);
}

static void TYPED(call_dot)(const struct contestant *self, const struct input *in, void *result)
{
    typedef REAL signature(const REAL *, const REAL *, size_t);
    *(REAL *)result = ((signature *)self->function)(in->x, in->y, in->n);
}

static void TYPED(call_columns)(const struct contestant *self, const struct input *in, void *result)
{
    typedef void signature(const REAL *, size_t, size_t, size_t, REAL *);
    ((signature *)self->function)(in->x, in->rows, in->n, in->n, result);
}

static void TYPED(call_blas_unary)(const struct contestant *self, const struct input *in,
                                   void *result)
{
    typedef REAL signature(int, const REAL *, int);
    *(REAL *)result = ((signature *)self->function)((int)in->n, in->x, 1);
}

static void TYPED(call_blas_dot)(const struct contestant *self, const struct input *in,
                                 void *result)
{
    typedef REAL signature(int, const REAL *, int, const REAL *, int);
    *(REAL *)result = ((signature *)self->function)((int)in->n, in->x, 1, in->y, 1);
}

#undef REAL
#undef TYPED
