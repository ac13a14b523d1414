# Memory for tree nodes, in 64-byte lines. Each arena takes chunks from one pool and gives
# them all back at once. Chunk 0 is never given out and stays zero, so line 0 means "none".

from libc.stdint cimport uint32_t
from libc.string cimport memset

from .limits cimport CHUNK_LINES, MAX_LAYERS, MAX_LEVELS


cdef enum:
    # Arena n, up to MAX_LEVELS, lasts as long as the search state with n levels.
    FIRST_LAYER_ARENA = MAX_LEVELS + 1
    ARENAS = FIRST_LAYER_ARENA + MAX_LAYERS

ctypedef struct Arena:
    uint32_t next_line
    uint32_t end_line
    uint32_t chunk  # the newest, or 0

ctypedef struct Pool:
    Arena arenas[ARENAS]
    uint32_t* links  # for each chunk, the next one of its arena or of the free list
    uint32_t chunk_count
    uint32_t free_chunk  # the first of the free list, or 0
    uint32_t untouched_chunk  # from here on, none has been given out
    bint full  # a request has failed, so every node made since is void


cdef inline void empty_pool(Pool* pool) noexcept nogil:
    memset(pool.arenas, 0, sizeof(pool.arenas))
    pool.free_chunk = 0
    pool.untouched_chunk = 1
    pool.full = False


cdef inline uint32_t allocate(Pool* pool, int owner, int lines) noexcept nogil:
    """Returns the first line, or 0 after marking the pool as full."""
    cdef Arena* arena = &pool.arenas[owner]
    if arena.next_line + lines > arena.end_line and not add_chunk(pool, arena):
        return 0
    arena.next_line += lines
    return arena.next_line - lines


cdef inline bint add_chunk(Pool* pool, Arena* arena) noexcept nogil:
    cdef uint32_t chunk = pool.free_chunk
    if chunk:
        pool.free_chunk = pool.links[chunk]
    elif pool.untouched_chunk < pool.chunk_count:
        chunk = pool.untouched_chunk
        pool.untouched_chunk += 1
    else:
        pool.full = True
        return False
    pool.links[chunk] = arena.chunk
    arena[0] = Arena(chunk * CHUNK_LINES, (chunk + 1) * CHUNK_LINES, chunk)
    return True


cdef inline void release(Pool* pool, int owner) noexcept nogil:
    """Empties an arena, which keeps its first chunk."""
    cdef Arena* arena = &pool.arenas[owner]
    cdef uint32_t chunk = arena.chunk, older
    if not chunk:
        return
    while pool.links[chunk]:
        older = pool.links[chunk]
        pool.links[chunk] = pool.free_chunk
        pool.free_chunk = chunk
        chunk = older
    arena[0] = Arena(chunk * CHUNK_LINES, (chunk + 1) * CHUNK_LINES, chunk)
