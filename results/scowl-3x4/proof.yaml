# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
scoring: standard
size: 3x4
threshold: 1876
wordlist: scowl
words_sha256: def92fd5c2f8314d4a0fe576e7862a7af719ac8f2c010e228f8e8f4f31af0e4b
