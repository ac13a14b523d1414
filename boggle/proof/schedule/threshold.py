"""The threshold of a proof that was given none."""

import numpy as np
from numpy.typing import NDArray

from boggle.errors import TooManyBoardsError
from boggle.game import batch
from boggle.game.scoring import nth_best
from boggle.proof.claim.settings import Settings
from boggle.proof.schedule.plan import canonical_classes
from boggle.search.climbing import Climbing, best_distinct
from boggle.search.engine import MAX_BOARDS, Engine, check_board_count
from boggle.words.lexicon import Trie


def threshold_for(met: NDArray[np.void], settings: Settings, trie: Trie) -> int:
    """From the boards that the climb met: the score of its `top` boards, or else of its best; or
    one more than that, if too many boards tie with it to list."""
    partition = settings.partition
    if settings.top:
        # The seed sought one best board, and may have met too few others.
        climbing = Climbing(trie, partition.whole, settings.scoring, top=settings.top)
        (run,) = climbing.runs(1, settings.seed)
        boards = np.concatenate([met["board"], run.met])
        scores = np.concatenate([met["score"], run.met_scores])
        return nth_best(scores[best_distinct(boards, scores, settings.top)].tolist(), settings.top)
    board, score = met["board"][met["score"].argmax()], int(met["score"].max())
    if not score or not (idle := _idle_cells(board, score, settings, trie)):
        return max(score, 1)
    if len(partition.letters) ** idle > MAX_BOARDS:
        return score + 1
    # Only a list of a few words leaves a cell idle, and its whole search is short.
    engine = Engine(trie, settings.size, settings.scoring, score, settings.memory_mb)
    count = 0
    try:
        for result in engine.search_all(
            partition.board_classes(canonical_classes(partition, trie))
        ):
            count += len(result.boards)
            check_board_count(count, score)
    except TooManyBoardsError:
        return score + 1
    return score


def _idle_cells(board: batch.Boards, score: int, settings: Settings, trie: Trie) -> int:
    """How many cells could hold any letter."""
    size, letters = settings.size, settings.partition.letters
    changed = batch.neighbors(board[None], letters)[: size.cells * len(letters)]
    scores = batch.scorer(trie, size, settings.scoring).score_all(changed)
    return int((scores.reshape(size.cells, -1) >= score).all(axis=1).sum())
