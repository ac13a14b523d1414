# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
min_score: 1120
scoring: words
size: 4x4
threshold: 1120
wordlist: enable2k
words_sha256: fe8e6ce4a795b75af85d32557797e783a5b1f670cb70cedadf3e0e397ce76f63
