# ext/limits.pxd explains these.

MAX_LETTERS: int
MAX_LENGTH: int
MAX_TRIE_NODES: int
MAX_TILE_LETTERS: int
MAX_CELLS: int
MAX_BOARD_CELLS: int
MAX_LEVELS: int
POINT_CODES: int
MAX_PIVOTS: int
MAX_INDEX: int
LINE_BYTES: int
CHUNK_LINES: int
INFINITE: int

def features() -> set[str]: ...
