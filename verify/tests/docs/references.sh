#!/bin/bash
# The links, files, functions and settings that the documents name all exist.
exec python3 -B "${top_srcdir:?}/verify/tests/docs/references.py"
