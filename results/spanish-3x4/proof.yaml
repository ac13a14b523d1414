# What this folder proves. `boggle prove --out FOLDER` goes on with it.
alphabet: spanish
format: 2
min_length: 3
scoring: standard
size: 3x4
threshold: 1332
wordlist: spanish
words_sha256: 5dec2ea22e9b5ad5a4c16f5463219dc3098ee5a9a99483af05e436b05e99bcf0
