"""The limits of the kernels, and of this processor."""

from .simd cimport processor_features

globals().update(
    MAX_LETTERS=MAX_LETTERS,
    MAX_LENGTH=MAX_LENGTH,
    MAX_TRIE_NODES=MAX_TRIE_NODES,
    MAX_TILE_LETTERS=MAX_TILE_LETTERS,
    MAX_CELLS=MAX_CELLS,
    MAX_BOARD_CELLS=MAX_BOARD_CELLS,
    MAX_LEVELS=MAX_LEVELS,
    POINT_CODES=POINT_CODES,
    MAX_PIVOTS=MAX_PIVOTS,
    MAX_INDEX=MAX_INDEX,
    LINE_BYTES=LINE_BYTES,
    CHUNK_LINES=CHUNK_LINES,
    INFINITE=INFINITE,
)

# In the order of the bits of processor_features.
FEATURES = ("avx2", "bmi", "bmi2", "popcnt", "lzcnt", "avx512f", "avx512bw", "avx512vl")


def features():
    return {name for bit, name in enumerate(FEATURES) if processor_features() >> bit & 1}
