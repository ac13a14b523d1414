# The sizes that the kernels share. limits.pyx hands them to Python.

cdef enum:
    MAX_LETTERS = 30  # a row of the tree has a lane for each
    MAX_LENGTH = 63  # of a word
    MAX_TRIE_NODES = 1 << 26
    MAX_TILE_LETTERS = 3

    MAX_CELLS = 32  # of a class, and of a board for the fast scorer
    MAX_BOARD_CELLS = 1024
    MAX_DICE = 64
    MAX_STEPS = 300_000_000  # on one board: about a second, where real boards take thousands
    TOO_MANY_PATHS = -1  # stands for the score of a board that takes more

    MAX_LEVELS = 12  # the free cells that a key has digits for
    POINT_CODES = 16  # the different points that a key can name, 0 among them
    MAX_PIVOTS = 2
    MAX_LAYERS = MAX_PIVOTS + 1
    MAX_INDEX = (1 << 27) - 1  # of a key, or of a line of the tree's memory
    LINE_BYTES = 64
    CHUNK_LINES = 256  # the tree's memory is handed out in chunks of so many lines
    INFINITE = 32767  # the top value of a lane
