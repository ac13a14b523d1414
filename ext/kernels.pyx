"""The compiled kernels: one module, built once for each instruction set.

They trust their callers in `boggle/`, which check all input.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from operator import itemgetter

import numpy as np

include "simd.pxi"
include "trie.pxi"
include "scorer.pxi"
include "finder.pxi"
include "climb.pxi"
include "holder.pxi"
include "paths.pxi"
include "terms.pxi"
include "arenas.pxi"
include "tree.pxi"
include "search.pxi"
