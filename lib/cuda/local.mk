CUDA_KERNEL_FILES = lib/cuda/kernels.cu lib/cuda/accumulate.h lib/cuda/enclose.h \
	lib/cuda/kernels.h lib/cuda/walk.h
EXTRA_DIST += $(CUDA_KERNEL_FILES)

if HAVE_CUDA
include_HEADERS += include/samesum_cuda.h
pkgconfig_DATA += lib/cuda/samesum-cuda.pc
LINT_FLAGS += $(CUDA_CFLAGS)

# The tests link this archive to kernels that run on the host.
noinst_LTLIBRARIES += lib/cuda/libhost.la
lib_cuda_libhost_la_SOURCES = \
	lib/cuda/errors.c lib/cuda/handle.c lib/cuda/handle.h lib/cuda/passes.c lib/cuda/reduce.c \
	lib/cuda/trial.c
lib_cuda_libhost_la_CPPFLAGS = $(LIB_CPPFLAGS) $(CUDA_CFLAGS) $(MPI_CFLAGS)
lib_cuda_libhost_la_CFLAGS = $(LIB_CFLAGS) -pthread
lib_cuda_libhost_la_LIBADD = lib/libsamesum.la -lm
if HAVE_MPI
lib_cuda_libhost_la_SOURCES += lib/cuda/global.c
lib_cuda_libhost_la_LIBADD += lib/libsamesum_mpi.la
endif

lib_LTLIBRARIES += lib/libsamesum_cuda.la
lib_libsamesum_cuda_la_SOURCES =
lib_libsamesum_cuda_la_LIBADD = lib/cuda/libhost.la lib/cuda/kernels.lo $(CUDA_LIBS)
lib_libsamesum_cuda_la_LDFLAGS = $(LIB_LDFLAGS) $(FIND_SIBLINGS) -pthread

# The error bounds need every operation rounded as written. The last flags keep the host's part
# free of the C++ runtime.
NVCC_COMPILE = $(NVCC) -std=c++20 --fmad=false --ftz=false \
	-I$(top_srcdir)/include -I$(top_srcdir)/lib --forward-unknown-to-host-compiler \
	-fvisibility=hidden -fno-exceptions -fno-threadsafe-statics
lib/cuda/kernels.lo: $(CUDA_KERNEL_FILES) $(lib_libcore_la_SOURCES)
	$(AM_V_GEN)$(LIBTOOL) $(AM_V_lt) --tag=CC --mode=compile $(NVCC_COMPILE) $(NVCCFLAGS) \
		-c -o $@ $(srcdir)/lib/cuda/kernels.cu
endif
