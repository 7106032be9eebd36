.PHONY: check-gpu
EXTRA_DIST += verify/tests/cuda/compiled.sh verify/tests/cuda/global.sh \
	verify/tests/cuda/cg.sh verify/tests/cuda/on_gpu.sh verify/tests/cuda/staging.sh

if HAVE_TESTS
# Staging needs no toolkit.
if HAVE_MPI
check_LTLIBRARIES += verify/tests/cuda/libcuda.la
verify_tests_cuda_libcuda_la_SOURCES = verify/tests/cuda/driver.c verify/tests/cuda/driver.h \
	verify/tests/cuda/device_memory.c verify/tests/cuda/device_memory.h
verify_tests_cuda_libcuda_la_CPPFLAGS = $(LIB_CPPFLAGS)
verify_tests_cuda_libcuda_la_LDFLAGS = -shared -version-info 1 -rpath $(libdir)

check_PROGRAMS += verify/tests/cuda/staging
TESTS += verify/tests/cuda/staging.sh
verify_tests_cuda_staging_CPPFLAGS = $(CORE_TEST_CPPFLAGS)
verify_tests_cuda_staging_LDADD = verify/tests/cuda/libcuda.la $(CORE_TEST_LIBS) $(MPI_LIBS)
verify_tests_cuda_staging_LDFLAGS = $(MPI_TEST_LINK)
endif

if HAVE_CUDA
CUDA_TEST_CPPFLAGS = $(CORE_TEST_CPPFLAGS) $(CUDA_CFLAGS)
CUDA_TEST_CALLS = verify/tests/cuda/calls.c verify/tests/cuda/calls.h

# libsamesum_cuda with its kernels on the host, over a stand-in for the CUDA runtime.
CUDA_ON_HOST = verify/tests/cuda/libon_host.la $(CORE_TEST_LIBS)
check_LTLIBRARIES += verify/tests/cuda/libon_host.la
verify_tests_cuda_libon_host_la_SOURCES = $(CUDA_TEST_CALLS) \
	verify/tests/cuda/device_memory.c verify/tests/cuda/device_memory.h \
	verify/tests/cuda/grid.c verify/tests/cuda/grid.h \
	verify/tests/cuda/runtime.c verify/tests/cuda/runtime.h
verify_tests_cuda_libon_host_la_CPPFLAGS = $(CUDA_TEST_CPPFLAGS)
verify_tests_cuda_libon_host_la_CFLAGS = $(AM_CFLAGS) -pthread
verify_tests_cuda_libon_host_la_LIBADD = lib/cuda/libhost.la

CUDA_TESTS = verify/tests/cuda/on_host verify/tests/cuda/control verify/tests/cuda/no_device \
	verify/tests/cuda/on_gpu
check_PROGRAMS += $(CUDA_TESTS)
TESTS += $(CUDA_TESTS) verify/tests/cuda/compiled.sh

verify_tests_cuda_on_host_SOURCES = verify/tests/cuda/agreement.c
verify_tests_cuda_on_host_CPPFLAGS = $(CUDA_TEST_CPPFLAGS) -DON_HOST
verify_tests_cuda_on_host_LDADD = $(CUDA_ON_HOST) verify/libformats.la
verify_tests_cuda_control_CPPFLAGS = $(CUDA_TEST_CPPFLAGS)
verify_tests_cuda_control_LDADD = $(CUDA_ON_HOST)

verify_tests_cuda_on_gpu_SOURCES = verify/tests/cuda/agreement.c $(CUDA_TEST_CALLS)
verify_tests_cuda_on_gpu_CPPFLAGS = $(CUDA_TEST_CPPFLAGS)
verify_tests_cuda_on_gpu_LDADD = lib/libsamesum_cuda.la $(CORE_TEST_LIBS) verify/libformats.la \
	$(CUDA_LIBS)
verify_tests_cuda_no_device_SOURCES = verify/tests/cuda/no_device.c $(CUDA_TEST_CALLS)
verify_tests_cuda_no_device_CPPFLAGS = $(CUDA_TEST_CPPFLAGS)
verify_tests_cuda_no_device_LDADD = lib/libsamesum_cuda.la $(CORE_TEST_LIBS) $(CUDA_LIBS)

check_DATA = verify/tests/cuda/kernels.usage
CLEANFILES += verify/tests/cuda/kernels.ptx verify/tests/cuda/kernels.usage
verify/tests/cuda/kernels.usage: lib/cuda/kernels.lo
	@$(MKDIR_P) verify/tests/cuda
	$(AM_V_GEN)$(NVCC_COMPILE) -arch=sm_90 --ptx -o verify/tests/cuda/kernels.ptx \
		$(srcdir)/lib/cuda/kernels.cu
	$(AM_V_at)$(NVCC) -arch=sm_90 --resource-usage --cubin -o /dev/null \
		verify/tests/cuda/kernels.ptx >$@ 2>&1

if HAVE_MPI
check_PROGRAMS += verify/tests/cuda/global
TESTS += verify/tests/cuda/global.sh
verify_tests_cuda_global_CPPFLAGS = $(CUDA_TEST_CPPFLAGS)
verify_tests_cuda_global_LDADD = $(CUDA_ON_HOST)
verify_tests_cuda_global_LDFLAGS = $(MPI_TEST_LINK)

check_PROGRAMS += verify/tests/cuda/cg_on_host verify/tests/cuda/staging_on_gpu
TESTS += verify/tests/cuda/cg.sh
verify_tests_cuda_cg_on_host_SOURCES = $(verify_examples_cg_SOURCES)
verify_tests_cuda_cg_on_host_CPPFLAGS = $(verify_examples_cg_CPPFLAGS)
verify_tests_cuda_cg_on_host_LDADD = verify/tests/cuda/libon_host.la $(CG_LIBS) $(MPI_LIBS)
verify_tests_cuda_cg_on_host_LDFLAGS = $(MPI_TEST_LINK)
verify_tests_cuda_staging_on_gpu_SOURCES = verify/tests/cuda/staging.c \
	verify/tests/cuda/real_memory.c
verify_tests_cuda_staging_on_gpu_CPPFLAGS = $(CUDA_TEST_CPPFLAGS)
verify_tests_cuda_staging_on_gpu_LDADD = $(CORE_TEST_LIBS) $(MPI_LIBS) $(CUDA_LIBS)
verify_tests_cuda_staging_on_gpu_LDFLAGS = $(MPI_TEST_LINK)
GPU_MPI_PARTS = verify/tests/cuda/staging_on_gpu$(EXEEXT) verify/tests/mpi/libyield.la \
	lib/libsamesum_pmpi.la
endif

check-gpu: verify/tests/cuda/on_gpu$(EXEEXT) verify/examples/cg$(EXEEXT) $(GPU_MPI_PARTS)
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/verify/tests/cuda/on_gpu.sh
	$(MAKE) $(AM_MAKEFLAGS) bench BENCH_FLAGS="'gpu_*'"
endif
endif
