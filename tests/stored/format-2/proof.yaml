# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
scoring: 3:1,6:4
size: 3x3
threshold: 32
wordlist: tiny
words_sha256: 61076cb5c1d30378a14e66afa07f7a84d75da1552779c3ad96130cd125d3f41e
