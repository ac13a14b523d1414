"""The threshold of a proof that was given none."""

from boggle.errors import TooManyBoardsError
from boggle.game import batch
from boggle.proof.claim.settings import Settings
from boggle.proof.schedule.plan import canonical_classes
from boggle.search.classes import BoardClass
from boggle.search.engine import MAX_BOARDS, Engine, check_board_count
from boggle.words.lexicon import Trie


def threshold_for(board: str, score: int, settings: Settings, trie: Trie) -> int:
    """The score of the climb's best board; or one more, if too many boards tie with it to list."""
    if not score or not (idle := _idle_cells(board, score, settings, trie)):
        return max(score, 1)
    if batch.LETTERS**idle > MAX_BOARDS:
        return score + 1
    # Only a list of a few words leaves a cell idle, and its whole search is short.
    engine = Engine(trie, settings.size, settings.scoring, score, settings.memory_mb)
    rows = canonical_classes(settings.partition, trie).tolist()
    count = 0
    try:
        for result in engine.search_all(BoardClass(settings.size, tuple(row)) for row in rows):
            count += len(result.boards)
            check_board_count(count, score)
    except TooManyBoardsError:
        return score + 1
    return score


def _idle_cells(board: str, score: int, settings: Settings, trie: Trie) -> int:
    """How many cells could hold any letter."""
    size = settings.size
    changed = batch.neighbors(batch.to_array([board], size.cells), batch.LETTERS)
    scores = batch.scorer(trie, size, settings.scoring).score_all(changed)
    by_cell = scores[: size.cells * batch.LETTERS].reshape(size.cells, -1)
    return int((by_cell >= score).all(axis=1).sum())
