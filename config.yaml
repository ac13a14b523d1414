# What to prove. Override any key with `snakemake --config KEY=VALUE` or `boggle prove --KEY VALUE`.
# A change redoes only the stages that depend on it.

# ROWSxCOLUMNS, from 2x2 to 4x4. 33, 34 and 44 work too.
size: 3x3

# A name (scowl, de, enable2k, yawl, or NAME.txt in $BOGGLE_WORDLISTS) or the path of a file.
wordlist: scowl

# How to read that file, where it does not speak for itself. See docs/wordlists.md.
encoding: null # such as latin-1
lines: null # first, last, all or whole: which words of a line count
title: null # yes or no: whether the first line is a title
column: null # of a table or of JSON objects: the one with the words, by name or number
names: null # yes or no: whether entries with capitals score, in a list of mixed case
allow_loss: null # yes, if it is meant that over 2% of the entries cannot be played

# The tiles: a preset such as swedish, or spelt out, such as "a-z åäö, qu". With null, a to z and Qu.
alphabet: null

# Consider only the boards that have none of these letters.
without: null

# List every board with this score or more. With null, the best score that the climb finds.
min_score: null

# Or else list the best so many boards, and all that tie with the last.
top: null

# The shortest word that scores. Qu counts as two letters.
min_length: 3

# standard, words (one point a word), or the points from each length on: {3: 1, 5: 2, 8: 11}
scoring: standard

# The key `game`, with big or super, sets those two as that game does.

# How many jobs share the bounding. With null: 500 for 4x4, 6 for 3x4, and 2 for smaller sizes.
shards: null

# Run just these shards, such as "17,40-49", and do not verify.
only: null

# The most memory that one job may use. A class that does not fit is split.
memory_mb: 2000

# The seed of the hill climb.
seed: 0

# Another partition, by groups of letters. The default one, by centre letters, is much faster.
# For example: "aeijou bcdfgmpqvwxz hklnrsty, corner:aeiosuy bcdfghjklmnpqrtvwxz"
buckets: null

# Bound every class afresh, even those that the folder's ledger has, and check that they agree.
fresh: false

# The proof's folder. With null, one under results/ that is named after the proof.
# Given without a size, it goes on with the proof that the folder holds.
out: null

# Several proofs in one run, each a mapping of the keys above. See results/published.yaml.
proofs: null
