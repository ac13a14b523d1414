# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
min_score: 3600
scoring: standard
size: 4x4
threshold: 3600
wordlist: twl06
words_sha256: c3bd20cb7b9baa59d27cd57efe7133b06be9a5c84789ca373ce1e45837b34b6a
